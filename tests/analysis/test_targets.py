"""From text to the words that take a sense, with the shipped model."""

from dataclasses import replace
from functools import cache

import pytest

from workbench.analysis.analyser import Analyser
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.analysis.lemmas import lemmatise
from workbench.analysis.segmentation import segment
from workbench.analysis.targets import find_targets
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.decisions import CollocationDecision, LemmaDecision, PosDecision
from workbench.model.text import Instance

analyser = cache(lambda: Analyser(Settings()))


def analyse(text, *decisions, instances=None):
    sentence = replace(segment(text)[0], instances=instances)
    wants = Wants(senses=True, layers="trees")
    [[analysis]] = analyser().analyse(Job((sentence,), {0: decisions}, wants))
    return analysis


def entries(text, *decisions, **options):
    return [target.lemma for target in analyse(text, *decisions, **options).targets]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("John has been giving Mary the flowers.", "give flower"),
        ("The soup was cold on Monday.", "soup be cold monday"),
        ("When did they have to leave Paris?", "leave paris"),
        ("Jordan said he didn't buy 12 pears in Peru.", "say not buy 12 pear peru"),
        ("The National Gallery lay in the valley5 below.", "lie valley below"),
        ("A better café will co-operate.", "better cafe cooperate"),
        ("He wants to give up smoking.", "want give_up smoking"),
        ("She looked the word up.", "look_up word"),
        ("The attorneys general gave up.", "attorney_general give_up"),
        ("The sweep looked up the chimney.", "sweep look chimney"),
        ("She was silent with respect to money.", "be silent money"),
        ("They ran up the hill.", "run hill"),
    ],
)
def test_targets(text, expected):
    assert entries(text) == expected.split()


def test_a_day_is_an_adverb_only_where_it_says_when():
    assert analyse("We leave tomorrow.").targets[-1].pos == "ADV"
    assert analyse("Tomorrow is another day.").targets[0].pos == "NOUN"


def test_every_sense_is_offered_with_a_probability():
    (target,) = [t for t in analyse("We sat on the bank.").targets if t.lemma == "bank"]
    assert tuple(key for key, _ in target.senses) == load_wordnet().keys("bank", "NOUN")
    assert sum(p for _, p in target.senses) == pytest.approx(1)
    assert target.likeliest[1] > 0.2


def test_a_word_that_wordnet_lacks_is_a_target_with_no_senses():
    target = analyse("She bought two smartwatches.").targets[-1]
    assert (target.lemma, target.pos, target.senses) == ("smartwatch", "NOUN", ())


def test_a_word_gets_senses_where_wordnet_files_it_under_another_class():
    wordnet, (sentence,) = load_wordnet(), segment("some steel unasked")
    tags = ["DET", "ADJ", "VERB"]
    (reading,) = analyser().model.read([sentence.forms])
    lemmas = lemmatise(wordnet, sentence.forms, tags)
    targets = find_targets(wordnet, sentence, tags, lemmas, (), (), reading)
    assert [(t.lemma, t.pos) for t in targets] == [("steel", "NOUN"), ("unasked", "ADJ")]
    assert all(target.senses for target in targets)


def test_nested_readings_are_offered_and_the_longest_is_joined():
    analysis = analyse("He was charged with breach of trust with fraudulent intent.")
    offered = {collocation.lemma: collocation.p for collocation in analysis.collocations}
    assert 0 < offered["breach_of_trust"] < offered["breach_of_trust_with_fraudulent_intent"] < 1
    assert analysis.targets[-1].tokens == (5, 6, 7, 8, 9, 10)


def test_a_person_can_join_and_part_words():
    join = CollocationDecision((3, 4), "look_up", "VERB", joined=True)
    assert entries("The sweep looked up the chimney.", join) == ["sweep", "look_up", "chimney"]
    part = CollocationDecision((2, 3), "give_up", "VERB", joined=False)
    assert entries("They gave up.", part) == ["give"]


def test_a_persons_part_of_speech_or_lemma_changes_the_senses():
    (_, duck) = analyse("I saw her duck.", PosDecision(4, "VERB")).targets
    assert duck.senses and all(key.startswith("duck%2") for key, _ in duck.senses)
    assert entries("I saw her duck.", PosDecision(4, "PROPN")) == ["see"]
    assert entries("I saw her duck.", LemmaDecision(2, "saw")) == ["saw", "duck"]
    assert entries("They gave up.", PosDecision(2, "NOUN")) == ["gave"]


def test_instances_are_tagged_exactly_as_given():
    instances = (Instance("t1", (2,), "Saw", "VERB"), Instance("t2", (3, 4), "no such", "NOUN"))
    targets = analyse("I saw her duck there.", instances=instances).targets
    assert [(t.id, t.tokens, t.lemma, len(t.senses)) for t in targets] == [
        ("t1", (2,), "saw", 1),
        ("t2", (3, 4), "no_such", 0),
    ]


def test_a_very_long_sentence_keeps_its_multiwords():
    assert entries("the dog gave up and " * 60).count("give_up") == 60

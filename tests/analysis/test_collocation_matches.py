import pytest

from workbench.analysis.collocations.matches import find_matches
from workbench.analysis.segmentation import segment
from workbench.lexicon.wordnet import load_wordnet


def matches(text, tags=""):
    (sentence,) = segment(text)
    tags = tags.split() or ["X"] * len(sentence.tokens)
    found = find_matches(load_wordnet(), sentence, tags)
    return {(" ".join(sentence.forms[at] for at in match.tokens), match.lemma) for match in found}


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Attorneys General", "attorney_general"),
        ("gave up", "give_up"),
        ("mothers-in-law", "mother-in-law"),
        ("well known", "well-known"),
        ("made up her mind", "make_up_one's_mind"),
        ("bull’s eye", "bull's_eye"),
        ("St. Bernard", "st_bernard"),
        ("head-\nache", "headache"),
    ],
)
def test_an_entry_is_found_however_it_is_written(text, lemma):
    assert (" ".join(segment(text)[0].forms), lemma) in matches(text)


def test_nested_entries_are_all_found():
    lemmas = {lemma for _, lemma in matches("a breach of trust with fraudulent intent")}
    assert lemmas == {"breach_of_trust", "breach_of_trust_with_fraudulent_intent"}


def test_a_particle_is_found_across_an_object_but_not_across_a_clause():
    assert ("looked up", "look_up") in matches("looked the word up", "VERB DET NOUN ADP")
    assert ("looked up", "look_up") not in matches("looked and got up", "VERB CCONJ VERB ADP")


def test_a_dash_and_a_wrong_inflection_join_nothing():
    assert not matches("ice - cream")
    assert ("watered bed", "water_bed") not in matches("watered bed")

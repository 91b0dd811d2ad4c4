"""The files of `tests/inputs/reported/` on sentences, lemmas and multiwords, and their kinds."""

from pathlib import Path

import pytest

from tests.analysis.test_targets import analyse, entries
from tests.conftest import INPUTS
from workbench.formats.reading import read_file
from workbench.model.decisions import CollocationDecision, LemmaDecision

REPORTED = INPUTS / "reported"
EXPECTED = dict(
    line.split("\t") for line in (REPORTED / "expected.tsv").read_text("utf-8").splitlines()[1:]
)
KINDS = ("abbrev-", "apostrophe-", "lemma-")
"""Their rows are read as they stand."""
SENSES = {
    "multiword-go-to-1.txt": ["go%2:38:00::"],
    "multiword-go-to-2.txt": ["go%2:38:00::"],
    "multiword-literal-1.txt": ["white%3:00:01::", "house%1:06:00::"],
    "multiword-literal-3.txt": ["kick%", "bucket%1:06:00::"],
    "multiword-missed-1.txt": ["give_away%2:40:00::"],
    "plural-entry-1.txt": ["glasses%1:06:00::"],
}


def named(start):
    return [name for name in EXPECTED if name.startswith(start)]


def sentences(name):
    (found,) = read_file(REPORTED / name)
    return found.document.sentences


def test_every_reported_file_has_a_test():
    sources = "".join(path.read_text("utf-8") for path in Path(INPUTS.parent).rglob("test_*.py"))
    assert {path.name for path in REPORTED.iterdir()} - {"expected.tsv"} >= EXPECTED.keys()
    assert [name for name in EXPECTED if not name.startswith(KINDS) and name not in sources] == []


@pytest.mark.parametrize("name", named("abbrev-"))
def test_an_abbreviation_ends_a_sentence_only_where_it_should(name):
    assert len(sentences(name)) == int(EXPECTED[name].split()[0])


@pytest.mark.parametrize("name", named("apostrophe-"))
def test_an_accent_or_backtick_is_an_apostrophe(name):
    (sentence,) = sentences(name)
    assert [token.text for token in sentence.tokens] == EXPECTED[name].split()
    assert {"n't", "'s"} <= set(sentence.forms)


@pytest.mark.parametrize("name", named("lemma-"))
def test_a_reported_word_gets_its_lemma(name):
    lemmas = set(EXPECTED[name].removeprefix("lemma ").split(" or "))
    assert lemmas.intersection(analyse(sentences(name)[0].text).lemmas)


@pytest.mark.parametrize("name", SENSES)
def test_a_reported_word_gets_its_sense(name):
    found = [target.likeliest[0] for target in analyse(sentences(name)[0].text).targets]
    assert all(any(key.startswith(start) for key in found) for start in SENSES[name])


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("They lay the table every evening.", "lay"),
        ("He lay on the sofa all night.", "lie"),
        ("She bore three children.", "bear"),
        ("The enemy army was routed in the battle.", "rout"),
        ("The bases of these claims are weak.", "basis"),
        ("She filled two glasses with wine.", "glass"),
        ("She's taken my pen.", "have"),
        ("It's made of wood.", "be"),
        ("They'd eaten before it began.", "have"),
        ("They'd just come home when it began.", "have"),
        ("They'd put it back before I came.", "have"),
        ("I'd never hurt you.", "would"),
        ("Mary's loved by everyone.", "be"),
        ("What's he want?", "do"),
        ("He died of AIDS.", "aids"),
        ("The counterparties signed.", "counterparty"),
        ("They took belfies.", "belfie"),
        ("The hotel was very accomodating.", "accommodating"),
        ("They'd put it back if I asked.", "would"),
        ("The foodies livestreamed their dinner.", "foodie"),
        ("I definately recomend it.", "recommend"),
        ("The object is preposed.", "prepose"),
    ],
)
def test_other_words_of_the_same_kinds(text, lemma):
    analysis = analyse(text)
    assert lemma in {*analysis.lemmas, *(target.lemma for target in analysis.targets)}


def test_the_other_entries_are_offered_and_their_chance_lowers_the_confidence():
    text = "He picked up the glasses."
    target = analyse(text).targets[-1]
    ((other, p),) = target.rivals
    assert {target.lemma, other} == {"glass", "glasses"}
    assert 0.02 < p <= target.no_fit
    chosen = analyse(text, LemmaDecision(5, other)).targets[-1]
    assert (chosen.lemma, chosen.rivals) == (other, ((target.lemma, 0),))


def test_a_doubtful_join_lowers_the_confidence_until_a_person_makes_it():
    text = "She gave her coat away."
    analysis = analyse(text)
    (join,) = (c for c in analysis.collocations if c.lemma == "give_away")
    assert analysis.targets[0].likeliest[1] <= join.p < 0.99
    decided = analyse(text, CollocationDecision((2, 5), "give_away", "VERB", joined=True))
    assert decided.targets[0].likeliest[1] == pytest.approx(
        analysis.targets[0].likeliest[1] / join.p
    )


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("They are going to sell it.", "go_to"),
        ("She painted the old white house blue.", "white_house"),
        ("Give me a bit of cheese.", "a_bit"),
    ],
)
def test_words_that_keep_their_own_senses_stay_apart(text, entry):
    assert entry not in entries(text)


def test_a_little_is_an_adverb_only_where_it_modifies_no_noun():
    assert "a_little" not in entries("Put a little pressure on the wound.")
    assert "a_little" in entries("The soup is a little cold.")

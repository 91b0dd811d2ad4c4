import numpy as np
import pytest

from workbench.lexicon.similarity.catalogue import ALGORITHMS, MEASURES, MOST_NOUNS
from workbench.lexicon.similarity.groups import NounGroup, support_of
from workbench.model.errors import WorkbenchError

BIRDS = ["crane", "heron", "stork", "swallow"]


def labelled(measure, nouns, algorithm, threshold=None):
    group = NounGroup(nouns, measure)
    return group.labelled(support_of(group, algorithm, threshold))


@pytest.mark.parametrize("name", MEASURES)
@pytest.mark.parametrize("algorithm", ["resnik", "exclusive", "related"])
def test_any_measure_finds_the_bird_among_the_cranes(measure, algorithm, name):
    crane = labelled(measure(name), ["crane", "whooping_crane", "heron", "stork"], algorithm)[0]
    assert crane.sense.key == "crane%1:05:00::"


def test_first_takes_sense_1(measure):
    assert [n.sense.number for n in labelled(measure("wup"), BIRDS, "first")] == [1] * 4


@pytest.mark.parametrize(
    ("algorithm", "least"), [("greedy", 0), ("related", 0.5), ("exclusive", 0)]
)
def test_support_is_a_senses_share_of_the_similarities_that_count(measure, algorithm, least):
    wup = measure("wup")
    crane, *others = labelled(wup, BIRDS, algorithm, least or None)
    theirs = [sense.synset for noun in others for sense in noun.senses]
    scores = np.array([[wup(sense.synset, other) for other in theirs] for sense in crane.senses])
    least = 0.7 * scores.max() if algorithm == "exclusive" else least
    sums = (scores * (scores >= least)).sum(axis=1)
    assert crane.support == pytest.approx(sums / sums.sum())


def test_resnik_gives_each_pairs_similarity_to_the_senses_under_its_mis(measure, wordnet):
    crane = labelled(measure("res"), ["crane", "heron", "hoist"], "resnik")[0]
    bird, machine = (
        measure("res").words(crane.senses, wordnet.senses(other, "NOUN")).score
        for other in ("heron", "hoist")
    )
    assert crane.support == pytest.approx(np.array([0, 0, 0, machine, bird]) / (bird + machine))


def test_a_noun_with_no_support_gets_no_sense(measure):
    found = labelled(measure("sbsm8"), ["heron", "stork", "democracy", "blorf"], "related")
    assert [noun.sense is not None for noun in found] == [True, True, False, False]


def test_a_tie_goes_to_the_lowest_number(measure):
    # Every abbey is a structure, and `sbsm1` gives any ancestor 1.
    abbey = labelled(measure("sbsm1"), ["abbey", "structure#1"], "related", 1)[0]
    assert len(set(abbey.support)) == 1 and abbey.sense.number == 1


@pytest.mark.parametrize("algorithm", list(ALGORITHMS)[1:])
@pytest.mark.parametrize("nouns", [[], ["blorf"], ["bank"], ["bank", "Bank"]])
def test_a_noun_does_not_support_itself(measure, algorithm, nouns):
    assert [n.sense for n in labelled(measure("lin"), nouns, algorithm)] == [None] * len(nouns)


def test_too_large_a_group_is_refused(measure):
    with pytest.raises(WorkbenchError, match="Split"):
        NounGroup(["dog"] * (MOST_NOUNS + 1), measure("wup"))

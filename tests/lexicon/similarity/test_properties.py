"""Symmetry, range, and the thesis's axioms for the measures that keep them."""

import numpy as np
import pytest
from hypothesis import assume, given, strategies

from tests.lexicon.similarity.pairs import NOUNS, SYNSETS, drawn
from workbench.lexicon.similarity.catalogue import MEASURES, SHAPE_MEASURES, THESIS
from workbench.lexicon.similarity.subsumers import branching, subsumers
from workbench.model.errors import WorkbenchError

UP_TO_ONE = ["path", "sussna", "wup", "lin", *SHAPE_MEASURES]
# NLTK's `wup` breaks a tie in favour of its first sense, and can put a sense's subsumer above it.
ALL_BUT_WUP = [name for name in MEASURES if name != "wup"]


def ancestors(wordnet, synset):
    """Nearest first, as far as the path does not fork."""
    parents = wordnet.hypernyms(synset)
    return [*parents, *ancestors(wordnet, parents[0])] if len(parents) == 1 else []


def is_unforked(wordnet, synset):
    return not wordnet.hypernyms([synset, *ancestors(wordnet, synset)][-1])


@given(strategies.data())
def test_measures_are_symmetric_and_in_range(wordnet, measure, data):
    a, b = drawn(wordnet, data)
    for name in ALL_BUT_WUP:
        assert measure(name)(a, b) == pytest.approx(measure(name)(b, a)), name
    for name in UP_TO_ONE:
        assert 0 <= measure(name)(a, b) <= 1, name
    assert 0 <= measure("sbsm5", THESIS)(a, b) == measure("sbsm5", THESIS)(b, a) <= 1


@given(strategies.data())
def test_axiom_1_nothing_is_closer_than_a_synonym(wordnet, measure, data):
    a, b = drawn(wordnet, data)
    for name in ALL_BUT_WUP:
        assert measure(name)(a, a) >= measure(name)(a, b), name
    assert {measure(name)(a, a) for name in UP_TO_ONE if name != "wup"} == {1}


@given(strategies.integers(0, NOUNS - 1))
def test_axiom_2_a_nearer_hypernym_is_at_least_as_similar(wordnet, measure, synset):
    assume(is_unforked(wordnet, synset))
    below_the_top = ancestors(wordnet, synset)[:-2]
    # Mean branching can fall with depth, and `hso` and `sussna` have other links to go by.
    for name in set(MEASURES) - {"hso", "sussna", "sbsm4", "sbsm7"}:
        scores = measure(name).pairs(synset, below_the_top)
        assert (scores > 0).all() and (np.diff(scores) <= 1e-12).all(), name


@given(strategies.integers(0, NOUNS - 1))
def test_axiom_3_an_equally_long_path_counts_for_more_deeper_down(wordnet, measure, synset):
    assume(is_unforked(wordnet, synset))
    path = [synset, *ancestors(wordnet, synset)][:-2]
    for name in "wup", "res", "sbsm1", "sbsm2", "sbsm5", "sbsm8":
        assert (np.diff(measure(name).pairs(path[:-1], path[1:])) <= 1e-12).all(), name


@given(strategies.data())
def test_axiom_5_a_coordinate_term_is_closer_than_its_hyponyms(wordnet, measure, data):
    a = data.draw(strategies.integers(0, NOUNS - 1))
    (parent, *others), widths = wordnet.hypernyms(a) or [a], branching(wordnet)
    sisters = wordnet.synset_relations.of(parent).get("hyponym", [])
    for sister in [n for n in sisters if n != a and widths[n] > 1 and not others][:3]:
        for niece in wordnet.synset_relations.of(sister).get("hyponym", [])[:3]:
            if wordnet.hypernyms(niece) == [sister] and subsumers(wordnet, a, niece) == parent:
                for name in "sbsm1", "sbsm5", "sbsm8":
                    assert measure(name)(a, sister) > measure(name)(a, niece), name


@pytest.mark.parametrize("name", MEASURES)
def test_a_matrix_holds_the_single_scores(measure, synset, name):
    rows, columns = [synset("dog#1"), synset("run#1", "VERB")], [synset("cat#1"), 0, SYNSETS - 1]
    single = [[measure(name)(a, b) for b in columns] for a in rows]
    assert measure(name).matrix(rows, columns).tolist() == single
    assert measure(name).matrix([], columns).shape == (0, 3)


@pytest.mark.parametrize("number", [-1, SYNSETS, 1 << 32])
def test_a_number_that_is_no_synset_is_refused(measure, number):
    with pytest.raises(IndexError):
        measure("wup")(0, number)
    with pytest.raises(IndexError):
        measure("wup").pairs([number], [0])


def test_an_unknown_measure_is_told_the_known_ones(measure):
    with pytest.raises(WorkbenchError, match="sbsm9"):
        measure("cosine")


def test_words_score_as_their_best_senses_of_the_first_shared_part_of_speech(wordnet, measure):
    match = measure("wup").words(wordnet.look_up("cranes"), wordnet.look_up("bird"))
    assert (match.first.key, match.second.key) == ("crane%1:05:00::", "bird%1:05:00::")
    assert measure("wup").words(wordnet.look_up("run"), wordnet.look_up("eat")).first.pos == "VERB"

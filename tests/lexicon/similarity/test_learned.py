"""The default measure and noun-group algorithm. None of these pairs was in their fit."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings, strategies

import workbench
from workbench.lexicon.similarity.words import senses_named

synsets = strategies.integers(0, 117_658)


@pytest.mark.parametrize(
    ("word", "alike", "opposite_or_associated"),
    [
        ("sofa", "couch", "cushion"),
        ("ascent", "climb", "descent"),
        ("surgeon", "physician", "scalpel"),
        ("whisper", "murmur", "shout"),
        ("generous", "charitable", "stingy"),
        ("damp", "moist", "dry"),
        ("seldom", "rarely", "frequently"),
    ],
)
def test_likeness_scores_well_above_opposition_and_association(word, alike, opposite_or_associated):
    assert (
        workbench.similarity(word, alike) > workbench.similarity(word, opposite_or_associated) + 0.2
    )


@settings(max_examples=25)
@given(strategies.lists(synsets, min_size=1, max_size=6))
def test_it_is_symmetric_from_0_to_1_and_highest_for_synonyms(numbers):
    measure = workbench.measure_named("default")
    scores = measure.matrix(numbers, numbers)
    assert scores == pytest.approx(scores.T, abs=1e-4)
    assert ((scores >= 0) & (scores <= 1)).all() and (np.diag(scores) == 1).all()
    assert measure(numbers[0], numbers[-1]) == pytest.approx(scores[0, -1], abs=1e-4)


def test_a_pairs_score_depends_on_neither_its_order_nor_its_batch():
    measure = workbench.measure_named("default")
    words = ["run", "walk", "bright", "dark", "noon", "quickly", "break", "cut", "eat", "pizza"]
    senses = [senses_named(measure.wordnet, word) for word in words]
    pairs = list(zip(senses, senses[1:] + senses[:1], strict=True))
    together = [match.score for match in measure.word_pairs(pairs)]
    assert [measure.words(b, a).score for a, b in pairs] == pytest.approx(together, abs=1e-4)


def test_a_word_with_one_sense_scores_as_that_sense():
    measure = workbench.measure_named("default")
    match = workbench.closest_senses("noon", "midnight")
    assert measure(match.first.synset, match.second.synset) == pytest.approx(match.score, abs=1e-4)
    assert workbench.similarity("bank", "Bank") == pytest.approx(1)


def test_the_group_decides_which_sense_a_noun_has():
    for nouns, key in [
        ("bass trout perch pike", "bass%1:13:01:: bass%1:13:02:: bass%1:05:00::"),
        ("bass tenor soprano alto", "bass%1:18:00:: bass%1:10:00:: bass%1:10:01::"),
    ]:
        bass = workbench.group(nouns)[0]
        assert bass.sense.key in key.split()
        assert 0 <= min(bass.support) < 0.1 and max(bass.support) <= 1


def test_a_noun_that_does_not_belong_gets_no_sense():
    *trees, stray = workbench.group(["oak", "elm", "beech", "birch", "democracy"])
    assert stray.sense is None and all(tree.sense for tree in trees)


def test_neither_default_loads_the_encoder():
    script = (
        "import sys, workbench; workbench.similarity('oak', 'elm'); workbench.group('oak elm'); "
        "print(*{'onnxruntime', 'huggingface_hub', 'tokenizers'} & sys.modules.keys())"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert loaded.stdout.split() == []

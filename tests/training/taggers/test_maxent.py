from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from tests.tagged import FISH, FISHING, GUITAR, PLAYING, corpus
from workbench.analysis.taggers.loading import trained_tagger
from workbench.analysis.taggers.maxent.context_features import ContextFeature, ContextFeatures
from workbench.analysis.taggers.maxent.settings import THESIS, MaxentSettings
from workbench.analysis.taggers.maxent.similar import similar_sets
from workbench.api.corpora import read_texts
from workbench.lexicon.wordnet import load_wordnet
from workbench.training.taggers.matrices import one_hot
from workbench.training.taggers.maxent import reduction
from workbench.training.taggers.maxent.fitting import MaxentProblem, fit
from workbench.training.taggers.recipe import Training
from workbench.training.taggers.training import train_on

CONTEXTS = MaxentSettings(features=("context",), variance=20.0)


def synset(name, pos="NOUN"):
    lemma, number = name.split("#")
    return load_wordnet().senses(lemma, pos)[int(number) - 1].synset


def small_problem(precision, sets=None):
    """Forty examples of three senses each, with six features."""
    rng = np.random.default_rng(1)
    cues = sparse.csr_array((rng.random((120, 6)) < 0.4).astype(np.float32))
    starts = np.arange(0, 121, 3)
    right = starts[:-1] + rng.integers(3, size=40)
    same = one_hot(np.arange(6), 6)
    return MaxentProblem(cues, same, starts, right, np.zeros(120), sets, np.full(6, precision))


@pytest.mark.parametrize("precision", [0.0, 2.0])
def test_both_trainers_reach_the_same_optimum(precision):
    problem = small_problem(precision)
    scaled, quick = fit(problem, "iis", 300), fit(problem, "lbfgs", 100)
    assert np.abs(quick).max() > 0.1
    assert scaled == pytest.approx(quick, abs=0.005)
    assert problem.loss(scaled)[1] == pytest.approx(0, abs=0.01)


def test_iterative_scaling_never_overflows_or_gets_worse_on_separable_examples():
    problem = small_problem(0.0)
    decisive = np.zeros((120, 6), np.float32)
    decisive[problem.right] = 1
    problem, losses = (
        replace(problem, cues=sparse.csr_array(decisive), base=np.tile([0, 900, 0], 40)),
        [],
    )
    weights = fit(problem, "iis", 1000, lambda _, found: losses.append(problem.loss(found)[0]))
    assert np.isfinite(weights).all()
    assert losses == sorted(losses, reverse=True)
    assert losses[-1] < losses[0] / 10


def test_the_maximum_normalisation_counts_only_the_best_of_similar_senses():
    problem = small_problem(0.0, sets=np.arange(120) - np.tile([0, 1, 0], 40))
    normalisers = problem.probabilities(np.log(np.tile([2.0, 3.0, 5.0], 40)))[1]
    assert np.exp(normalisers) == pytest.approx(3 + 5)
    firsts = similar_sets(
        load_wordnet(), "standard", [synset(n) for n in ("car#1", "idea#1", "truck#1")]
    )
    assert firsts == [0, 1, 0]


def test_a_feature_fires_on_similar_senses_and_through_any_sense_of_an_untagged_word():
    eat, devour = synset("eat#1", "VERB"), synset("devour#3", "VERB")
    features = ContextFeatures(
        load_wordnet(), "standard", [ContextFeature((eat,), "essence", synset("fruit#1"))]
    )

    def fires(verb, relation, *nouns):
        return len(features.fired(verb, relation, tuple(map(synset, nouns)))) == 1

    assert fires(eat, "essence", "apple#1") and fires(devour, "essence", "idea#1", "apple#1")
    assert not fires(eat, "essence", "idea#1")
    assert not fires(eat, "initiator", "apple#1")
    assert not fires(synset("consume#2", "VERB"), "essence", "apple#1"), "that is its hypernym"


def test_features_merge_across_senses_and_generalise_to_their_subsumer():
    car, truck, idea = map(synset, ("car#1", "truck#1", "idea#1"))
    shared = [ContextFeature((head,), "initiator", car) for head in (1, 2, 3)]
    alone = ContextFeature((1,), "goal", car)
    merged = reduction.merge({("give", "VERB"): [*shared, alone]}, 3)
    assert merged == {ContextFeature((1, 2, 3), "initiator", car), alone}
    objects = [ContextFeature((1,), "essence", noun) for noun in (car, truck, idea)]
    general = reduction.generalise(load_wordnet(), "standard", objects)
    assert {feature.argument for feature in general} == {synset("motor_vehicle#1"), idea}


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("maxent")
    verbs = {"caught": 4, "cooked": 2, "ate": 1, "played": 7, "tuned": 2}
    sentences = [
        " ".join(f"{w}/{verbs[w]}" if w in verbs else w for w in s.split())
        for s in FISHING + PLAYING
    ]
    asked = ["She cooked the bass/F .", "He played the bass/G .", "He played the instrument/6 ."]
    return [
        read_texts([corpus(folder, n, its)], parse=True)
        for n, its in (("a", sentences), ("b", asked))
    ]


def tagger_for(texts, settings):
    wordnet = load_wordnet()
    return trained_tagger(wordnet, train_on(wordnet, texts[0], Training("maxent", maxent=settings)))


def answers(tagger, texts):
    return [tagger.tag(text.lines[0])[0] for text in texts[1]]


@pytest.mark.parametrize(
    "settings",
    [
        MaxentSettings(variance=1.0),
        THESIS,
        replace(CONTEXTS, per_word=True),
        replace(CONTEXTS, trainer="iis", normalisation="maximum"),
        replace(CONTEXTS, merge=2, generalise=True),
    ],
)
def test_every_configuration_learns_and_gives_probabilities_that_sum_to_one(texts, settings):
    tagger = tagger_for(texts, settings)
    fish, guitar, _ = answers(tagger, texts)
    assert dict(fish.senses)[FISH] > dict(fish.senses)[GUITAR]
    assert dict(guitar.senses)[GUITAR] > dict(guitar.senses)[FISH]
    assert sum(dict(fish.senses).values()) == pytest.approx(1)
    assert tagger.explain(texts[1][0].lines, 0, fish).reasons


def test_evidence_carries_to_a_word_that_was_never_seen(texts):
    tagger = tagger_for(texts, CONTEXTS)
    instrument = answers(tagger, texts)[2]
    assert instrument.likeliest[0] == load_wordnet().keys("instrument", "NOUN")[5]
    reasons = tagger.explain(texts[1][2].lines, 0, instrument).reasons
    assert any(reason.text.startswith("has_essence: play, like bass#") for reason in reasons)


def test_features_can_be_dropped_by_hand_or_induced(texts):
    def features(**options):
        return [
            feature for _, feature, _ in tagger_for(texts, replace(CONTEXTS, **options)).features()
        ]

    assert "determiner the" in features()
    assert set(features(drop=("* determiner *",))) == {
        f for f in features() if "determiner" not in f
    }
    assert len(features(induce=3)) == 3
    assert features(drop=("*",)) == []

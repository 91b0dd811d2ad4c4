import csv
import itertools
import math
import random
from pathlib import Path

import numpy as np
import pytest

from tests.lexicon.similarity.pairs import NOUNS, sample
from workbench.lexicon.similarity.catalogue import SHAPE_MEASURES, THESIS, MeasureOptions
from workbench.lexicon.similarity.subsumers import subsumers


def test_measures_5_and_8_give_the_reference_values(measure, synset):
    with (Path(__file__).parent / "sbsm-values.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 40
    for row, name in itertools.product(rows, ["sbsm5", "sbsm8"]):
        score = measure(name)(synset(row["sense1"]), synset(row["sense2"]))
        assert score == pytest.approx(float(row[name]), abs=1e-6), row


def spelled_out(wordnet, a, b, options):
    """All nine values, by listing paths as the definition does. Neither synset has a fork above."""

    def branching(n):
        related = wordnet.synset_relations.of(n)
        return len(related.get("hyponym", []) + related.get("instance hyponym", []))

    def kept(n):
        lemmas = [wordnet.sense(s).lemma for s in wordnet.synset_senses[n]]
        layman = np.mean([len(wordnet.ordinals(lemma, "NOUN")) for lemma in lemmas]) > 1
        top = wordnet.synset(n).words[-1] in ("entity", "physical_entity", "abstract_entity")
        return (options.top_nodes or not top) and (
            n in (a, b) or layman or options.taxonomy == "full"
        )

    def steps(n):
        """Each kept synset from `n` up, with the factor of the step that leaves it."""
        found = [[n, []]]
        while parents := wordnet.hypernyms(n):
            n = parents[0]
            found[-1][1].append(branching(n))
            found += [[n, []]] if kept(n) else []
        return [(n, sum(f if options.taxonomy == "flattened" else f[:1])) for n, f in found]

    def shape(path):
        factors = [factor for _, factor in path[:-1]]
        return 1 + sum(factors) if options.additive else math.prod(factors)

    def multipliers(path):
        d, s = len(path), shape(path)
        raw = [d, s, s / d if options.additive else s ** (1 / d)]
        floors = [0.1, 0.00001, 0.05]
        return np.array(raw + [1 - 1 / x if x > 1 else k for x, k in zip(raw, floors, strict=True)])

    one, two = steps(a), steps(b)
    common = [step for step in one if step in two]
    if not common:
        return [0] * 9
    low, high = sorted(shape(path[: len(path) - len(common) + 1]) for path in (one, two))
    g = 1 if common[0][0] in (a, b) else low / high
    largest = np.max([multipliers(path) for path in (one, two, common)], axis=0)
    scaled = g * multipliers(common) / (largest if options.normalised else 1)
    wup = 2 * len(common) / (len(one) + len(two))
    return [g, *scaled, g * wup, 2 * shape(common) / (shape(one) + shape(two))]


def has_one_path(wordnet, synset):
    parents = wordnet.hypernyms(synset)
    return not parents or (len(parents) == 1 and has_one_path(wordnet, parents[0]))


@pytest.mark.parametrize(
    "options",
    [
        MeasureOptions(),
        MeasureOptions(normalised=False),
        MeasureOptions(additive=True),
        MeasureOptions(taxonomy="flattened"),
        THESIS,
    ],
)
def test_every_measure_and_option_follows_the_definition(wordnet, measure, options):
    pairs = sample(wordnet, random.Random(1), 300, range(NOUNS))
    pairs = [pair for pair in pairs if all(has_one_path(wordnet, n) for n in pair)]
    scores = [measure(name, options).pairs(*np.transpose(pairs)) for name in SHAPE_MEASURES]
    expected = [spelled_out(wordnet, a, b, options) for a, b in pairs]
    assert np.transpose(scores) == pytest.approx(np.array(expected))


def test_the_mis_is_a_lowest_ancestor_even_where_a_higher_one_is_deeper(wordnet, synset):
    # `person` is at depth 2, under `causal_agent`, and its other parent `organism` at depth 4.
    others = [synset(name) for name in ("slave#1", "dog#1", "idea#1")]
    found = subsumers(wordnet, synset("monk#1"), others)
    assert found.tolist() == [synset("person#1"), synset("organism#1"), -1]


def test_a_removed_top_node_is_like_itself_alone(measure, synset):
    entity = synset("entity#1")
    assert measure("sbsm5").pairs(entity, [entity, synset("object#1")]).tolist() == [1, 0]


@pytest.mark.parametrize("name", SHAPE_MEASURES)
def test_with_meronyms_a_part_scores_as_a_hyponym_would(measure, synset, name):
    plain, parts = measure(name), measure(name, MeasureOptions(meronyms=True))
    tree, forest, grove = map(synset, ("tree#1", "forest#1", "grove#1"))
    assert plain(tree, forest) == 0
    assert parts(tree, forest) == parts(forest, tree) == pytest.approx(plain(grove, forest))
    assert parts(synset("trunk#1"), forest) > 0
    assert parts(synset("dog#1"), synset("cat#1")) == plain(synset("dog#1"), synset("cat#1"))

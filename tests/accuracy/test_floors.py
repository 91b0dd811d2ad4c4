"""Floors for the shipped models' sense F1 and LAS, which each baseline must fail.

The text is our own, and model-labelled: a language model wrote it, and labelled it from WordNet's
glosses and the UD guidelines without seeing our output. It is rich in homonyms on purpose, and only
the words with a `Sense` are scored. It shows that a model is broken, not how good one is.
"""

from pathlib import Path

import pytest

import workbench
from workbench.analysis.dependencies import dependency_tree
from workbench.analysis.taggers.catalogue import neural_models
from workbench.parsing.parser import load_parser
from workbench.training.treebank import read_treebank

GOLD = Path(__file__).with_name("model-labelled.conllu")
# Midway between the baselines and the models, as quantised arithmetic differs between processors.
F1_FLOOR, LAS_FLOOR = 0.72, 0.94


@pytest.fixture(scope="module")
def gold():
    (trees,) = read_treebank(GOLD)
    return trees


def las(gold, trees):
    right = [hit for ours, tree in zip(gold, trees, strict=True) for hit in ours.right(tree)]
    return sum(right) / len(right)


@pytest.mark.parametrize("model", neural_models())
def test_a_shipped_model_reaches_the_floor_for_senses(model):
    assert workbench.evaluate(GOLD, model=model).overall.f1 >= F1_FLOOR


def test_the_first_sense_does_not():
    assert 0 < workbench.evaluate(GOLD, model="first-sense").overall.f1 < F1_FLOOR


@pytest.mark.parametrize("model", neural_models())
def test_a_shipped_model_reaches_the_floor_for_trees_from_raw_text(gold, model):
    analysed = workbench.analyse(" ".join(tree.sentence.text for tree in gold), model=model)
    assert las(gold, [sentence.analysis.tree for sentence in analysed]) >= LAS_FLOOR


def test_the_cost_ranker_does_not(gold):
    parser, trees = load_parser(), []
    for sentence in (tree.sentence for tree in gold):
        cheapest = parser.chart(sentence.tokens).parse().linkages[0]
        trees.append(dependency_tree(sentence, cheapest, cheapest.tags, (), None))
    assert 0 < las(gold, trees) < LAS_FLOOR

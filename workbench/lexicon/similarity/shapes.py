"""Dionisio's shape-based measures, `sbsm1` to `sbsm9`."""

from functools import cache, partial

import numpy as np
from numba import njit

from workbench.lexicon.similarity.ancestry import SYNSET_MASK
from workbench.lexicon.similarity.catalogue import SHAPE_MEASURES, MeasureOptions
from workbench.lexicon.similarity.graphs import HOLONYMS, Graph, reach, relation_graph
from workbench.lexicon.similarity.measure import Kernel
from workbench.lexicon.similarity.rows import place_of
from workbench.lexicon.similarity.subsumers import (
    ShapeTaxonomy,
    branching,
    load_shapes,
    subsumer_entries,
)
from workbench.lexicon.wordnet import WordNet

_FLOORS = (0.1, 0.00001, 0.05)
"""The thesis's `k` for a depth, a shape and a mean branching of at most 1."""


@njit(cache=True)
def _multiplier(number: int, additive: bool, depth: float, shape: float) -> float:
    """What measures 2 to 7 multiply by, for a synset of this depth and shape up to the root."""
    kind = (number - 2) % 3
    if kind == 2:
        value = shape / depth if additive else shape ** (1 / depth)
    else:
        value = shape if kind else depth
    if number < 5:
        return value
    return 1 - 1 / value if value > 1 else _FLOORS[kind]


@njit(cache=True)
def _score(
    variant: tuple[int, bool, bool],
    subsumer: tuple[float, float],
    first: tuple[float, float],
    second: tuple[float, float],
) -> float:
    """From the MIS's depth and shape, and each sense's steps and shape up to the MIS."""
    (number, additive, normalised), (depth, shape) = variant, subsumer
    (steps1, shape1), (steps2, shape2) = first, second
    ratio = min(shape1, shape2) / max(shape1, shape2) if steps1 and steps2 else 1.0
    if number == 1:
        return ratio
    if number == 8:
        return ratio * 2 * depth / (2 * depth + steps1 + steps2)
    whole1 = shape + shape1 - 1 if additive else shape * shape1
    whole2 = shape + shape2 - 1 if additive else shape * shape2
    if number == 9:
        return 2 * shape / (whole1 + whole2)
    common = _multiplier(number, additive, depth, shape)
    if not normalised:
        return ratio * common
    own1 = _multiplier(number, additive, depth + steps1, whole1)
    own2 = _multiplier(number, additive, depth + steps2, whole2)
    return ratio * (common / max(common, own1, own2))


@njit(cache=True, nogil=True)
def _by_shape(
    variant: tuple[int, bool, bool], taxonomy: ShapeTaxonomy, first: np.ndarray, second: np.ndarray
) -> np.ndarray:
    scores = np.zeros(len(first))
    _, keys, _, steps, shapes, _, depths, root_shapes = taxonomy
    for n in range(len(first)):
        i, j = subsumer_entries(taxonomy, first[n], second[n])
        if i >= 0:
            subsumer = keys[i] & SYNSET_MASK
            below = (float(steps[i]), shapes[i]), (float(steps[j]), shapes[j])
            scores[n] = _score(variant, (depths[subsumer], root_shapes[subsumer]), *below)
    return scores


@njit(cache=True, nogil=True)
def _with_meronyms(
    variant: tuple[int, bool, bool],
    taxonomy: ShapeTaxonomy,
    wholes: Graph,
    removes: np.ndarray,
    branches: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
) -> np.ndarray:
    """A part scores at least as a hyponym of its whole would, as many levels down."""
    scores = _by_shape(variant, taxonomy, first, second)
    for n in range(len(first)):
        for part, whole in (first[n], second[n]), (second[n], first[n]):
            place = place_of(wholes.starts, wholes.targets, part, whole)
            if place >= 0:
                steps, width = removes[place], max(branches[whole], 1)
                shape = 1 + steps * width if variant[1] else width**steps
                subsumer = taxonomy.depths[whole], taxonomy.root_shapes[whole]
                scores[n] = max(scores[n], _score(variant, subsumer, (steps, shape), (0.0, 1.0)))
    return scores


@cache
def _wholes(wordnet: WordNet) -> tuple[Graph, np.ndarray]:
    holonyms = relation_graph(wordnet, *HOLONYMS)
    return reach(holonyms, np.ones(len(holonyms.targets)))


def shape_kernel(wordnet: WordNet, name: str, options: MeasureOptions) -> Kernel:
    variant = SHAPE_MEASURES.index(name) + 1, options.additive, options.normalised
    taxonomy = load_shapes(wordnet, options)
    if options.meronyms:
        return partial(_with_meronyms, variant, taxonomy, *_wholes(wordnet), branching(wordnet))
    return partial(_by_shape, variant, taxonomy)

"""Hirst and St-Onge's measure: a path of at most five links, less a point for each link and turn.

The allowed paths go up, across and down in that order, with any of the three left out, or down and
then across. A path may be read from either end, so the measure is symmetric.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy.typing import ArrayLike

from workbench.lexicon.similarity import graphs
from workbench.lexicon.similarity.graphs import Graph
from workbench.lexicon.similarity.measure import Measure
from workbench.lexicon.similarity.results import ClosestSenses
from workbench.lexicon.similarity.rows import place_of
from workbench.lexicon.wordnet import Sense, WordNet

_C = 8
_STRONG, _EXTRA_STRONG = 2.0 * _C, 3.0 * _C
_LONGEST = 5
_HORIZONTAL = ("antonym", "similar to", "also see", "attribute", "pertainym")
_START, _UP, _ACROSS, _UP_AGAIN = range(4)


@njit(cache=True)
def _medium_strong(up: Graph, across: Graph, a: int, b: int) -> int:
    """Walks up and across from `a` until it meets a walk up from `b`, which is the way down."""
    downs, climbing = {b: 0}, [b]
    for lower in climbing:
        for upper in up.targets[up.starts[lower] : up.starts[lower + 1]]:
            if downs[lower] < _LONGEST and upper not in downs:
                downs[upper] = downs[lower] + 1
                climbing.append(upper)
    best, walks = 0, [(a, _START, 0, 0)]
    while walks:
        synset, state, length, turns = walks.pop()
        down = downs[synset] if synset in downs else _LONGEST + 1
        if length + down <= _LONGEST and not (down and state == _UP_AGAIN):
            best = max(best, _C - length - down - turns - (down > 0 and state != _START))
        if length == _LONGEST or _C - length - turns - 1 <= best:
            continue
        if state != _ACROSS or not turns:
            onward = _UP if state <= _UP else _UP_AGAIN
            for upper in up.targets[up.starts[synset] : up.starts[synset + 1]]:
                walks.append((upper, onward, length + 1, turns + (state == _ACROSS)))
        if state != _UP_AGAIN:
            for other in across.targets[across.starts[synset] : across.starts[synset + 1]]:
                walks.append((other, _ACROSS, length + 1, turns + (state == _UP)))
    return best


@njit(cache=True, nogil=True)
def _hirst_st_onge(up: Graph, across: Graph, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    scores = np.full(len(first), _STRONG)
    for n in range(len(first)):
        a, b = first[n], second[n]
        if a != b and place_of(across.starts, across.targets, a, b) < 0:
            scores[n] = max(_medium_strong(up, across, a, b), _medium_strong(up, across, b, a))
    return scores


class HirstStOnge(Measure):
    """Hirst and St-Onge's (1998) measure of relatedness, `hso`."""

    def __init__(self, wordnet: WordNet) -> None:
        size = len(wordnet.synset_senses)
        upward = graphs.links(wordnet, *graphs.HYPERNYMS, *graphs.HOLONYMS)
        upward = np.hstack([upward, graphs.links(wordnet, "entailment", "cause")[::-1]])
        level = graphs.both_ways(graphs.links(wordnet, *_HORIZONTAL))
        up, across = (graphs.graph_of(ends[0], ends[1], size) for ends in (upward, level))

        def kernel(first: ArrayLike, second: ArrayLike) -> np.ndarray:
            # The walks keep synsets in lists, which numba wants of one type.
            return _hirst_st_onge(up, across, *np.array([first, second], np.int32))

        super().__init__("hso", wordnet, kernel)

    def _best(self, first: Sequence[Sense], second: Sequence[Sense]) -> ClosestSenses:
        """Adds the two rules about spelling: a word with itself, and with a compound of it."""
        match = super()._best(first, second)
        if match.first == match.second:
            return match._replace(score=_EXTRA_STRONG)
        shorter, longer = sorted((f"_{sense.lemma}_" for sense in match[1:]), key=len)
        one_link = match.score == _C - 1
        return match._replace(score=_STRONG) if one_link and shorter in longer else match

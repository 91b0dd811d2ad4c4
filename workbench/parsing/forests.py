"""Builds a clause's packed forests, one for each number of unlinked words, within a budget."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from workbench.parsing.constraints import LinkConstraints
from workbench.parsing.dictionary import Dictionary
from workbench.parsing.kernels.arrays import Chains, ConstraintMasks, Disjuncts, Forest
from workbench.parsing.kernels.extraction import RawForest, extract, with_room
from workbench.parsing.kernels.merging import merge
from workbench.parsing.kernels.pruning import PruningState, prune
from workbench.parsing.kernels.recognition import Regions, empty_regions, recognise
from workbench.parsing.kernels.trimming import trim

MOST_EDGES = 1 << 21
MOST_REGION_BYTES = 100_000_000
MOST_WORK = 120_000_000
"""The budget of one search through the levels. Work is counted in machine words, never in time."""

_FIRST_EDGES = 1 << 13
_ANY = 255
_PRUNINGS = (1, 3, _ANY)
"""Pruning is harder the fewer words may be unlinked, so it is redone past each of these levels."""
_FEW_WORDS = 12
"""With no more words than this, walls included, pruning once costs least. So it does for a search
that stops at a low level."""


class OverBudgetError(Exception):
    """The clause has to be parsed in chunks."""


class PrunedDisjuncts(NamedTuple):
    """The connector chains and disjuncts of a clause that survive power pruning."""

    left: Chains
    right: Chains
    disjuncts: Disjuncts


class ForestLevel(NamedTuple):
    """The packed forest for one null count: derivations that leave so many words unlinked."""

    unlinked: int
    pruned: PrunedDisjuncts
    forest: Forest


class ForestBuilder:
    """Builds packed forests for one choice of entries, and caches the pruned disjuncts."""

    def __init__(self, dictionary: Dictionary, entries: np.ndarray, masks: ConstraintMasks) -> None:
        """Pruning goes by `masks`, so they must allow all that any later constraints do."""
        self._dictionary, self._entries, self._masks = dictionary, entries, masks
        self._pruned: dict[int, tuple[bytes, PrunedDisjuncts]] = {}

    def levels(
        self, constraints: LinkConstraints, lowest: int, highest: int = _ANY
    ) -> Iterator[ForestLevel]:
        """The forests that obey the constraints and are not empty, from the `lowest` level up."""
        words, work = len(constraints.tags), 0
        for most in _PRUNINGS if words > _FEW_WORDS and highest == _ANY else [_ANY]:
            if most < lowest or highest < lowest:
                continue
            pruned = self._prune(constraints.tags, min(most, highest))
            regions = _regions(pruned, min(most, highest, words - 2) + 1)
            arguments = (self._dictionary.connectors, *pruned, constraints.masks)
            doubtful = most == highest == _ANY and words > _FEW_WORDS
            if doubtful and not recognise(*arguments, _regions(pruned, 1), 0, words)[0]:
                return
            for level in range(min(most, highest, words - 2) + 1):
                if level == len(regions.rows) or work > MOST_WORK:
                    raise OverBudgetError
                parses, done = recognise(*arguments, regions, level, level)
                work += done
                if parses and level >= lowest:
                    raw = self._extract(pruned, constraints.masks, regions, level)
                    forest = Forest(*trim(self._dictionary.rules, *pruned, raw))
                    if len(forest.item):
                        yield ForestLevel(level, pruned, forest)
            lowest = max(lowest, most + 1)

    def _prune(self, tags: np.ndarray, unlinked: int) -> PrunedDisjuncts:
        if self._pruned.get(unlinked, [b""])[0] != tags.tobytes():
            dictionary, entries = self._dictionary, self._entries
            chains = PruningState(
                *prune(dictionary.connectors, dictionary.tables, entries, self._masks, unlinked)
            )
            left, right, found = merge(
                dictionary.tables, dictionary.tag_rules, entries, chains, tags
            )
            pruned = PrunedDisjuncts(Chains(*left), Chains(*right), Disjuncts(*found))
            self._pruned[unlinked] = tags.tobytes(), pruned
        return self._pruned[unlinked][1]

    def _extract(
        self, pruned: PrunedDisjuncts, masks: ConstraintMasks, regions: Regions, level: int
    ) -> RawForest:
        forest = with_room(_FIRST_EDGES)
        while not extract(self._dictionary.connectors, *pruned, masks, regions, level, forest):
            if len(forest.edges) >= MOST_EDGES:
                raise OverBudgetError
            forest = with_room(4 * len(forest.edges), forest)
        return forest


def _regions(pruned: PrunedDisjuncts, levels: int) -> Regions:
    """Tables for as many of the levels as the budget allows."""
    rights, blocks = len(pruned.right.word), len(pruned.left.word) // 64 + 1
    levels = min(levels, MOST_REGION_BYTES // (8 * 3 * rights * blocks))
    if not levels:
        raise OverBudgetError
    return empty_regions(levels, rights, blocks)

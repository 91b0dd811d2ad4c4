"""Sense groups: the user's own, a sense map's, or supersenses."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from workbench.lexicon.inventory import load_inventory
from workbench.lexicon.sources import content_of, keep
from workbench.model.decisions import SenseDecision
from workbench.model.inventory import SUPERSENSES, TABLE_GROUPS, Grain, InventorySpec, Source
from workbench.model.text import REMEMBERED_WORDS


class Group(NamedTuple):
    """Senses of one word that count as one. A sense in no group stands alone, under its key."""

    label: str
    keys: tuple[str, ...]
    p: float
    """The sum of their probabilities."""


def group_label(name: str) -> str:
    """A group's name as exports can hold it in place of a key."""
    return "_".join(name.replace(";", " ").replace("|", " ").split())


def keep_map(name: str, groups: Mapping[str, str]) -> Source:
    """`groups` is by sense key, or by `lemma POS id` where words share their ids."""
    return keep(name, "map", msgspec.json.encode(groups, order="sorted"))


class Grouping:
    """Which of an inventory's senses count as one, at some grain."""

    def __init__(self, spec: InventorySpec, grain: Grain) -> None:
        self._spec, self._map, self._own = (
            spec,
            grain.sense_map,
            {g[:3]: g[3] for g in grain.groups},
        )
        self._mapped: dict[str, str] = {}
        if self._map and self._map.digest:
            self._mapped = msgspec.json.decode(content_of(self._map), type=dict[str, str])
        self.label = lru_cache(REMEMBERED_WORDS)(self._label)

    def _label(self, key: str, lemma: str = "", pos: str = "") -> str:
        """A sense's group, or its key if it is in none."""
        if (
            name := self._own.get((lemma, pos, key))
            or self._mapped.get(f"{lemma} {pos} {key}")
            or self._mapped.get(key)
        ):
            return name
        if not self._map:
            return key
        inventory = load_inventory(self._spec)
        sense = inventory.sense(key, lemma, pos)
        if self._map == TABLE_GROUPS:
            return group_label(sense.group) if sense and sense.group else key
        if self._map != SUPERSENSES:  # A map of WordNet 3.0's keys serves a later edition too.
            return self._mapped.get(sense.wordnet_key, key) if sense else key
        for wordnet in inventory.wordnet, inventory.wordnet30:
            if (ordinal := wordnet.ordinal(key)) is not None:
                return wordnet.synset(wordnet.sense_synsets[ordinal]).lexicographer_file
        return key

    def labels(self, keys: Iterable[str], lemma: str = "", pos: str = "") -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.label(key, lemma, pos) for key in keys))

    def groups(self, senses: Sequence[tuple[str, float]], lemma: str, pos: str) -> list[Group]:
        """A word's groups, in the order of their first senses."""
        members: dict[str, dict[str, float]] = {}
        for key, p in senses:
            members.setdefault(self.label(key, lemma, pos), {})[key] = p
        return [Group(name, tuple(its), sum(its.values())) for name, its in members.items()]

    def decided(self, decision: SenseDecision) -> tuple[str, ...]:
        """What a person said, at this grain. It is never finer than the groups that they named."""
        labels = self.labels(decision.keys, decision.lemma, decision.pos)
        return labels


@lru_cache(8)
def load_grouping(spec: InventorySpec, grain: Grain) -> Grouping:
    return Grouping(spec, grain)

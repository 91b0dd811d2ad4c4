"""Sense groups: the user's own, a sense map's, or supersenses."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from unicodedata import normalize

import msgspec

from workbench.lazy_imports import lazy_imports
from workbench.lexicon.names import LEXICOGRAPHER_FILES
from workbench.lexicon.sense_keys import supersense_of
from workbench.lexicon.sources import content_of, keep
from workbench.model.analysis import Target
from workbench.model.decisions import SenseDecision
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import (
    SUPERSENSES,
    TABLE_GROUPS,
    Grain,
    InventorySpec,
    Source,
    inventory_title,
)
from workbench.model.text import REMEMBERED_WORDS

with lazy_imports():  # Importing plain text needs no inventory, and so no numpy.
    from workbench.lexicon.inventory import load_inventory


def group_label(name: str) -> str:
    """A group's name as exports can hold it in place of a key."""
    return "_".join(normalize("NFKC", name).replace(";", " ").replace("|", " ").split())


def keep_map(name: str, groups: Mapping[str, str]) -> Source:
    """`groups` is by sense key, or by `lemma POS id` where words share their ids."""
    return keep(name, "map", msgspec.json.encode(groups, order="sorted"))


def _read_map(source: Source) -> dict[str, str]:
    return msgspec.json.decode(content_of(source), type=dict[str, str])


class Grouping:
    """Which of an inventory's senses count as one, at some grain."""

    def __init__(self, spec: InventorySpec, grain: Grain) -> None:
        self._spec, self._map = spec, grain.sense_map
        self._own = {(lemma, pos, key): group for lemma, pos, key, group in grain.groups}
        self._mapped = _read_map(self._map) if self._map and self._map.digest else {}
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
        if self._map == SUPERSENSES and (supersense := supersense_of(key)):
            return supersense
        inventory = load_inventory(self._spec)
        sense = inventory.sense(key, lemma, pos)
        if self._map == TABLE_GROUPS:
            return group_label(sense.group) if sense and sense.group else key
        if self._map != SUPERSENSES:  # A map of WordNet 3.0's keys serves a later edition too.
            return self._mapped.get(sense.wordnet_key, key) if sense else key
        wordnet = inventory.wordnet
        if (ordinal := wordnet.ordinal(key)) is not None:
            return wordnet.synset(wordnet.sense_synsets[ordinal]).lexicographer_file
        # An added sense has a supersense only if its table gives it as its group.
        return sense.group if sense and sense.group in LEXICOGRAPHER_FILES else key

    def labels(self, keys: Iterable[str], lemma: str = "", pos: str = "") -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.label(key, lemma, pos) for key in keys))

    def members(self, keys: Iterable[str], lemma: str, pos: str) -> dict[str, list[str]]:
        """A word's senses by group, in the order of each group's first."""
        found: dict[str, list[str]] = {}
        for key in keys:
            found.setdefault(self.label(key, lemma, pos), []).append(key)
        return found

    def decided(self, decision: SenseDecision) -> tuple[str, ...]:
        """What a person said, at this grain. It is never finer than the groups that they named."""
        labels = self.labels(decision.keys, decision.lemma, decision.pos)
        return decision.groups if len(labels) > len(decision.groups) > 0 else labels

    def coarsened(self, target: Target) -> Target:
        """With groups and their summed probabilities in place of its senses."""
        target = target.fine
        p = dict(target.senses)
        members = self.members(p, target.lemma, target.pos)
        return replace(
            target,
            senses=tuple(
                (name, min(sum(map(p.__getitem__, keys)), 1.0)) for name, keys in members.items()
            ),
            fine_senses=target.senses,
            decided_groups=self.decided(target.decision) if target.decision else (),
        )

    def spelt_out(
        self, choice: SenseDecision, offered: Sequence[str], earlier: SenseDecision | None
    ) -> SenseDecision:
        """A choice whose keys may be groups, as it is stored: with their senses, and their names.

        A finer decision that was made before, within a chosen group, stays.
        """
        members = self.members(offered, choice.lemma, choice.pos)
        finer = earlier.keys if earlier and not earlier.groups else ()
        keys: list[str] = []
        undecided = False
        for label in choice.keys:
            its = [label] if label in offered else members.get(label, [label])
            kept = [key for key in its if key in finer]
            keys += kept or its
            undecided |= len(its) > 1 and not kept
        return replace(choice, keys=tuple(keys), groups=choice.keys if undecided else choice.groups)


def check_map(spec: InventorySpec, grain: Grain, own: Container[str] = ()) -> None:
    """Refuse a sense map that would group nothing, as it is for another inventory."""
    if (source := grain.sense_map) and source.digest:
        inventory = load_inventory(spec)
        keys = [key.rpartition(" ")[2] for key in _read_map(source)]
        if not any(key in own or inventory.knows(key) for key in keys):
            raise WorkbenchError(
                f"The sense map {source.name} has no sense of {inventory_title(spec.name)}: its "
                f"ids are such as “{keys[0]}”. Choose the inventory that it is for, or another map."
            )


@lru_cache(8)
def load_grouping(spec: InventorySpec, grain: Grain) -> Grouping:
    return Grouping(spec, grain)

"""Moving a project to another sense inventory, and changing its grain."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import get_args

from workbench.editing.edits import CompoundEdit, Edit, SetDecisions
from workbench.editing.project import Project
from workbench.lazy_imports import lazy_imports
from workbench.lexicon.alignment import align
from workbench.lexicon.grouping import check_map, group_label
from workbench.model.decisions import SenseDecision, Verdict
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import MODERN, DictionarySense, Grain, InventorySpec, inventory_title
from workbench.model.progress import Progress, silent
from workbench.storage.inventories import read_choice, write_choice
from workbench.storage.project_file import Change, ProjectFile

with lazy_imports():  # Importing plain text needs no inventory, and so no numpy.
    from workbench.lexicon.inventory import Inventory, load_inventory


@dataclass(frozen=True, slots=True)
class SetInventory:
    """Name the project's inventory and grain. Decisions stay as they are."""

    label: str
    spec: InventorySpec
    grain: Grain

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        before = read_choice(file)
        write_choice(file, self.spec, self.grain)
        return SetInventory(self.label, *before), Change(inventory=True)


def group_senses(project: Project, lemma: str, pos: str, names: Mapping[str, str]) -> SetInventory:
    """Put each of these senses of a word in the group named, or with "" in none of the user's."""
    labels = {(lemma, pos, key): group_label(name) for key, name in names.items()}
    if taken := set(labels.values()).intersection(get_args(Verdict)):
        raise WorkbenchError(f"Exports keep “{min(taken)}” for a verdict. Choose another name.")
    groups = {group[:3]: group[3] for group in project.grain.groups} | labels
    named = tuple((*sense, label) for sense, label in groups.items() if label)
    return SetInventory("group senses", project.inventory, replace(project.grain, groups=named))


def merged_groups(
    ours: Project, theirs: Project, retired: Container[str]
) -> tuple[list[Edit], int]:
    """Take in another copy's groups, and count their words. A word that we grouped stays so."""
    grouped = {group[:2] for group in ours.grain.groups}
    new = [group for group in theirs.grain.groups if group[:2] not in grouped]
    new = [group for group in new if group[2] not in retired]
    grain = replace(ours.grain, groups=(*ours.grain.groups, *new))
    edits: list[Edit] = [SetInventory("", ours.inventory, grain)] if new else []
    return edits, len({group[:2] for group in new})


@dataclass(frozen=True, slots=True)
class UnmappedDecision:
    """A decision on a sense that the project's inventory lacks. It stays as it was made."""

    sentence: int
    document: str
    number: int
    """The sentence's place in its document, from 1."""
    decision: SenseDecision

    def __str__(self) -> str:
        decision = self.decision
        return (
            f"{self.document}, sentence {self.number}, token {decision.tokens[0]}: "
            f"{';'.join(decision.keys)} of {inventory_title(decision.wordnet)}"
        )


@dataclass(frozen=True, slots=True)
class Move:
    """What moving a project to an inventory does. Applying `edit` is one undo step."""

    edit: Edit
    kept: int
    unmapped: list[UnmappedDecision]


def _counterparts(
    olds: Sequence[DictionarySense], news: Sequence[DictionarySense]
) -> dict[str, str]:
    """The new key of each old sense: by what both are in WordNet 3.0, else by key and gloss."""
    same = {sense.wordnet_key: sense.key for sense in news if sense.wordnet_key}
    found = {old.key: same[old.wordnet_key] for old in olds if old.wordnet_key in same}
    rest = [old for old in olds if old.key not in found]
    free = [new for new in news if new.key not in found.values()]

    def glossed(senses: Sequence[DictionarySense]) -> list[tuple[str, str]]:
        """An id such as `1` means the same only in another version of the same table."""
        return [(f"{s.source} {s.key} {bool(s.wordnet_key)}", s.gloss) for s in senses]

    pairs = align(glossed(rest), glossed(free))
    return found | {rest[i].key: free[j].key for i, j in pairs.items()}


class _KeyMapper:
    """Gives decisions and groups the keys of another inventory."""

    def __init__(self, old: Inventory, new: Inventory, own: Container[str]) -> None:
        self._old, self._new, self._own = old, new, own
        self._table = cache(self._of_entry)

    def _of_entry(self, lemma: str, pos: str, source: str) -> dict[str, str]:
        """A decision may be from the old inventory, or be left from an earlier one."""
        news = self._new.senses(lemma, pos)
        olds = [s for s in self._old.senses(lemma, pos) if s.source == source]
        olds = olds or [s for s in load_inventory().senses(lemma, pos) if s.source == source]
        # A file's tags may not say whose they are, and then go by their keys alone.
        known = {old.key for old in olds}
        unnamed = (s for s in news if s.source == source or source == self._new.wordnet30.name)
        table = {s.key: s.key for s in unnamed if s.key not in known} | _counterparts(olds, news)
        if source == MODERN.name:
            return table | self._new.repeated(lemma, pos)
        offered = {s.key for s in news}
        back = {theirs: ours for ours, theirs in self._old.repeated(lemma, pos).items()}
        return {theirs: ours for theirs, ours in back.items() if ours in offered} | table

    def key(self, lemma: str, pos: str, key: str) -> str:
        sense = self._old.sense(key, lemma, pos)
        return self._table(lemma, pos, sense.source).get(key, key) if sense else key

    def decision(self, decision: SenseDecision) -> SenseDecision | None:
        """None unless every sense maps, or any of a group's."""
        entry, keys = (decision.lemma, decision.pos), []
        for key in decision.keys:
            sense = self._old.sense(key, *entry) if len(decision.keys) > 1 else None
            table = self._table(*entry, sense.source if sense else decision.wordnet)
            keys.append(key if key in self._own else table.get(key, ""))
        if not (any(keys) if decision.groups else all(keys)):
            return None
        moved = replace(decision, keys=tuple(filter(None, keys)))
        return replace(moved, wordnet=self._new.source_of(moved))


def move_to(
    project: Project, spec: InventorySpec, grain: Grain, progress: Progress = silent
) -> Move:
    """Every annotator's decisions follow. With the project's own inventory, stray ones do."""
    old, new = load_inventory(project.inventory, progress), load_inventory(spec, progress)
    if grain.sense_map != project.grain.sense_map:
        check_map(spec, grain, project.own_senses)
    mapper = _KeyMapper(old, new, project.own_senses)
    placed, changed, unmapped, kept = [], set(), [], 0
    for sentence, signed in project.file.decisions.senses():
        if isinstance(decision := signed.decision, SenseDecision) and decision.keys:
            if (moved := mapper.decision(decision)) is None and signed.standing:
                document, index = project.place(sentence)
                unmapped.append(UnmappedDecision(sentence, document.name, index + 1, decision))
            elif moved:
                kept += signed.standing
                changed |= {(sentence, decision.subject)} if moved != decision else set()
                signed = replace(signed, decision=moved)
        placed.append((sentence, signed))
    groups = tuple((*g[:2], mapper.key(*g[:3]), g[3]) for g in grain.groups)
    rewritten = [(s, signed) for s, signed in placed if (s, signed.decision.subject) in changed]
    label = "change of grain" if spec == project.inventory else "change of inventory"
    edits: list[Edit] = [SetInventory("", spec, replace(grain, groups=groups))]
    edits += [SetDecisions("", sorted(changed), rewritten)] if changed else []
    return Move(CompoundEdit(label, edits), kept, unmapped)


def unmapped_note(unmapped: Iterable[UnmappedDecision], spec: InventorySpec) -> str:
    """A line that sums them up by word, or ""."""
    counts = Counter(each.decision.lemma for each in unmapped)
    words = ", ".join(f"{lemma} ({count:,})" for lemma, count in counts.most_common(10))
    return words and (
        f"Tags with no counterpart in {inventory_title(spec.name)}: {counts.total():,}, of "
        f"{words}{', …' * (len(counts) > 10)}. They are kept as they are."
    )

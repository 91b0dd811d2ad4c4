"""A sentence's collocations, grouped so that the user picks one reading of each stretch."""

from dataclasses import dataclass

from workbench.editing import choices
from workbench.editing.edits import CompoundEdit, Edit
from workbench.editing.state import SentenceState
from workbench.model.analysis import Collocation
from workbench.model.decisions import CollocationDecision


@dataclass(frozen=True, slots=True)
class CollocationReading:
    """One segmentation of a span: as a multiword entry, or as single words."""

    entry: Collocation | None
    """None for the words kept apart."""
    group: tuple[Collocation, ...]
    """All the entries that overlap here, shortest first."""

    @property
    def tokens(self) -> tuple[int, ...]:
        return (self.entry or self.group[0]).tokens

    def holds_in(self, state: SentenceState) -> bool:
        targets = {(target.tokens, target.lemma, target.pos) for target in state.targets}
        joined = [c for c in self.group if (c.tokens, c.lemma, c.pos) in targets]
        return self.entry in joined if self.entry else not joined

    def is_decided_in(self, state: SentenceState) -> bool:
        c = self.entry or self.group[0]
        decision = CollocationDecision(c.tokens, c.lemma, c.pos, joined=self.entry is not None)
        return decision in state.decisions and self.holds_in(state)

    def choose(self, state: SentenceState) -> Edit:
        if self.entry:
            return choices.join_collocation(state, self.entry)
        splits = [choices.split_collocation(state, entry) for entry in self.group]
        return CompoundEdit(splits[0].label, splits)


def readings_of(state: SentenceState) -> list[CollocationReading]:
    groups: list[list[Collocation]] = []
    found = state.analysis.collocations if state.analysis else ()
    for entry in sorted(found, key=lambda entry: entry.tokens):
        tokens = set(entry.tokens)
        overlapping = (g for g in groups if any(tokens.intersection(c.tokens) for c in g))
        if group := next(overlapping, None):
            group.append(entry)
        else:
            groups.append([entry])
    ordered = (tuple(sorted(group, key=lambda entry: len(entry.tokens))) for group in groups)
    return [CollocationReading(entry, group) for group in ordered for entry in (None, *group)]

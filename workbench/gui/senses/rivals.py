"""The senses of the other entries that a word could belong to: `glass`, below `glasses`."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.editing import choices
from workbench.editing.edits import CompoundEdit, Decide
from workbench.editing.state import SentenceState
from workbench.gui import wording
from workbench.gui.desk import Desk
from workbench.gui.senses.rows import SenseRow, sense_rows
from workbench.model.analysis import Target


def rival_rows(desk: Desk, target: Target, listed: int) -> dict[SenseRow, Target]:
    """Each with its entry, numbered on from the `listed` rows of the word's own."""
    found: dict[SenseRow, Target] = {}
    for lemma, _ in target.rivals:
        entry = Target(target.tokens, lemma, target.pos, ())
        for row in sense_rows(desk, entry):
            found[replace(row, number=listed + len(found) + 1)] = entry
    return found


def rivals_remark(target: Target, rows: dict[SenseRow, Target]) -> str:
    """Points to the likeliest, if it has a real chance."""
    lemma, p = max(target.rivals, key=lambda rival: rival[1], default=("", 0))
    first = next((row for row, entry in rows.items() if entry.lemma == lemma), None)
    if target.decision or first is None or p < 0.1:
        return ""
    return f"It may be “{lemma}” ({wording.percent(p)}), whose senses start at {first.number}."


def choose_among(
    state: SentenceState, target: Target, rivals: dict[SenseRow, Target], keys: Sequence[str]
) -> Decide | CompoundEdit:
    """A sense of another entry replaces the word's own, and sets its lemma in the same step."""
    for row, entry in rivals.items():
        if row.key in keys:
            lemma = choices.set_lemma(state, target.tokens[0], entry.lemma)
            sense = choices.choose_senses(state, entry, [row.key])
            return CompoundEdit("confirm sense", [lemma, sense])
    return choices.choose_senses(state, target, keys)

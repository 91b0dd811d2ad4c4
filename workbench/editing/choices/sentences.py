"""Choices about a sentence as a whole, and the edit that every choice is made of."""

from collections.abc import Iterable, Sequence
from typing import Literal

from workbench.editing.edits import Decide
from workbench.editing.state import SentenceState
from workbench.model.decisions import (
    Decision,
    StatusDecision,
    check_fits,
)


def sentence_edit(
    state: SentenceState,
    label: str,
    made: Sequence[Decision] = (),
    dropped: Iterable[Decision] = (),
    token: int | None = None,
) -> Decide:
    for decision in made:
        check_fits(decision, len(state.sentence.tokens))
    return Decide(
        label,
        [(state.id, decision) for decision in made],
        [(state.id, decision.subject) for decision in dropped],
        token,
    )


def take_back(state: SentenceState, decisions: Iterable[Decision]) -> Decide:
    return sentence_edit(state, "take back decision", dropped=decisions)


def set_status(
    state: SentenceState, status: Literal["done", "skipped"] | None, note: str = ""
) -> Decide:
    """Mark a sentence as done or skipped, or with None as neither."""
    if status is None:
        return sentence_edit(state, "reopen sentence", dropped=[StatusDecision("done")])
    return sentence_edit(state, f"mark sentence {status}", [StatusDecision(status, note.strip())])

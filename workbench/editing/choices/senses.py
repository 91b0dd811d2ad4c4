"""Choices about a word's senses."""

from collections.abc import Sequence

from workbench.editing import own_senses
from workbench.editing.choices.sentences import sentence_edit
from workbench.editing.edits import CompoundEdit, Decide
from workbench.editing.state import SentenceState
from workbench.model.analysis import Target
from workbench.model.decisions import (
    SenseDecision,
    Verdict,
)


def _sense(target: Target, verdict: Verdict, keys: Sequence[str] = ()) -> SenseDecision:
    return SenseDecision(target.tokens, target.lemma, target.pos, verdict, tuple(keys))


def choose_senses(state: SentenceState, target: Target, keys: Sequence[str]) -> Decide:
    """Give a word one or more senses. None at all takes the decision back."""
    made = _sense(target, "senses", keys)
    if not keys:
        return sentence_edit(state, "clear sense", dropped=[made], token=target.tokens[0])
    return sentence_edit(state, "confirm sense", [made], token=target.tokens[0])


def add_sense(state: SentenceState, target: Target, gloss: str) -> CompoundEdit:
    """Add a sense of the target's entry to the project, and give it to the target."""
    sense = own_senses.new_sense(target.lemma, target.pos, gloss)
    return own_senses.add(sense, [(state.id, target.tokens)])


def give_verdict(state: SentenceState, target: Target, verdict: Verdict) -> Decide:
    """Say that a word has no fitting sense, is a proper name, or is not to be tagged."""
    return sentence_edit(state, "mark word", [_sense(target, verdict)], token=target.tokens[0])


def confirm_rest(state: SentenceState) -> Decide:
    """Confirm the likeliest sense of every undecided word, unless probably none fits."""
    made = [
        _sense(target, "senses", [best[0]])
        for target in state.targets
        if target.decision is None and target.probably_fits and (best := target.likeliest)
    ]
    return sentence_edit(state, "confirm sentence", made, token=made[0].tokens[0] if made else None)

"""Setting a relation, a part of speech or a feature on many words, as one edit."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from workbench.editing import choices
from workbench.editing.edits import Decide
from workbench.editing.state import SentenceState
from workbench.model.decisions import Decision
from workbench.model.features import format_features, parse_features

Layer = Literal["relation", "part of speech", "feature"]


@dataclass(frozen=True, slots=True, order=True)
class ChosenWord:
    """A token of a sentence, with the head that it is to get, or 0 for the one that it has."""

    sentence: int
    token: int
    head: int = 0


def _choice(state: SentenceState, word: ChosenWord, layer: Layer, value: str) -> Decide | None:
    """None where it cannot be done: a root takes no other relation, and no word heads itself."""
    analysis, token = state.analysis, word.token
    if analysis is None or not analysis.tree:
        return None
    if layer == "part of speech":
        return choices.set_pos(state, token, value)
    if layer == "feature":
        name, _, wanted = value.partition("=")
        features = parse_features(analysis.feats[token - 1] if analysis.feats else "_")
        kept = {k: v for k, v in {**features, name: wanted}.items() if v}
        return choices.set_morphology(state, token, feats=format_features(kept))
    head = word.head or analysis.tree[token - 1].head
    return None if head in (0, token) else choices.set_head(state, token, head, value)


def set_on_words(
    state_of: Callable[[int], SentenceState], words: Iterable[ChosenWord], layer: Layer, value: str
) -> Generator[None, None, tuple[Decide, int]]:
    """The edit, and how many words it leaves out. It pauses after each sentence.

    A feature is `Tense=Past`, or `Tense=` to remove it.
    """
    made: list[tuple[int, Decision]] = []
    dropped: list[tuple[int, str]] = []
    left_out = 0
    for sentence, some in groupby(sorted(set(words)), lambda word: word.sentence):
        state = state_of(sentence)
        before = {decision.subject: decision for decision in state.decisions}
        after = dict(before)
        for word in some:  # Each choice must see those before it, or it would undo them.
            edit = _choice(replace(state, decisions=tuple(after.values())), word, layer, value)
            left_out += edit is None
            for _, subject in edit.dropped if edit else ():
                after.pop(subject, None)
            after |= {decision.subject: decision for _, decision in (edit.made if edit else ())}
        made += [(sentence, d) for subject, d in after.items() if before.get(subject) != d]
        dropped += [(sentence, subject) for subject in before if subject not in after]
        yield
    return Decide(f"set {layer} on lines", made, dropped), left_out

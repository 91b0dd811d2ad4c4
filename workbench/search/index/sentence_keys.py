"""The keys that a project's rows are filed under: a hash of all that a sentence's depend on."""

import hashlib
from collections.abc import Generator, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.editing.edits import Change
from workbench.editing.suggestions.states import StateBuilder
from workbench.model.decisions import Decision, SenseDecision, of_kind
from workbench.model.text import DocumentEntry
from workbench.search.index.tables import (
    Column,
    Numbers,
)

_KEYS_A_STEP = 100


def as_number(digest: bytes) -> int:
    return int.from_bytes(digest[:8], "little")


@dataclass(frozen=True, slots=True)
class Layout:
    """The project's sentences in order, as a round found them."""

    documents: list[DocumentEntry]
    ids: Numbers
    inputs: Column
    keys: Column


class SentenceKeys:
    """Each sentence's key, worked out again only where the project was edited."""

    def __init__(self, states: StateBuilder) -> None:
        self._project, self._analyses = states.project, states.analyses
        self._keys: dict[int, tuple[DocumentEntry, Column]] = {}
        """By document: the id, inputs and key of each sentence."""
        self.decided = set(self._project.decision_counts())
        """The sentences that may have decisions."""
        self._edited: set[int] = set()
        self.outdated = True
        """Whether there was an edit since the last `layout`."""

    def forget(self) -> None:
        self._keys.clear()
        self.outdated = True

    def follow_edit(self, change: Change) -> None:
        self.outdated = True
        self._edited.update(change.sentences)
        self.decided.update(change.sentences)
        if change.documents:
            self.decided.update(self._project.decision_counts())

    def decisions(self, id_: int) -> tuple[Decision, ...]:
        return self._project.decisions(id_) if id_ in self.decided else ()

    def header(self, id_: int, decisions: Sequence[Decision]) -> tuple[bytes, int]:
        """A sentence's key in the result store, and that of its rows."""
        inputs = key = self._analyses.inputs(id_, decisions)
        senses, trees_alone = of_kind(decisions, SenseDecision), self._analyses.layers == "trees"
        if senses or trees_alone:
            key = hashlib.blake2b(inputs + repr((senses, trees_alone)).encode()).digest()
        return inputs, as_number(key)

    def _key_row(self, id_: int) -> tuple[int, int, int]:
        inputs, key = self.header(id_, self.decisions(id_))
        return id_, as_number(inputs), key

    def _is_keyed(self, entry: DocumentEntry) -> bool:
        return self._keys.get(entry.id, (None,))[0] is entry

    def _unkeyed(self) -> list[DocumentEntry]:
        return [entry for entry in self._project.documents if not self._is_keyed(entry)]

    def layout(self) -> Generator[None, None, Layout]:
        """It ends on a step with no pause, so that it is one state of the project."""
        keyed = 0
        while self._edited or self._unkeyed():
            for entry in self._unkeyed():
                rows = []
                for id_ in entry.sentences:
                    rows.append(self._key_row(id_) if id_ in self._project else (id_, 0, 0))
                    if (keyed := keyed + 1) % _KEYS_A_STEP == 0:
                        yield
                self._keys[entry.id] = entry, np.array(rows, np.uint64).reshape(-1, 3)
            while self._edited:
                if (id_ := self._edited.pop()) in self._project:
                    entry, index = self._project.place(id_)
                    if self._is_keyed(entry):
                        self._keys[entry.id][1][index] = self._key_row(id_)
                if (keyed := keyed + 1) % _KEYS_A_STEP == 0:
                    yield
        self.outdated = False
        documents = self._project.documents
        self._keys = {entry.id: self._keys[entry.id] for entry in documents}
        every = [np.zeros((0, 3), np.uint64), *(keys for _, keys in self._keys.values())]
        ids, inputs, keys = np.concatenate(every).T.copy()
        return Layout(documents, ids.view(np.int64), inputs, keys)

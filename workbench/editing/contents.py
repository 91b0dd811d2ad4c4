"""What an open project holds: its documents, their sentences, and the decisions on them."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from workbench.model.decisions import Decision, Signed, StatusDecision
from workbench.model.text import DocumentEntry, Sentence
from workbench.model.trees import Layers
from workbench.storage.inventories import read_choice
from workbench.storage.project_file import Change, ProjectFile

LEFT_OUT = StatusDecision("skipped", "not in the sample")
SAMPLING = "(sampling)"
"""The name on `LEFT_OUT`, which is no person's decision and is never merged."""


def layers_in(file: ProjectFile) -> Layers:
    stored = file.setting("layers")
    return "trees" if stored == "trees" else "links" if stored == "links" else "both"


class ProjectReader:
    """The reading half of `Project`. Only the list of documents and sentences is kept in memory."""

    def __init__(self, file: ProjectFile) -> None:
        self.file = file
        self._entries: dict[int, DocumentEntry] = {}
        self._places: dict[int, tuple[int, int]] = {}
        self._read_own_senses()
        self.inventory, self.grain = read_choice(file)
        self.subcorpus = file.setting("subcorpus")
        """The name of the one that its window works in. Commands and scripts name their own."""
        self._index((), {})

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def own_files(self) -> list[Path]:
        """The project and its sources, which no export may replace."""
        return [self.path, *(Path(d.source) for d in self.documents if d.source)]

    @property
    def documents(self) -> list[DocumentEntry]:
        return list(self._entries.values())

    def document(self, document: int) -> DocumentEntry:
        return self._entries[document]

    def text(self, document: int) -> str:
        return self.file.documents.text(document)

    @property
    def sentence_count(self) -> int:
        return len(self._places)

    def __contains__(self, sentence: int) -> bool:
        return sentence in self._places

    def place(self, sentence: int) -> tuple[DocumentEntry, int]:
        """A sentence's document, and its index there."""
        document, index = self._places[sentence]
        return self._entries[document], index

    def sentence(self, sentence: int) -> Sentence:
        return self.file.documents.sentence(sentence)

    def signed(self, sentence: int, annotator: str | None = None) -> tuple[Signed, ...]:
        """The decisions in force, oldest first. Or one annotator's, whether in force or not."""
        found = self.file.decisions.of(sentence)
        return tuple(s for s in found if (s.annotator == annotator if annotator else s.standing))

    def decisions(self, sentence: int) -> tuple[Decision, ...]:
        return tuple(s.decision for s in self.signed(sentence))

    def decision_counts(self) -> dict[int, tuple[int, int]]:
        """For each sentence that has decisions: how many, and on how many words' senses."""
        return self.file.decisions.counts()

    def annotators(self) -> list[str]:
        return [name for name in self.file.decisions.annotators() if name != SAMPLING]

    def is_left_out(self, sentence: int) -> bool:
        """Whether the sentence is only context, in a copy that was handed out as a sample."""
        found = self.file.decisions.on(sentence, LEFT_OUT.subject)
        return any(signed.standing and signed.annotator == SAMPLING for signed in found)

    def recall(self, name: str) -> str:
        """What `remember` stored, or ""."""
        return self.file.setting(name)

    def _follow(self, change: Change, read: Mapping[int, DocumentEntry]) -> None:
        """`read` has any of the changed documents that have been read already."""
        if change.documents:
            self._index(change.documents, read)
        if change.inventory:
            self.inventory, self.grain = read_choice(self.file)
        if change.lemmas:
            self._read_own_senses()

    def _read_own_senses(self) -> None:
        self.own_senses = {sense.key: sense for sense in self.file.own_senses()}

    def _index(self, changed: Iterable[int], read: Mapping[int, DocumentEntry]) -> None:
        self.layers = layers_in(self.file)
        for document in changed:
            if stale := self._entries.pop(document, None):
                for sentence in stale.sentences:
                    del self._places[sentence]
        known, self._entries = self._entries, {}
        for document in self.file.documents.ids():
            if (entry := known.get(document)) is None:
                entry = read.get(document) or self.file.documents.entry(document)
                self._places.update((s, (document, i)) for i, s in enumerate(entry.sentences))
            self._entries[document] = entry

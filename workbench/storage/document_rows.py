"""A whole document as the project file holds it, to move in and out with no coding or decoding."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from workbench.model.analysis import OwnSense
from workbench.model.decisions import Signed
from workbench.model.text import Document
from workbench.storage.database import Row, to_json
from workbench.storage.decisions import decision_row, lemmas_of
from workbench.storage.documents import sentence_row, text_digest
from workbench.storage.history import HistoryRows
from workbench.storage.packed_rows import ROWS_A_STEP
from workbench.storage.project_file import ProjectFile


def _steps(rows: int) -> list[slice]:
    return [slice(at, at + ROWS_A_STEP) for at in range(0, rows, ROWS_A_STEP)]


@dataclass(frozen=True, slots=True)
class DocumentRows:
    """A document with its sentences, decisions and history, as serialised table rows."""

    name: str
    source: str
    fields: str
    text: str
    original: bytes | None
    """The digest of its text as read, where that is known."""
    metadata: str
    sentences: Sequence[Row]
    decisions: Sequence[Row]
    """Each starts with the index of its sentence."""
    id: int | None = None
    position: int | None = None
    sentence_ids: Sequence[int] | None = None
    """These three are what it had in the file, if it has been there."""
    own_senses: Sequence[OwnSense] = ()
    """Those that an imported file brought, for the project to add."""
    history: HistoryRows = field(default_factory=dict)

    @classmethod
    def of(cls, document: Document, source: str, decisions: Iterable[tuple[int, Signed]]) -> Self:
        sentences = list(map(sentence_row, document.sentences))
        decided = [decision_row(*placed) for placed in decisions]
        name, fields, text = document.name, to_json(document.fields), document.text
        metadata = to_json(document.metadata)
        return cls(name, source, fields, text, text_digest(text), metadata, sentences, decided)

    @classmethod
    def take_out(cls, file: ProjectFile, document: int) -> Self:
        rows = cls.read(file, document)
        file.rows("DELETE FROM document WHERE id = ?", document)
        return rows

    @classmethod
    def read(cls, file: ProjectFile, document: int) -> Self:
        rows = file.rows("SELECT * FROM sentence WHERE document = ? ORDER BY start", document)
        indexes = {row[0]: index for index, row in enumerate(rows)}
        decided = file.rows(
            "SELECT decision.* FROM decision JOIN sentence ON id = sentence WHERE document = ?",
            document,
        )
        history = file.history.rows(document)
        _, position, name, source, fields, text, original, metadata = file.row(
            "SELECT * FROM document WHERE id = ?", document
        )
        sentences = [row[2:] for row in rows]
        decisions = [(indexes[row[0]], *row[1:]) for row in decided]
        content = name, source, fields, text, original, metadata, sentences, decisions
        return cls(*content, document, position, [*indexes], history=history)

    @property
    def lemmas(self) -> set[str]:
        """Those of its sense decisions."""
        return lemmas_of(self.decisions)

    def putting_in(self, file: ProjectFile) -> Generator[None, None, int]:
        """Store it, in steps, where it was, or else last and under new ids. Gives its id."""
        ((document,),) = file.rows(
            "INSERT INTO document VALUES "
            "(?, coalesce(?, (SELECT max(position) + 1 FROM document), 0), ?, ?, ?, ?, ?, ?) "
            "RETURNING id",
            *(
                self.id,
                self.position,
                self.name,
                self.source,
                self.fields,
                self.text,
                self.original,
                self.metadata,
            ),
        )
        wanted: Sequence[int | None] = self.sentence_ids or [None] * len(self.sentences)
        ids: list[int] = []
        for some in _steps(len(wanted)):
            ids += file.documents.add_sentences(document, self.sentences[some], wanted[some])
            yield
        for some in _steps(len(self.decisions)):
            file.decisions.put_rows((ids[row[0]], *row[1:]) for row in self.decisions[some])
            yield
        file.history.put_rows(document, self.history)
        return document

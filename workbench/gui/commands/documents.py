"""Finding one's way in the current document, and renaming or removing it."""

from PySide6.QtWidgets import QWidget

from workbench.editing.document_edits import RemoveDocuments, RenameDocument
from workbench.gui import wording
from workbench.gui.cursor import Cursor
from workbench.gui.dialogs.questions import ask_for_text


class DocumentCommands:
    def __init__(self, cursor: Cursor, window: QWidget) -> None:
        self._cursor, self._desk = cursor, cursor.desk
        self._window = window

    def ask_for_sentence(self) -> None:
        sentences = self._cursor.document.sentences if self._cursor.document else ()

        def go(number: str) -> None:
            if number.strip().isdecimal() and 1 <= int(number) <= len(sentences):
                self._cursor.go(sentences[int(number) - 1])
            else:
                self._desk.tell(f"There is no sentence {number}.")

        question = f"Sentence, from 1 to {len(sentences)}:"
        ask_for_text(self._window, "Go to Sentence", question, str(self._cursor.index + 1), go)

    def ask_for_name(self) -> None:
        document = self._cursor.document

        def rename(name: str) -> None:
            if document and name.strip():
                self._desk.apply(RenameDocument(document.id, wording.one_line(name)))

        if document:
            ask_for_text(self._window, "Rename Document", "New name:", document.name, rename)

    def remove(self) -> None:
        if document := self._cursor.document:
            self._desk.project.apply(RemoveDocuments([document.id]))
            self._desk.noted.emit(f"Removed {document.name} from the project. Undo brings it back.")

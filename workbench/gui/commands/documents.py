"""Finding one's way through the corpus, marking progress, and arranging its documents."""

from typing import Literal

from PySide6.QtWidgets import QWidget

from workbench.editing import choices
from workbench.editing.documents.edits import RemoveDocuments, RenameDocument, ReorderDocuments
from workbench.gui import wording
from workbench.gui.appearance import certainty_of, status_of, tree_of
from workbench.gui.cursor import Cursor
from workbench.gui.dialogs.questions import ask_for_text
from workbench.model.trees import doubtful_tokens

_WORTH_A_LOOK = 0.2
"""The doubt that one word brings when it stops being sure."""


class DocumentCommands:
    """The commands that navigate the corpus, mark progress and arrange documents."""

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

    def move(self, step: int) -> None:
        ids = [document.id for document in self._desk.documents]
        place = ids.index(self._cursor.document.id) if self._cursor.document else -1
        if place >= 0 and 0 <= place + step < len(ids):
            first = min(place, place + step)
            self._desk.apply(ReorderDocuments([ids[first + 1], ids[first]]))

    def go_to_doubt(self) -> None:
        """Go to the next doubtful sense or tree arc, or to the next sentence with any doubt."""
        cursor, session = self._cursor, self._desk.session
        if self._select_doubtful_word(after=(cursor.token, not cursor.dependent)):
            return
        ids = [sentence for document in self._desk.documents for sentence in document.sentences]
        here = ids.index(cursor.state.id) if cursor.state else -1
        wanted = set(self._desk.scope.sentences_of(*self._desk.documents))
        for sentence in filter(wanted.__contains__, ids[here + 1 :] + ids[: max(here, 0)]):
            summary = session.backlog.known_summary(sentence)
            if summary is None or summary.doubt >= _WORTH_A_LOOK:
                cursor.go(sentence)
                self._select_doubtful_word(after=(0, True))
                return
        self._desk.tell("No other sentence is in doubt.")

    def _select_doubtful_word(self, after: tuple[int, bool]) -> bool:
        """A place is a word, and whether it is its sense, which comes after its arc."""
        cursor, state = self._cursor, self._cursor.state
        if state is None or status_of(state):
            return False
        doubtful = (t for t in state.targets if certainty_of(t) in ("doubtful", "unsure"))
        places = [(target.tokens[0], True) for target in doubtful if cursor.layers != "trees"]
        if cursor.layers != "links":
            places += [(token, False) for token in doubtful_tokens(tree_of(state))]
        token, is_sense = min((place for place in places if place > after), default=(0, True))
        if token:
            (cursor.select_word if is_sense else cursor.select_dependency)(token)
        return bool(token)

    def toggle_status(self, status: Literal["done", "skipped"]) -> None:
        """Mark the sentence and go on to the next, or take that mark away."""

        def mark(note: str = "") -> None:
            if self._cursor.decide(choices.set_status, status, note):
                self._cursor.step_sentence(1)

        if status_of(self._cursor.state) == status:
            self._cursor.decide(choices.set_status, None)
        elif status == "skipped":
            ask_for_text(self._window, "Skip Sentence", "Why is it skipped?", "", mark)
        else:
            mark()

    def remove(self) -> None:
        if document := self._cursor.document:
            self._desk.project.apply(RemoveDocuments([document.id]))
            self._desk.noted.emit(f"Removed {document.name} from the project. Undo brings it back.")

"""Where the user is: a sentence, one of its linkages, a word, and perhaps a link."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.editing.edits import Change, Decide, Edit
from workbench.editing.state import SentenceState
from workbench.gui.appearance import parse_of
from workbench.gui.desk import Desk
from workbench.model.analysis import Target
from workbench.model.errors import WorkbenchError
from workbench.model.linkage import Link
from workbench.storage.documents import DocumentEntry

_RESTING_MS = 5000
"""After this long at a sentence it is remembered, in case the window is never closed."""
_GRACE_MS = 60
"""How long a decision waits to be drawn together with its result, not once before and again."""
_P = ParamSpec("_P")


class Cursor(QObject):
    moved = Signal()
    """To another sentence or document. `changed` follows."""
    changed = Signal()
    """`state` is new. `selected` follows."""
    selected = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk = desk
        self.document: DocumentEntry | None = None
        self.index = 0
        self.state: SentenceState | None = None
        self.token = 0
        """0 until the sentence's analysis shows which word to start at."""
        self.link: Link | None = None
        self.linkage = 0
        self._overdue = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._overdue.timeout.connect(self._refresh)
        resting = QTimer(self, singleShot=True, interval=_RESTING_MS)
        resting.timeout.connect(self._remember)
        self.moved.connect(resting.start)
        desk.opened.connect(self._resume)
        desk.closing.connect(self._remember)
        desk.added.connect(self.go_to_document)
        desk.edited.connect(self._follow_edit)
        desk.undone.connect(self._follow_undo)
        desk.analysed.connect(self._take_results)

    @property
    def target(self) -> Target | None:
        return self.state.target_at(self.token) if self.state else None

    @property
    def tokens(self) -> tuple[int, ...]:
        """The selected word's tokens: several, if it is a collocation."""
        target = self.target
        return target.tokens if target else (self.token,) if self.token else ()

    @property
    def on_show(self) -> tuple[int, int] | None:
        """The sentence, and the index of the linkage that is drawn."""
        state = self.state
        return (state.id, state.analysis.linkage) if state and state.analysis else None

    def decide(
        self,
        choice: Callable[Concatenate[SentenceState, _P], Edit],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> bool:
        """Make one of `choices` about the sentence. False if it was refused or not saved."""
        with self.desk.reporting():
            if self.state:
                edit = choice(self.state, *args, **kwargs)
                if not isinstance(edit, Decide) or edit.made or edit.dropped:
                    self.desk.project.apply(edit)
                return True
        return False

    def go(self, sentence: int, token: int = 0) -> None:
        if self.state and self.state.id == sentence:
            self.select_word(token or self.token)
        else:
            self._arrive(*self.desk.project.place(sentence), token)

    def go_to_document(self, document: int) -> None:
        self._arrive(self.desk.project.document(document), 0)

    def step_document(self, step: int) -> None:
        if document := self._neighbour(step, lambda document: True):
            self._arrive(document, 0)

    def step_sentence(self, step: int) -> bool:
        """Go to the next sentence or the one before, in this document or beyond it."""
        if self.document and 0 <= self.index + step < len(self.document.sentences):
            self._arrive(self.document, self.index + step)
        elif document := self._neighbour(step, lambda document: bool(document.sentences)):
            self._arrive(document, 0 if step > 0 else len(document.sentences) - 1)
        else:
            return False
        return True

    def step_linkage(self, step: int) -> None:
        if self.state and self.has_linkage(step):
            self.linkage += step
            self.desk.show(self.state.id, self.linkage)
            self._refresh()

    def has_linkage(self, step: int) -> bool:
        parse = parse_of(self.state)
        return parse is not None and 0 <= self.linkage + step < parse.count

    def select_word(self, token: int) -> None:
        self.token, self.link = token, None
        self.selected.emit()

    def select_link(self, link: Link | None) -> None:
        self.link = link
        self.selected.emit()

    def step_word(self, step: int) -> None:
        if self.state is None:
            return
        if 1 <= self.token + step <= len(self.state.sentence.tokens):
            self.select_word(self.token + step)
        elif self.step_sentence(step):
            self.select_word(1 if step > 0 else len(self.state.sentence.tokens))

    def step_open_word(self, step: int = 1) -> None:
        """Go to the nearest word that awaits a sense, or else to the next sentence."""
        here = self.tokens[0] if self.tokens else 0
        if ahead := [token for token in self._open_words()[::step] if (token - here) * step > 0]:
            self.select_word(ahead[0])
        elif not self.step_sentence(step):
            self.desk.tell("This is the last sentence." if step > 0 else "This is the beginning.")
        elif step < 0 and (behind := self._open_words()):
            self.select_word(behind[-1])

    def _open_words(self) -> list[int]:
        targets = self.state.targets if self.state else ()
        undecided = (target for target in targets if target.decision is None)
        return [t.tokens[0] for t in undecided if t.senses or self.desk.sense_keys(t.lemma, t.pos)]

    def _neighbour(
        self, step: int, wanted: Callable[[DocumentEntry], bool]
    ) -> DocumentEntry | None:
        documents = iter(self.desk.documents[::step])
        for document in documents:
            if self.document and document.id == self.document.id:
                break
        return next(filter(wanted, documents), None)

    def _arrive(self, document: DocumentEntry | None, index: int, token: int = 0) -> None:
        self.document, self.index, self.token = document, index, token
        self.link, self.linkage, self.state = None, 0, None
        if document and document.sentences:
            self.desk.show(document.sentences[index])
        self._read()
        self.moved.emit()
        self.changed.emit()
        self.selected.emit()

    def _read(self) -> None:
        if self.document and self.document.sentences:
            self.state = state = self.desk.state(self.document.sentences[self.index])
            if state.analysis and not state.pending:
                self.linkage = state.analysis.linkage
            if state.analysis and not self.token:
                self.token = next(iter(self._open_words()), 1)

    def _refresh(self) -> None:
        self._overdue.stop()
        self._read()
        self.changed.emit()
        self.selected.emit()

    def _take_results(self, sentences: Collection[int]) -> None:
        shown = self.state
        if shown and shown.id in sentences and self.desk.state(shown.id) != shown:
            self._refresh()

    def _follow_edit(self, change: Change) -> None:
        if self.document and self.document.id in change.documents:
            self._find_place_again(self.document.id)
        elif self.state and self.state.id in change.sentences:
            if self.desk.state(self.state.id).pending:
                self.linkage = 0
                self.desk.show(self.state.id)
                self._read()
                self._overdue.start()
            else:
                self._refresh()

    def _follow_undo(self, change: Change) -> None:
        if change.sentences:
            self.go(change.sentences[0], change.token or 0)
        elif restored := [d for d in self.desk.documents if d.id in change.documents]:
            self._arrive(restored[0], 0)

    def _find_place_again(self, document: int) -> None:
        """The document was changed or removed. Stay as near as possible."""
        project = self.desk.project
        if self.state and self.state.id in project:
            self._go_near(self.state.id, self.token)
        elif kept := [d for d in self.desk.documents if d.id == document]:
            self._arrive(kept[0], max(min(self.index, len(kept[0].sentences) - 1), 0))
        else:
            self._arrive(next(iter(self.desk.documents), None), 0)

    def _go_near(self, sentence: int, token: int) -> None:
        document, index = self.desk.project.place(sentence)
        self._arrive(document, index, min(token, document.lengths[index]))

    def _remember(self) -> None:
        if self.state:
            project = self.desk.project
            with suppress(WorkbenchError):  # A read-only project cannot remember its place.
                place = f"{self.state.id} {self.token} {project.file.last_change()}"
                project.remember("place", place)

    def _last_place(self) -> tuple[int, int]:
        """The remembered sentence and word, unless one was decided on since.

        Every edit is in the project's log already, so a decision needs no second write for this.
        """
        project = self.desk.project
        numbers = [int(part) for part in project.recall("place").split() if part.isdecimal()]
        sentence, token, seen = numbers if len(numbers) == 3 else (0, 0, 0)
        for change in project.file.changes_after(seen).values():
            if len(change.sentences) == 1 and not change.documents:
                sentence, token = change.sentences[0], change.token or 0
        return sentence, token

    def _resume(self) -> None:
        if self.desk.documents and (place := self._last_place())[0] in self.desk.project:
            self._go_near(*place)
        else:
            self._arrive(next(iter(self.desk.documents), None), 0)

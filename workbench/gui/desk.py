"""The session and the open project, with their events turned into Qt's signals."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from workbench.editing.edits import Change, Edit
from workbench.editing.project import Project
from workbench.editing.recovery import recover
from workbench.model.analysis import OwnSense
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import InventorySpec, Source
from workbench.model.text import DocumentEntry
from workbench.search.subcorpora import Scope, scope_of
from workbench.session.session import Session
from workbench.session.unsaved import UnsavedProject

if TYPE_CHECKING:
    from workbench.lexicon.inventory import Inventory
    from workbench.lexicon.wordnet import WordNet

_WAITING_MS, _BUSY_MS, _IDLE_MS = 2, 20, 200
"""Between polls: while the visible sentence is being analysed, others are, and none is."""
_TICK_MS = 200


class Desk(QObject):
    """The open project and its `Session` for the window: it polls, and emits Qt's signals."""

    opened = Signal()
    """Another project is open, or none."""
    closing = Signal()
    left = Signal()
    """After `closing`, unless only the tagger changes."""
    discarded = Signal()
    """Some unsaved work is gone for good."""
    recovered = Signal(Path)
    """The project's file had lost this name, so the work goes on in a new file."""
    edited = Signal(Change)
    undone = Signal(Change)
    """After `edited`, for an undo or a redo."""
    added = Signal(int)
    """The first document of those that the user has just opened."""
    analysed = Signal(object)
    """The ids of sentences with new suggestions."""
    ticked = Signal()
    """Time to redraw progress. It comes a few times a second, however many results do."""
    failed = Signal(str)
    noted = Signal(str)
    """Something that the user must get to see."""
    exported = Signal(Path)
    succeeded = Signal(str)
    """Good news in a line, which needs no answer."""
    told = Signal(str)
    """A passing remark."""
    rescoped = Signal()
    """Another subcorpus is active, or none. It follows an `edited` of all the documents."""
    restyled = Signal()
    """The theme has changed."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self._project: Project | None = None
        self._inventory: Inventory | None = None
        self._awaiting_document = False
        self._scoped = "", ""
        self._tick_due = True
        self._unrecovered = False
        """Whether the project's file is displaced, and saving its work has failed."""
        self._polling = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._polling.timeout.connect(self._poll)
        self._polling.start(_BUSY_MS)
        self._ticking = QTimer(self)
        self._ticking.timeout.connect(self._tick)
        self._ticking.start(_TICK_MS)

    @property
    def is_open(self) -> bool:
        return self._project is not None

    @property
    def project(self) -> Project:
        assert self._project is not None
        return self._project

    @property
    def is_named(self) -> bool:
        """Whether the project has a file that the user chose."""
        project = self._project
        return project.named if isinstance(project, UnsavedProject) else self.is_open

    @property
    def documents(self) -> list[DocumentEntry]:
        return self.project.documents if self.is_open else []

    @property
    def scope(self) -> Scope:
        return scope_of(self.project)

    @property
    def documents_in_scope(self) -> list[DocumentEntry]:
        return self.scope.documents if self.is_open else []

    def use_subcorpus(self, name: str) -> None:
        """With "", the whole corpus."""
        self.project.subcorpus = name
        with suppress(WorkbenchError):  # A read-only project cannot remember it.
            self.project.remember("subcorpus", name)
        self._follow_scope()

    def _follow_scope(self) -> None:
        if (now := self.scope[1:]) != self._scoped:
            self._scoped = now
            self.edited.emit(Change(documents=tuple(document.id for document in self.documents)))
            self.rescoped.emit()

    @property
    def inventory(self) -> "Inventory | None":
        """None until the data is known to be there: getting it is a worker's job, and slow."""
        spec = self.project.inventory if self.is_open else InventorySpec()
        if self._inventory is None or self._inventory.spec != spec:
            if not (self.session.has_analysis if spec.wordnet else self.session.has_language_data):
                return None
            from workbench.lexicon.inventory import load_inventory

            self._inventory = load_inventory(spec)
        return self._inventory

    @property
    def wordnet(self) -> "WordNet | None":
        return inventory.wordnet if (inventory := self.inventory) else None

    @property
    def own_wordnet(self) -> Source | None:
        """The project's, if it is not WordNet 3.0."""
        return self.project.inventory.wordnet if self.is_open else None

    def own_senses(self, lemma: str, pos: str) -> list[OwnSense]:
        return [s for s in self.project.own_senses.values() if (s.lemma, s.pos) == (lemma, pos)]

    def sense_keys(self, lemma: str, pos: str) -> list[str]:
        """In the order in which they are numbered: the inventory's, then the project's own."""
        known = self.inventory.keys(lemma, pos) if self.inventory else ()
        return [*known, *(sense.key for sense in self.own_senses(lemma, pos))]

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show the user what went wrong in the block, and carry on."""
        self._recover()
        try:
            yield
        except WorkbenchError as error:
            self.failed.emit(str(error))
        self.wake()

    def _recover(self) -> None:
        """A displaced file is gone for good once it is closed, so its work is saved at once."""
        project = self._project
        if project is None or not project.displaced:
            self._unrecovered = False
            return
        if self._unrecovered:
            return
        name = project.path
        try:
            recover(project)
        except WorkbenchError as error:
            self._unrecovered = True
            self.failed.emit(
                f"{name.name} was replaced, moved or deleted, and your work is in this window "
                f"alone. Use Save As now. {error}"
            )
        else:
            self.recovered.emit(name)
        self._tick_due = True

    def tell(self, remark: str) -> None:
        self.told.emit(remark)

    def open(self, project: Project | None) -> None:
        """Close the open project, and turn to another or to none."""
        self._recover()
        earlier = self._project
        if earlier is not None:
            self.closing.emit()
            self.left.emit()
        self.session.open(project)
        self._project, self._unrecovered = project, False
        if earlier is not None:
            earlier.close()
        if project is not None:
            project.listeners.append(self._announce)
            self._scoped = self.scope[1:]
        self.wake()
        self.opened.emit()

    def switch(self) -> None:
        """Turn to the tagger that is warming up. To the panels the project is opened again."""
        if self.is_open:
            self.closing.emit()
        self.session.switch()
        self.wake()
        self.opened.emit()

    def follow_inventory(self) -> None:
        """If the project has moved to another, it is opened again as far as the panels know."""
        if self.session.inventory_changed:
            self.closing.emit()
            self.session.follow_inventory()
            self.opened.emit()

    def close(self) -> None:
        self.open(None)
        self.session.warm_up(None)
        self._polling.stop()
        self._ticking.stop()

    def await_document(self) -> None:
        """Have a project ready for new texts, and go to the first one that arrives."""
        if not self.is_open:
            self.open(UnsavedProject.start())
        self._awaiting_document = True

    def retry(self) -> None:
        self.session.retry()
        self.wake()

    def apply(self, edit: Edit) -> None:
        with self.reporting():
            self.project.apply(edit)

    def step_history(self, back: bool) -> None:
        with self.reporting():
            if change := self.project.undo() if back else self.project.redo():
                self.undone.emit(change)

    def _announce(self, change: Change) -> None:
        self.wake()
        self.edited.emit(change)
        self._follow_scope()

    def wake(self) -> None:
        """Poll quickly, as a result is due."""
        self._tick_due = True
        self._poll_every(_WAITING_MS)

    def _poll_every(self, milliseconds: int) -> None:
        if self._polling.interval() != milliseconds:
            self._polling.setInterval(milliseconds)

    def _poll(self) -> None:
        self._recover()
        self.follow_inventory()
        events = self.session.poll()
        if self._awaiting_document and events.added:
            self._awaiting_document = False
            self.added.emit(events.added[0])
        if events.sentences:
            self.analysed.emit(events.sentences)
        for path in events.exported:
            self.exported.emit(path)
        if events.notes:
            self.noted.emit(" ".join(events.notes))
        for error in events.errors:
            self.failed.emit(error)
        if self.session.busy:
            self._tick_due = True
            self._poll_every(_WAITING_MS if self.session.front.request else _BUSY_MS)
        elif self._polling.interval() != _IDLE_MS:
            self._poll_every(_IDLE_MS)
            self._tick_due, self._awaiting_document = True, False

    def _tick(self) -> None:
        if self._tick_due:
            self._tick_due = False
            self.ticked.emit()

"""A page that is made from the corpus index, and made again when that has changed."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QWidget

from workbench.editing.edits import Change
from workbench.execution.background_tasks import Arguments, BackgroundTask
from workbench.formats.writing import check_destination
from workbench.gui.background.runner import TaskRunner
from workbench.gui.background.time_slicer import TimeSlicer
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import ElidedLabel
from workbench.model.progress import Progress
from workbench.search.index.corpus import Corpus
from workbench.search.index.tables import WITHOUT_LINKS

_REFRESH_SECONDS = 2.0
"""While the analysis is still coming in."""


class IndexedPage(QWidget):
    """A subclass fills itself in `steps`, between the user's keys, and empties in `clear`."""

    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self.status, self.slicer = ElidedLabel(quiet=True), TimeSlicer(self)
        self.runner = TaskRunner(self)
        self.slicer.failed.connect(self.status.setText)
        self.slicer.finished.connect(window.actions_outdated)
        self._state: object = None
        self._due = 0.0
        self._desk.opened.connect(self._start_afresh)
        self._desk.edited.connect(self._follow_edit)
        self._desk.analysed.connect(self._follow_analysis)
        self._desk.ticked.connect(self._follow_analysis)

    def steps(self, corpus: Corpus) -> Iterator[None]:
        raise NotImplementedError

    def clear(self) -> None:
        raise NotImplementedError

    @property
    def is_final(self) -> bool:
        """Whether more analysis could change nothing that is on show."""
        return False

    def write_in_background(
        self,
        path: Path,
        write: Callable[[*Arguments, Progress], object],
        arguments: tuple[*Arguments],
    ) -> None:
        desk = self._desk
        check_destination(path, desk.project.own_files)
        task = BackgroundTask(
            write, arguments, lambda _: desk.exported.emit(path), desk.failed.emit
        )
        self.runner.ask(str(path), task)

    def so_far(self, corpus: Corpus) -> str:
        done = corpus.levels >= WITHOUT_LINKS
        return "" if done.all() else f" so far, with {done.mean():.0%} analysed"

    def _progress(self) -> object:
        """What is shown changes with more sentences' senses, or with a gloss that is read late."""
        index = self._desk.session.index
        analysed = int((index.corpus.levels >= WITHOUT_LINKS).sum())
        scorer = index.states.adapter.scorer
        return analysed, scorer.late.total(), index.states.adapter.version

    def _refreshing(self) -> Iterator[None]:
        index = self._desk.session.index
        yield from index.catch_up()
        self._state, self._due = self._progress(), time.monotonic() + _REFRESH_SECONDS
        yield from self.steps(index.corpus)

    def refresh(self) -> None:
        if self.isVisible() and self._desk.documents:
            self.slicer.start(self._refreshing(), lambda pause: None)

    def _start_afresh(self) -> None:
        self.slicer.stop()
        self.clear()
        self._window.actions_outdated.emit()
        self.refresh()

    def _follow_edit(self, change: Change) -> None:
        if change.documents:  # Its lines may be gone.
            self._start_afresh()
        else:
            self.refresh()

    def _follow_analysis(self) -> None:
        idle = self.isVisible() and not (self.slicer.busy or QApplication.activeModalWidget())
        due = idle and self._desk.documents and time.monotonic() >= self._due
        if due and not self.is_final and self._progress() != self._state:
            self.refresh()

    def showEvent(self, event: QEvent) -> None:
        self.refresh()

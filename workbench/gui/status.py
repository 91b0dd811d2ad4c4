"""What goes on behind the window: getting the language data, analysis, exports and saving."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QStatusBar

from workbench.analysis.taggers.catalogue import DEFAULT_ENCODER
from workbench.gui import wording
from workbench.gui.desk import Desk
from workbench.gui.taggers.model_dialog import invitation, name_of
from workbench.gui.widgets.banner import Banner, Choice
from workbench.gui.widgets.fields import ProgressBar, label, link
from workbench.session.unsaved import UnsavedProject

_REMARK_MS = 6000
_SUCCESS_MS = 12_000


class NotesBanner(Banner):
    """A notification that is no warning. It goes when it may no longer hold."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("Notes", warns=False)
        self._expiry = QTimer(self, singleShot=True)
        for ending in desk.opened, desk.discarded, desk.recovered, self._expiry.timeout:
            ending.connect(self.hide)
        desk.undone.connect(lambda change: self.hide() if change.documents else None)
        desk.noted.connect(self.note)
        desk.succeeded.connect(self._note_success)
        desk.exported.connect(lambda path: self._note_success(f"Exported {path.name}"))

    def note(self, text: str, *choices: Choice) -> None:
        self._expiry.stop()
        self.show_message(text, *choices or [("OK", self.hide)])

    def _note_success(self, text: str) -> None:
        """One line with no button, so that it covers none of the result."""
        self.show_message(f"✓ {text}")
        self._expiry.start(_SUCCESS_MS)


class SetupBanner(Banner):
    """The progress, or the failure, of fetching and loading the language data."""

    def __init__(self, desk: Desk, use: Callable[[str], object]) -> None:
        """`use` turns to another model, for when the remembered one is what holds things up."""
        super().__init__("Language data", warns=False)
        self._desk, self._use = desk, use
        desk.ticked.connect(self._refresh)

    def _refresh(self) -> None:
        session = self._desk.session
        ways_out: list[Choice] = []
        if session.settings.model != DEFAULT_ENCODER:
            ways_out = [(f"Use the {DEFAULT_ENCODER} model", lambda: self._use(DEFAULT_ENCODER))]
        if session.setup_error:
            message = f"Nothing can be analysed yet. {session.setup_error}"
            self.show_message(message, ("Try Again", self._retry), *ways_out, warns=True)
        elif step := session.preparing:
            task, done, total = step
            self.show_message(f"Setting up, this once. {task}…", *ways_out, progress=(done, total))
        else:
            self.show_message("")

    def _retry(self) -> None:
        self.show_message("Trying again…")
        self._desk.retry()


class SubcorpusBanner(Banner):
    """Names the active subcorpus, over every page."""

    def __init__(self, desk: Desk, change: Callable[[], object]) -> None:
        super().__init__("Subcorpus", warns=False)
        self._desk, self._change = desk, change
        desk.opened.connect(self._refresh)
        desk.edited.connect(lambda change: self._refresh() if change.documents else None)

    def _refresh(self) -> None:
        desk = self._desk
        if not (desk.is_open and (scope := desk.scope).name):
            self.hide()
            return
        found, total = scope.selection(desk.project), desk.project.sentence_count
        title = scope.name + f" ({scope.filter})" * (scope.filter != scope.name)
        self.show_message(
            f"Working in the subcorpus {title}: {len(found.ids):,} of "
            f"{wording.counted(total, 'sentence')}, in "
            f"{wording.counted(len(found.documents), 'document')}.",
            ("Change…", self._change),
            ("Whole Corpus", lambda: desk.use_subcorpus("")),
        )


class StatusBar(QStatusBar):
    """The status bar: progress of analysis and exports, the model, and the save state."""

    def __init__(self, desk: Desk, ask_for_model: Callable[[], object]) -> None:
        super().__init__(sizeGripEnabled=False)
        self._desk = desk
        self.work, self.saved = label(quiet=True), label(quiet=True)
        self._bar = ProgressBar("Analysis")
        self._cancel, self.model = link("Cancel", self._abort), link("", ask_for_model)
        self.setContentsMargins(6, 0, 6, 0)
        for widget in (self.work, self._bar, self._cancel):
            self.addWidget(widget)
        self.saved.setMinimumWidth(1)
        self.addPermanentWidget(self.saved)
        self.addPermanentWidget(self.model)
        desk.opened.connect(self._name_model)
        self._name_model()
        desk.ticked.connect(self._refresh)
        desk.told.connect(lambda remark: self.showMessage(remark, _REMARK_MS))
        desk.recovered.connect(self.clearMessage)
        self.messageChanged.connect(self._refresh)
        self._refresh()

    def _name_model(self) -> None:
        model = self._desk.session.settings.model
        self.model.setText(wording.menu_text(invitation(model) or f"Using {name_of(model)}"))

    def _abort(self) -> None:
        session = self._desk.session
        (session.imports.stop if session.reading else session.cancel_export)()

    def _refresh(self) -> None:
        desk, session = self._desk, self._desk.session
        done, total = session.analysed
        step = session.progress
        if session.reading:
            work, done, total = f"{step.task if step else 'Reading'}…", 0, 0
        elif total and not session.ready:
            work = "" if session.setup_error else "Starting the parser and the model…"
        elif done < total and (searchable := session.backlog.searchable) < total:
            work = f"Analysing: {searchable:,} of {wording.counted(total, 'sentence')}"
            done = searchable
        elif done < total:
            work = (
                f"Ready to search. Adding links: {done:,} of {wording.counted(total, 'sentence')}"
            )
        else:
            work = f"{wording.counted(total, 'sentence')} analysed" if total else ""
        waiting = session.reading or done < total
        if session.exporting and waiting:
            work = f"Export waits for the analysis · {work}"
        elif session.exporting:
            work, done, total = "Exporting…", *((step.done, step.total) if step else (0, 0))
        self.work.setText(work)
        self._bar.show_share(done, total)
        free = not self.currentMessage()
        self._bar.setVisible(free and (waiting or session.exporting) and not session.setup_error)
        self._cancel.setText("Cancel" if session.reading else "Cancel Export")
        self._cancel.setVisible(free and waiting and (session.reading or session.exporting))
        self.saved.setToolTip(wording.tooltip(str(desk.project.path)) if desk.is_named else "")
        if not desk.documents:
            self.saved.setText("")
        elif desk.project.displaced:
            self.saved.setText("Not saved. Use File ▸ Save As.")
        elif desk.is_named:
            name, metrics = desk.project.path.name, self.fontMetrics()
            name = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, 14 * metrics.height())
            self.saved.setText(f"✓ Saved in {name}, as {desk.project.annotator}")
        elif isinstance(desk.project, UnsavedProject) and desk.project.holds_work:
            self.saved.setText("✓ Kept for next time. File ▸ Save As names the project.")
        else:
            self.saved.setText("No changes yet. File ▸ Save As names the project.")

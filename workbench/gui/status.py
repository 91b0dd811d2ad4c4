"""What goes on behind the window: getting the language data, analysis, exports and saving."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStatusBar

from workbench.gui import wording
from workbench.gui.desk import Desk
from workbench.gui.widgets import Banner, Choice, ProgressBar, button, label

_REMARK_MS = 6000
_EXPORTED_MS = 12_000


class NotesBanner(Banner):
    """News that is no warning. It goes when what it tells of may no longer hold."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("Notes")
        self.setObjectName("note")
        self._expiry = QTimer(self, singleShot=True)
        for ending in desk.opened, desk.discarded, self._expiry.timeout:
            ending.connect(self.hide)
        desk.undone.connect(lambda change: self.hide() if change.documents else None)
        desk.noted.connect(self._note)
        desk.exported.connect(self._note_export)

    def say(self, text: str, *choices: Choice, progress: tuple[int, int] | None = None) -> None:
        self._expiry.stop()
        super().say(text, *choices, progress=progress)

    def _note(self, text: str) -> None:
        self.say(text, ("OK", self.hide))

    def _note_export(self, path: Path) -> None:
        self._note(f"✓ Exported to {path}")
        self._expiry.start(_EXPORTED_MS)


class SetupBanner(Banner):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Language data")
        self._desk = desk
        self._error = ""
        desk.ticked.connect(self._refresh)

    def _refresh(self) -> None:
        session = self._desk.session
        if session.setup_error:
            if session.setup_error != self._error:
                self.say(
                    f"Nothing can be analysed yet. {session.setup_error}",
                    ("Try again", self._retry),
                )
        elif step := session.preparing:
            task, done, total = step
            self.say(f"Setting up, for this first run only. {task}…", progress=(done, total))
        else:
            self.say("")
        self._error = session.setup_error

    def _retry(self) -> None:
        self._error = ""
        self.say("Trying again…")
        self._desk.retry()


class StatusBar(QStatusBar):
    def __init__(self, desk: Desk) -> None:
        super().__init__(sizeGripEnabled=False)
        self._desk = desk
        self.work, self.saved = label(quiet=True), label(quiet=True)
        self._bar = ProgressBar("Analysis")
        self._cancel = button("Cancel export", desk.session.cancel_export)
        self._cancel.setFlat(True)
        self._cancel.setFixedHeight(self.fontMetrics().height() + 2)
        self.setContentsMargins(6, 0, 6, 0)
        for widget in (self.work, self._bar, self._cancel):
            self.addWidget(widget)
        self.addPermanentWidget(self.saved)
        desk.ticked.connect(self._refresh)
        desk.told.connect(lambda remark: self.showMessage(remark, _REMARK_MS))
        self.messageChanged.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        desk, session = self._desk, self._desk.session
        done, total = session.analysed
        if session.reading:
            work = "Reading…"
        elif total and not session.ready:
            work = "" if session.setup_error else "Starting the parser and the model…"
        elif done < total:
            work = f"{done:,} of {wording.counted(total, 'sentence')} analysed"
        else:
            work = f"{wording.counted(total, 'sentence')} analysed" if total else ""
        if session.exporting:
            work = f"{work}. The export follows." if done < total else "Exporting…"
        self.work.setText(work)
        self._bar.show_share(done, total)
        free = not self.currentMessage()
        self._bar.setVisible(free and done < total and not session.setup_error)
        self._cancel.setVisible(free and done < total and session.exporting)
        self.saved.setToolTip(wording.tooltip(str(desk.project.path)) if desk.is_named else "")
        if not desk.documents:
            self.saved.setText("")
        elif desk.is_named:
            self.saved.setText(f"✓ Saved in {desk.project.path.name}, as {desk.project.annotator}")
        else:
            kept = f"✓ Kept for next time, as {desk.project.annotator}."
            self.saved.setText(f"{kept} File ▸ Save As gives it a project file.")

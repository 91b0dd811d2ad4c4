"""Starting the window."""

import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.execution.worker import calm_collector
from workbench.execution.worker_handle import start_front
from workbench.gui.display import check_display
from workbench.model.errors import WorkbenchError

if TYPE_CHECKING:
    from workbench.gui.window import MainWindow
    from workbench.session.session import Session


def run(paths: Sequence[Path]) -> int:
    """Show the window on texts, folders or a project until it is closed. Gives the exit status."""
    if sys.platform == "linux":
        check_display()
    # The worker has the most to load, so it starts before anything else is imported.
    front = start_front()
    from workbench.session.session import Session

    with closing(Session(front)) as session:
        try:
            from PySide6.QtCore import QTimer
            from PySide6.QtWidgets import QApplication
        except ImportError as error:
            raise WorkbenchError(
                f"The window lacks a system library ({error}). See docs/install.md."
            ) from error

        application = QApplication(sys.argv[:1])
        window = start(session, paths)
        sys.excepthook = window.error_reporter.report_uncaught
        # A handler runs in the middle of other Python code, which may still need the project.
        signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
        return application.exec()


def start(session: "Session", paths: Sequence[Path]) -> "MainWindow":
    from workbench.gui.theme import style_application
    from workbench.gui.window import MainWindow

    style_application()
    window = MainWindow(session)
    window.show()
    window.begin(paths)
    calm_collector()
    return window

"""Starts the window on a text, and prints the clock when it and then its first arcs are painted.

`everything` runs this in a process of its own, which imports only what a real start does.
"""

import sys
import time
from pathlib import Path

from workbench.gui import application

start = application.start


def watched_start(session, paths):
    from PySide6.QtCore import QEvent, QObject, QTimer

    window = start(session, paths)

    class Watcher(QObject):
        times = ()

        def eventFilter(self, watched, event):
            if event.type() != QEvent.Type.Paint:
                return False
            analysed = watched is diagram and window.place.state.linkage
            if len(self.times) < 1 + bool(analysed):
                self.times += (time.time(),)
                if len(self.times) == 2:
                    print(*self.times, *{"numba", "onnxruntime", "nltk"} & sys.modules.keys())
                    QTimer.singleShot(0, window.close)
            return False

    diagram, watcher = window.diagram.view.viewport(), Watcher(window)
    window.installEventFilter(watcher)
    diagram.installEventFilter(watcher)
    return window


if __name__ == "__main__":
    application.start = watched_start
    application.run([Path(sys.argv[1])])

"""Drives the real window, and times it from an action until the result is painted."""

import time

from PySide6.QtCore import QEvent, QEventLoop
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workbench.gui.application import start
from workbench.gui.background.time_slicer import TimeSlicer
from workbench.session.session import Session


def percentile_95(times):
    return sorted(times)[int(0.95 * len(times))]


class Driver:
    def __init__(self):
        self.application = QApplication.instance() or QApplication([])
        self.application.setQuitOnLastWindowClosed(False)
        self.session, self.window = Session(), None
        while not self.session.ready:
            self.session.poll()
            assert not self.session.setup_error, self.session.setup_error
            time.sleep(0.05)

    def close(self):
        self.session.close()

    def until(self, condition):
        while not condition():
            assert not self.window.error_reporter.messages, self.window.error_reporter.messages
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.application.processEvents()  # Paints.
        self.application.processEvents()  # Paints what timers of no delay have changed.

    def timed(self, act, condition=lambda: True):
        began = time.perf_counter()
        act()
        self.until(condition)
        return time.perf_counter() - began

    def press(self, key):
        chord = QKeySequence(key)[0]
        QTest.keyClick(self.window.windowHandle(), chord.key(), chord.keyboardModifiers())

    def open(self, path):
        if self.window:  # Closed, but its panels would go on following the session.
            self.window.deleteLater()
            self.application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.window = start(self.session, [path])
        self.window.activateWindow()

    def analysed(self):
        return not self.session.reading and self.session.analysed[0] == self.session.analysed[1]

    def searchable(self):
        return self.session.backlog.searchable == self.session.backlog.total

    def drawn(self):
        return self.window.place.state.linkage

    def answered(self):
        return not self.window.place.state.pending and self.session.front.idle

    def listed(self):
        return not any(stepper.busy for stepper in self.window.findChildren(TimeSlicer))

    def idle(self):
        return not self.session.busy

    def time_export(self, path):
        session = self.session
        return self.timed(lambda: session.export(path, "conllu"), lambda: not session.exporting)

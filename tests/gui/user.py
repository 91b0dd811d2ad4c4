"""Someone at the window, with a mouse and a keyboard."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog

from workbench.gui.application import start
from workbench.gui.background.time_slicer import TimeSlicer
from workbench.gui.keys import native_key

LEFT = Qt.MouseButton.LeftButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
_PATIENCE_MS, _SETUP_MS = 120_000, 600_000
"""The first test may have to wait for the language data."""


class User:
    def __init__(self, qtbot, session, folder):
        self.qtbot, self.session, self.folder = qtbot, session, folder
        self.window = None

    def start(self, *paths):
        self.quit()
        self.window = start(self.session, paths)
        self.window.resize(1366, 740)
        self.wait()
        return self.window

    def start_on(self, text, name="text.txt"):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.start(self.folder / name)

    def quit(self):
        if self.window:
            for dialog in self.window.findChildren(QDialog):
                dialog.close()
            self.window.close()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.window = None

    def wait(self):
        """Until the workers have nothing left to do, and the window has drawn it."""
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: self.session.ready or not self._busy(), timeout=_SETUP_MS)
        self.qtbot.waitUntil(lambda: not self._busy(), timeout=_PATIENCE_MS)
        QApplication.processEvents()

    def until(self, condition):
        """For work in another process. An error box ends the wait, and the test, at once."""
        failures = self.window.error_reporter
        self.qtbot.waitUntil(lambda: bool(failures.messages or condition()), timeout=_PATIENCE_MS)
        assert not failures.messages

    def _busy(self):
        steppers = self.window.findChildren(TimeSlicer) if self.window else ()
        return self.session.busy or any(stepper.busy for stepper in steppers)

    @property
    def page(self):
        return self.window.pages.currentWidget()

    @property
    def state(self):
        return self.window.place.state

    @property
    def parse(self):
        return self.state.analysis.parse

    @property
    def view(self):
        return self.window.diagram.view

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def selected(self):
        return " ".join(self.state.sentence.tokens[n - 1].text for n in self.window.place.tokens)

    def token(self, word):
        return [token.text for token in self.state.sentence.tokens].index(word) + 1

    def target(self, word):
        return self.state.target_at(self.token(word))

    def arcs(self, left, right):
        """The drawn links between two words."""
        ends = self.token(left), self.token(right)
        return [arc for arc in self.view.drawn.picture.links if (arc.left, arc.right) == ends]

    def _front(self):
        front = self.dialog or QApplication.activeWindow() or self.window
        front = front if front.isVisible() else self.window
        front.activateWindow()
        self.qtbot.waitUntil(front.isActiveWindow)
        return front.windowHandle()

    def press(self, *keys):
        for key in keys:
            chord = QKeySequence(native_key(key))[0]
            QTest.keyClick(self._front(), chord.key(), chord.keyboardModifiers())
            self.wait()

    def type(self, text):
        self._front()
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.wait()

    def click(self, widget, point, modifier=PLAIN):
        assert widget.isVisible()
        assert widget.rect().contains(point), "that is scrolled out of view"
        QTest.mouseClick(widget, LEFT, modifier, point)
        self.wait()

    def click_button(self, text, parent=None):
        QApplication.processEvents()
        buttons = (parent or self.dialog or self.window).findChildren(QAbstractButton)
        button = next(b for b in buttons if text in b.text() and b.isVisible())
        self.click(button, QPoint(8, button.height() // 2))

    def click_arc(self, arc, modifier=PLAIN):
        self.click(self.view.viewport(), self.view.point_of(arc), modifier)

    def click_word(self, word):
        self.click(self.view.viewport(), self.view.point_of(self.token(word)))

    def click_text(self, index, token):
        text = self.window.docks.panel("Text")
        self.click(text.viewport(), text.point_of(index, token))

    def drag(self, start, end):
        QTest.mousePress(self.view.viewport(), LEFT, PLAIN, start)
        QTest.mouseMove(self.view.viewport(), end)
        QTest.mouseRelease(self.view.viewport(), LEFT, PLAIN, end)
        self.wait()

    def rows(self, title):
        """The text of a table, or of the panel with that title."""
        model = (self._table(title) if isinstance(title, str) else title).model()
        columns = range(model.columnCount())
        return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]

    def click_cell(self, title, row_with, cell):
        """In the first row that has all the texts `row_with`, click the text `cell`."""
        rows, table = self.rows(title), self._table(title)
        row = next(n for n, texts in enumerate(rows) if set(row_with) <= set(texts))
        index = table.model().index(row, rows[row].index(cell))
        table.scrollTo(index)
        self.click(table.viewport(), table.visualRect(index).center())

    def _table(self, title):
        self.window.docks.present(title)
        self.window.diagram.setFocus()
        self.wait()
        return self.window.docks.panel(title)

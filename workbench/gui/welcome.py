"""The window before any text is open."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from workbench.gui import theme
from workbench.gui.commands.files import EarlierWork
from workbench.gui.keys import ENTER
from workbench.gui.theme import TITLE
from workbench.gui.widgets.fields import ElidedLabel, button, label, named
from workbench.gui.widgets.layout import column, empty, row, styled

_MOST_EARLIER = 5
_STARTS = (
    ("Open", "Open a text…"),
    ("Paste Text", "Paste text…"),
    ("Try the Sample", "Try the sample"),
)


class WelcomePage(QWidget):
    """The start page, with ways to open a text and the recent projects."""

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        em = self.fontMetrics().horizontalAdvance("M")
        logo, title = label(), label(TITLE)
        logo.setPixmap(self.windowIcon().pixmap(5 * em))
        title.setFont(theme.font(2.4, bold=True))
        pitch = label("From raw English to a parsed, sense-tagged corpus.", quiet=True)
        pitch.setFont(theme.font(1.25))
        self.starts: dict[str, QToolButton] = {}
        for name, text in _STARTS:
            actions[name].setIconText(text)
            start = self.starts[name] = styled("start", named(text, QToolButton()))
            start.setDefaultAction(actions[name])
            start.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            start.setIconSize(QSize(3 * em, 3 * em))
            start.setFixedSize(15 * em, 8 * em)
            start.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._earlier = column(spacing=4)
        hint = label("Or drop files and folders here. Your texts never leave this machine.", True)
        heading = row(logo, column(title, pitch), None, spacing=12)
        page = column(
            heading, row(*self.starts.values(), spacing=12), hint, self._earlier, spacing=8
        )
        page.insertSpacing(1, em)
        page.insertSpacing(4, em)
        self.setLayout(column(None, row(None, page, None), None, None))
        self.setFocusProxy(self.starts["Open"])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in ENTER and isinstance(focused, QToolButton):
            focused.click()
        else:
            super().keyPressEvent(event)

    def offer(self, earlier: Sequence[EarlierWork]) -> None:
        empty(self._earlier)
        if earlier:
            heading = label("Carry on where you left off")
            heading.setFont(theme.font(1.1, bold=True))
            self._earlier.addWidget(heading)
        for work in earlier[:_MOST_EARLIER]:
            name, detail = ElidedLabel(), ElidedLabel(quiet=True)
            name.setText(work.name)
            detail.setText(work.detail)
            choices = [("Discard", work.discard), ("Resume", work.resume)]
            buttons = [button(text, action) for text, action in choices if action]
            for each in buttons:
                each.setAccessibleName(f"{each.text()} {work.name}")
            layout = row(column(name, detail), *buttons, margin=6)
            layout.setStretch(0, 1)
            card = styled("card", QFrame())
            card.setLayout(layout)
            self._earlier.addWidget(card)

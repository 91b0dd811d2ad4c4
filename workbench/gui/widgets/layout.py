"""Putting widgets side by side and one under another."""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtCore import QSize
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollBar,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

_Widget = TypeVar("_Widget", bound=QWidget)


def styled(style: str, widget: _Widget) -> _Widget:
    """`widget`, under one of the names in the theme's style sheet."""
    widget.setObjectName(style)
    return widget


def _filled(
    layout: QBoxLayout, parts: Iterable[QWidget | QLayout | None], margin: int, spacing: int
) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """Parts side by side. None is a space that stretches."""
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def card(*parts: QWidget | QLayout) -> QFrame:
    made = styled("card", QFrame())
    made.setLayout(column(*parts, margin=1))
    return made


def side_by_side(*parts: tuple[QWidget, int]) -> QSplitter:
    """Widgets with their shares of the width, in per cent."""
    splitter = QSplitter(childrenCollapsible=False)
    for place, (widget, share) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(place, share)
    splitter.setSizes([100 * share for _, share in parts])
    return splitter


def fill_page(page: QWidget, top: QLayout, body: QWidget, foot: QWidget) -> None:
    """What to show goes on top, and a line about it at the foot. Commands go in the toolbar."""
    layout = column(top, body, foot, margin=6, spacing=6)
    layout.setStretch(1, 1)
    page.setLayout(layout)


def fit(window: QWidget, width: int, height: int = 0) -> None:
    """Give a dialog a size in ems, or the height that it needs, as far as the screen has room."""
    em, room = window.fontMetrics().horizontalAdvance("M"), window.screen().availableSize()
    wanted = QSize(width * em, max(height * em, window.heightForWidth(width * em)))
    window.resize(wanted.boundedTo(room - QSize(em, 3 * em)))


def steady(bar: QScrollBar) -> None:
    """For a scroll bar that always takes its room, so that nothing reflows: blank it when idle."""
    bar.setEnabled(False)
    bar.rangeChanged.connect(lambda least, most: bar.setEnabled(most > least))

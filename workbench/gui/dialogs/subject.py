"""Keeping the words that a dialog is about in view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QMargins, QPoint, QRect, QSize

_FRAME = QMargins(6, 34, 6, 6)
"""Room for the title bar and the border, whose sizes are not known before a window is shown."""


@dataclass(frozen=True, slots=True)
class Subject:
    """What the user is working on. Places are on the screen."""

    quote: str
    """The words in their context, or empty."""
    selected: Sequence[QRect]
    around: Sequence[QRect] = ()
    """The rest of their sentence."""


@runtime_checkable
class HasSubject(Protocol):
    """A window that can say what a dialog over it is about."""

    def subject(self) -> Subject: ...


def clear_of(subject: Subject, size: QSize, window: QRect) -> QPoint:
    """Where a frame goes in `window` to cover the least: the middle, else an edge or a corner."""
    size = size.grownBy(_FRAME)
    spare = (window.size() - size).expandedTo(QSize(0, 0))
    places = [
        window.topLeft() + QPoint(spare.width() * across // 2, spare.height() * down // 2)
        for across in (1, 2, 0)
        for down in (1, 2, 0)
    ]

    def covered(place: QPoint, boxes: Sequence[QRect]) -> int:
        parts = (QRect(place, size).intersected(box) for box in boxes)
        return sum(part.width() * part.height() for part in parts)

    return min(places, key=lambda at: (covered(at, subject.selected), covered(at, subject.around)))

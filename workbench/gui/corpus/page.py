"""What the corpus pages are built from."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox, QFrame, QLayout, QLineEdit, QSplitter, QWidget

from workbench.gui import wording
from workbench.gui.widgets import column, named, styled
from workbench.model.tags import WORDNET_POS


def choice(name: str, options: Mapping[Any, str]) -> QComboBox:
    """A drop-down list whose `currentData` is one of the keys."""
    box = named(name, QComboBox())
    for value, text in options.items():
        box.addItem(text, value)
    return box


def choose(box: QComboBox, value: Any) -> None:
    box.setCurrentIndex(max(box.findData(value), 0))


def pos_choice(word: QLineEdit) -> QComboBox:
    """It narrows the word in a field, and lets go when another is typed there."""
    options = {pos: wording.POS_NAMES[pos] for pos in WORDNET_POS}
    box = choice("Part of speech", {"": "any part of speech"} | options)
    word.textEdited.connect(lambda: box.setCurrentIndex(0))
    return box


def field(name: str, hint: str) -> QLineEdit:
    return named(name, QLineEdit(placeholderText=hint))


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


def fill(page: QWidget, top: QLayout, body: QWidget, foot: QWidget | QLayout) -> None:
    layout = column(top, body, foot, margin=6, spacing=6)
    layout.setStretch(1, 1)
    page.setLayout(layout)

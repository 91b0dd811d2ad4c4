"""The guide to the link types, each with an example that is drawn as the diagram would draw it."""

import re

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QWidget

from workbench.analysis.link_types import describe, link_types
from workbench.gui import theme
from workbench.gui.diagram.painting import rounded_path
from workbench.gui.dialogs.pick import SearchField, matching
from workbench.gui.widgets.fields import label, named
from workbench.gui.widgets.layout import card, column
from workbench.gui.widgets.table import Column, TableView

_SUBSCRIPTS = (
    "Capitals give a link's type. The small letters after them narrow it, as s for singular in Ds "
    "and Ss, and * leaves a place open."
)


class _Example(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._font, self._label_font = theme.font(1.2), theme.font(bold=True)
        self._metrics = QFontMetricsF(self._font)
        self.setFixedHeight(round(2.6 * self._metrics.height()))
        self._link, self._parts = "", [""]

    def draw(self, link: str, example: str) -> None:
        """`example` has the link's two words in brackets."""
        self._link, self._parts = link, re.split(r"\[(.+?)]", example.replace("WALL", "(wall)"))
        self.setAccessibleDescription(example)
        self.update()

    def paintEvent(self, event: QEvent) -> None:
        c, line = theme.colours(), self._metrics.height()
        x, foot, ends = 0.0, self.height() - line, []
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._font)
            for place, part in enumerate(self._parts):
                width = self._metrics.horizontalAdvance(part)
                painter.setPen(QColor(c.accent if place % 2 else c.text))
                painter.drawText(round(x), round(foot + self._metrics.ascent()), part)
                ends += [x + width / 2] * (place % 2)
                x += width
            if len(ends) == 2:
                top = foot - 0.7 * line
                painter.strokePath(
                    rounded_path(
                        [(ends[0], foot), (ends[0], top), (ends[1], top), (ends[1], foot)]
                    ),
                    QPen(QColor(c.accent), 1.6),
                )
                painter.setFont(self._label_font)
                painter.setPen(QColor(c.accent))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
                painter.drawText(QRectF(ends[0], 0, ends[1] - ends[0], top), flags, self._link)


class LinksPage(QWidget):
    """The searchable reference to the link types."""

    def __init__(self) -> None:
        super().__init__()
        self._kinds = {kind.type: kind for kind in link_types()}
        columns = [
            Column("Link", str, 5, colour="accent"),
            Column("Name", lambda name: self._kinds[name].name, 22),
            Column("Example", lambda name: self._kinds[name].example, colour="quiet"),
        ]
        self.table = TableView("Link types", columns)
        self.table.placeholder = "No link type matches."
        self.table.chosen.connect(self._explain)
        self.search = SearchField(self.table, "A label such as MVp, or a word such as object")
        self.search.textChanged.connect(self._search)
        self.title, self.detail = label(), label(wrap=True)
        self.title.setFont(theme.font(bold=True))
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.detail.setFixedHeight(2 * self.fontMetrics().height() + 2)
        self._example = named("Example", _Example())
        entry = card(column(self.title, self.detail, self._example, margin=8, spacing=2))
        key = label(_SUBSCRIPTS, quiet=True, wrap=True)
        self.setLayout(column(self.search, card(self.table), entry, key, margin=8, spacing=6))
        self.setFocusProxy(self.search)
        self._search("")

    def _search(self, typed: str) -> None:
        meanings = {
            name: f"{k.name}. {k.description} {k.example}" for name, k in self._kinds.items()
        }
        # A full label such as Ss*b is found under its type.
        names = matching(typed, meanings) or [describe(typed.strip()).type]
        self.table.show_rows([name for name in names if name in self._kinds])
        self.table.make_current(names[0])
        self._explain(self.table.current)

    def _explain(self, name: str | None) -> None:
        kind = self._kinds.get(name or "")
        self.title.setText(f"{name}: {kind.name}" if kind else "")
        self.detail.setText(kind.description if kind else "")
        self._example.draw(name or "", kind.example if kind else "")

"""A word sketch on the screen: a column for each relation, in which each partner is a link."""

from html import escape

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QTextBrowser

from workbench.gui import theme
from workbench.search.sketches.layouts import as_columns, title_of
from workbench.search.sketches.sketch import Sketch

_COLUMN_EMS = 24
_SMALL = 0.9


class SketchView(QTextBrowser):
    """The columns of a word sketch, as many side by side as there is room for."""

    picked = Signal(object, str)
    """The matches of a partner or a relation, and what to call them."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Word sketch")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.sketch: Sketch | None = None
        self.placeholder = ""
        """Shown while there is no sketch."""
        self._across = 0
        self.anchorClicked.connect(self._pick)

    def show_sketch(self, sketch: Sketch | None) -> None:
        same = sketch and self.sketch and sketch.profile.lemma == self.sketch.profile.lemma
        place = self.verticalScrollBar().value() * bool(same)
        self.sketch, self._across = sketch, self._room()
        self.setHtml(self._page(sketch) if sketch and sketch.relations else "")
        self.viewport().update()
        self.verticalScrollBar().setValue(place)

    def _room(self) -> int:
        return max(self.width() // (_COLUMN_EMS * self.fontMetrics().horizontalAdvance("M")), 1)

    def _page(self, sketch: Sketch) -> str:
        c, cells = theme.colours(), []
        quiet, band = f"color:{c.quiet}", c.tint(c.accent).name()
        example_style = f"{quiet};font-size:{theme.font(_SMALL).pointSizeF()}pt;font-style:italic"

        def link(href: str, text: str, style: str) -> str:
            return f'<a href="{href}" style="text-decoration:none;{style}">{escape(text)}</a>'

        for at, (head, entries) in enumerate(as_columns(sketch).columns):
            name = link(f"#{at}", head.text, f"color:{c.text};font-weight:bold")
            rows = [f'<tr><td colspan="3" bgcolor="{band}">{name} ({head.count})</td></tr>']
            for row, e in enumerate(entries):
                partner = link(f"#{at}/{row}", e.text, f"color:{c.accent}")
                rows.append(
                    f'<tr><td width="62%">{partner}</td><td align="right" width="20%">{e.count}'
                    f'</td><td align="right" width="18%" style="{quiet}">{e.score}</td></tr>'
                    f'<tr><td colspan="3" style="{example_style}">{escape(e.example)}</td></tr>'
                )
            table = f'<table width="100%" cellspacing="0" cellpadding="1">{"".join(rows)}</table>'
            cells.append(f'<td valign="top" width="{100 // self._across}%">{table}</td>')
        cells += [f'<td width="{100 // self._across}%"></td>'] * (-len(cells) % self._across)
        bands = (cells[at : at + self._across] for at in range(0, len(cells), self._across))
        grid = "".join(f"<tr>{''.join(some)}</tr>" for some in bands)
        return (
            f'<p style="margin-left:8px"><b>{escape(title_of(sketch))}</b>'
            f'<span style="{quiet}">&nbsp; Partners have a count and logDice.</span></p>'
            f'<table width="100%" cellspacing="0" cellpadding="8">{grid}</table>'
        )

    def _pick(self, link: QUrl) -> None:
        assert self.sketch
        column, _, row = link.fragment().partition("/")
        relation = self.sketch.relations[int(column)]
        if row:
            partner = relation.partners[int(row)]
            self.picked.emit(partner.lines, f"{partner.text}, among {relation.name}")
        else:
            self.picked.emit(relation.lines, relation.name)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.sketch and self.sketch.relations:
            super().paintEvent(event)
            return
        text = self.placeholder
        if self.sketch:
            found = "It has no partners." if len(self.sketch.lines) else "Nothing was found."
            text = "Nothing yet. The text is being analysed." if self.sketch.unanalysed else found
        with QPainter(self.viewport()) as painter:
            painter.setPen(QColor(theme.colours().quiet))
            painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)

    def resizeEvent(self, event: QEvent) -> None:
        super().resizeEvent(event)  # type: ignore[arg-type]
        if self._room() != self._across:
            self.show_sketch(self.sketch)

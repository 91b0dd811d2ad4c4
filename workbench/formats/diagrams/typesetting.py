"""Sets words, the arcs over and under them, a key and a caption as a drawing."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from workbench.formats.diagrams.arc_layout import Span, lay_out
from workbench.formats.diagrams.display_list import (
    CORNER,
    INK,
    PAPER,
    QUIET,
    Drawing,
    Label,
    Pen,
    Stroke,
    text_width,
)
from workbench.formats.diagrams.line_breaking import LineBreaker, Piece, corners, far_name

WORD, SMALL = 11.0, 8.0
_MARGIN, _LEVEL, _ROW, _LEADING, _TINY = 10.0, 13.0, 12.0, 16.0, 7.0
_CENTIMETRE = 72 / 2.54


class Arc(NamedTuple):
    """A link or a dependency between two columns, which are the same for a root."""

    left: int
    right: int
    text: str
    pen: Pen
    dependent: int = 0


def _span(arc: Arc) -> Span:
    padding = 3 * CORNER if arc.left < arc.right else 2
    return Span(arc.left, arc.right, text_width(arc.text, SMALL) + padding)


def _arc_labels(arc: Arc, piece: Piece, top: float, names: Sequence[str]) -> Iterator[Label]:
    start, end = piece.start, piece.end
    if piece.enters:
        yield Label(name := f"‹ {names[arc.left]}", start, top + 2.5, _TINY, QUIET, 0, PAPER)
        start += text_width(name, _TINY)
    if piece.leaves:
        yield Label(name := f"{names[arc.right]} ›", end, top + 2.5, _TINY, QUIET, 1, PAPER)
        end -= text_width(name, _TINY)
    colour = INK if arc.pen.colour == QUIET else arc.pen.colour
    yield Label(arc.text, (start + end) / 2, top + 3, SMALL, colour, backing=PAPER)


def _paragraph(text: str, room: float) -> list[str]:
    lines: list[list[str]] = []
    left = 0.0
    for word in text.split():
        if (left := left - text_width(f"{word} ", _TINY)) < 0:
            lines.append([])
            left = room - text_width(word, _TINY)
        lines[-1].append(word)
    return list(map(" ".join, lines))


def typeset(
    columns: Sequence[Sequence[Label]],
    links: Sequence[Arc],
    tree: Sequence[Arc],
    centimetres: float,
    caption: str = "",
    key: Sequence[tuple[str, Pen]] = (),
) -> Drawing:
    """Each column has a word and the labels under it, not yet placed. The wall's may be empty."""
    room = centimetres * _CENTIMETRE - 2 * _MARGIN if centimetres else inf
    widths = [max((text_width(k.text, k.size) for k in column), default=0) for column in columns]
    names = [far_name(column[0].text) if column else "" for column in columns]
    spans = [list(map(_span, links)), list(map(_span, tree))]
    breaker = LineBreaker(
        lay_out(widths, spans, gap=8, foot=4),
        spans,
        [text_width(f"{name} ›", _TINY) for name in names],
        {1, *(n for n, name in enumerate(names) if not any(map(str.isalnum, name)))},
    )
    breaks = breaker.breaks(room)
    strokes, labels, y, width = [], [], _MARGIN, breaker.width(breaks)
    for text in _paragraph(caption, room):
        labels.append(Label(text, 0, y + _TINY - 1, _TINY, QUIET, 0))
        y, width = y + _ROW, max(width, text_width(text, _TINY))
    for text, pen in key:
        strokes.append(Stroke(((0, y + 3), (18, y + 3)), pen))
        labels.append(Label(text, 23, y + 6, SMALL, pen.colour, 0))
        y, width = y + _ROW, max(width, 23 + text_width(text, SMALL))
    for line in breaker.lines(breaks):
        above, below = line.depths
        over = y + _LEVEL * above + 5
        under = over + _ROW * max(len(columns[column]) for column in line.columns) + 4
        for column, centre in zip(line.columns, line.centres, strict=True):
            for row, label in enumerate(columns[column], 1):
                labels.append(Label(label.text, centre, over + row * _ROW, *label[3:]))
        for arcs, pieces, foot, away in zip(
            (links, tree), line.tiers, (over, under), (-1, 1), strict=True
        ):
            for piece in pieces:
                arc, top = arcs[piece.arc], foot + away * _LEVEL * piece.level
                points = corners(piece, foot, top)
                tip = points[0 if arc.dependent == arc.left else -1]
                arrow = tip if arc.dependent and tip[1] == foot else None
                strokes.append(Stroke(points, arc.pen, arrow))
                labels += _arc_labels(arc, piece, top, names)
        y = under + _LEVEL * below + _LEADING
    return Drawing(
        width + 2 * _MARGIN, y - _LEADING + _MARGIN, tuple(strokes), tuple(labels), _MARGIN
    )

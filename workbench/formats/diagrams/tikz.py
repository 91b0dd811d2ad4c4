"""Diagrams as a LaTeX document, each a `tikzpicture` that can be pasted into a paper."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO

from workbench.formats.diagrams.drawing import CORNER, DECIDED, INK, QUIET, Drawing, drawing
from workbench.model.corpus import AnalysedDocument
from workbench.model.text import plain_form

_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[landscape,margin=15mm]{geometry}
\usepackage{tikz}
\begin{document}
\null
"""
_PAGE = 700, 480
"""The room on a page, in points. A larger diagram is scaled down."""
_COLOURS = {INK: "black", QUIET: "black!60", DECIDED: "green!45!black"}
_ESCAPES = {character: f"\\{character}" for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}", "€": r"\texteuro{}",
}  # fmt: skip
_NOT_IN_T1 = "ĦħĸĿŀŉŦŧſ"


def _escaped(text: str) -> str:
    """Any character that pdfLaTeX cannot set is given by its code point."""

    def one(character: str) -> str:
        known = ord(character) < 0x180 and character not in _NOT_IN_T1
        if not (known and unicodedata.category(character)[0] != "C") and character not in _ESCAPES:
            return f"[U+{ord(character):04X}]"
        return _ESCAPES.get(character, character)

    return "".join(map(one, plain_form(text)))


def _picture(picture: Drawing) -> Iterator[str]:
    # The scale goes into the numbers, as TeX has no length beyond 16,383 points.
    scale = min(1.0, _PAGE[0] / picture.width, _PAGE[1] / picture.height)

    def at(x: float, y: float) -> str:
        return f"({x * scale:.1f},{y * scale:.1f})"

    yield r"\noindent\begin{tikzpicture}[x=1pt,y=-1pt,inner sep=1pt]"
    for arc in picture.arcs:
        style = f"{_COLOURS[arc.colour]},line width={arc.weight * scale:.2f}pt"
        corners = (
            at(arc.left, arc.foot),
            at(arc.left, arc.top),
            at(arc.right, arc.top),
            at(arc.right, arc.foot),
        )
        yield rf"\draw[{style},rounded corners={CORNER * scale:.1f}pt] {' -- '.join(corners)};"
    for label in picture.labels:
        style = f"anchor=base{' west' * (not label.centred)},text={_COLOURS[label.colour]}"
        style += f",scale={max(label.size * scale / 10, 0.01):.2f}" + ",fill=white" * label.backed
        yield rf"\node[{style}] at {at(label.x, label.y)} {{\sffamily {_escaped(label.text)}}};"
    yield "\\end{tikzpicture}\\par\\bigskip\n"


def write(documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool) -> None:
    out.write(_PREAMBLE)
    for analysed in chain.from_iterable(documents):
        out.writelines(f"{line}\n" for line in _picture(drawing(analysed, confirmed_only)))
    out.write("\\end{document}\n")

"""Diagrams as a LaTeX document, each a `tikzpicture` that can be pasted into a paper."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TextIO

from workbench.formats.diagrams import display_list
from workbench.formats.diagrams.display_list import CORNER, Drawing, Point
from workbench.formats.diagrams.drawing import drawings
from workbench.formats.diagrams.options import DEFAULT, PictureOptions
from workbench.model.corpus import AnalysedDocument, AnalysedSentence

_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[landscape,margin=15mm]{geometry}
\usepackage{tikz}
\begin{document}
\null
"""
_PAGE = 700, 480
"""The room on a page, in points. A larger diagram is scaled down."""
_COLOURS = {
    display_list.INK: "black",
    display_list.QUIET: "black!60",
    display_list.DECIDED: "green!45!black",
    display_list.PAPER: "white",
    display_list.FIRST: "blue!80!black",
    display_list.SECOND: "orange!70!black",
    display_list.MARKER: "yellow!30",
}
_ANCHORS = {0: "base west", 0.5: "base", 1: "base east"}
_ESCAPES = {character: f"\\{character}" for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}", "€": r"\texteuro{}",
    "‹": r"\guilsinglleft{}", "›": r"\guilsinglright{}", "…": r"\dots{}",
    "“": "``", "”": "''", "‘": "`{}", "’": "'{}", "–": r"\textendash{}", "—": r"\textemdash{}",
}  # fmt: skip
_LIGATURE = re.compile("(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)")
_TRANSLATION = str.maketrans(_ESCAPES)
_NOT_IN_T1 = "ĦħĸĿŀŉŦŧſ"


def _settable(text: str) -> str:
    """Any character that pdfLaTeX cannot set is given by its code point."""

    def one(character: str) -> str:
        known = ord(character) < 0x180 and character not in _NOT_IN_T1
        if character in _ESCAPES or (known and unicodedata.category(character)[0] != "C"):
            return character
        return f"[U+{ord(character):04X}]"

    return "".join(map(one, unicodedata.normalize("NFC", " ".join(text.split()))))


def _respelled(analysed: AnalysedSentence) -> AnalysedSentence:
    """Code points take more room than their characters, so the layout must know of them."""
    tokens = tuple(replace(k, text=_settable(k.text)) for k in analysed.sentence.tokens)
    return replace(analysed, sentence=replace(analysed.sentence, tokens=tokens))


def _escaped(text: str) -> str:
    """TeX would set `--` as a dash, and `''` as a quotation mark."""
    return "{}".join(part.translate(_TRANSLATION) for part in _LIGATURE.split(_settable(text)))


def _picture(picture: Drawing) -> Iterator[str]:
    # The scale goes into the numbers, as TeX has no length beyond 16,383 points.
    scale = min(1.0, _PAGE[0] / picture.width, _PAGE[1] / picture.height)

    def at(*points: Point) -> str:
        return " -- ".join(f"({x * scale:.1f},{y * scale:.1f})" for x, y in points)

    yield r"\noindent\begin{tikzpicture}[x=1pt,y=-1pt,inner sep=1pt]"
    for stroke in picture.strokes:
        pen, colour = stroke.pen, _COLOURS[stroke.pen.colour]
        style = f"{colour},line width={pen.weight * scale:.2f}pt{',dashed' * pen.dashed}"
        yield rf"\draw[{style},rounded corners={CORNER * scale:.1f}pt] {at(*stroke.points)};"
        if stroke.arrow:
            yield rf"\fill[{colour}] {at(*stroke.arrowhead)} -- cycle;"
    for label in picture.labels:
        style = f"anchor={_ANCHORS[label.anchor]},text={_COLOURS[label.colour]}"
        style += f",scale={max(label.size * scale / 10, 0.01):.2f}"
        style += f",fill={_COLOURS[label.backing]}" if label.backing else ""
        yield rf"\node[{style}] at {at((label.x, label.y))} {{\sffamily {_escaped(label.text)}}};"
    yield "\\end{tikzpicture}\\par\\bigskip\n"


def write(
    documents: Iterable[AnalysedDocument],
    out: TextIO,
    confirmed_only: bool,
    options: PictureOptions = DEFAULT,
) -> None:
    out.write(_PREAMBLE)
    for picture in drawings((map(_respelled, each) for each in documents), options, confirmed_only):
        out.writelines(f"{line}\n" for line in _picture(picture))
    out.write("\\end{document}\n")

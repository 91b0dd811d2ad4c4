"""Sentences that show themselves in a notebook as diagrams, and in IPython as text diagrams."""

from dataclasses import fields
from typing import Any

from workbench.model.corpus import AnalysedSentence

_MOST_SHOWN = 20


def _picture(sentences: list[AnalysedSentence], rest: str = "") -> str:
    from workbench.formats.diagrams.display_list import QUIET, Drawing, Label, text_width
    from workbench.formats.diagrams.drawing import drawing
    from workbench.formats.diagrams.svg import as_svg

    pictures = list(map(drawing, sentences))
    if rest:
        label = Label(rest, 10, 14, 9, QUIET, anchor=0)
        pictures.append(Drawing(text_width(rest, 9) + 20, 24, (), (label,)))
    return as_svg(pictures)


def _text(sentence: AnalysedSentence) -> str:
    from workbench.formats.diagrams.text_diagram import diagram

    return diagram(sentence, columns=100)


class NotebookSentence(AnalysedSentence):
    """An analysed sentence with IPython's rich display methods."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return _picture([self])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(_text(self))


def shown(sentence: AnalysedSentence) -> AnalysedSentence:
    return NotebookSentence(**{f.name: getattr(sentence, f.name) for f in fields(sentence)})


class NotebookSentences(list[AnalysedSentence]):
    """A list, of which the first few are drawn."""

    def _rest(self) -> str:
        return f"And {len(self) - _MOST_SHOWN:,} more." if len(self) > _MOST_SHOWN else ""

    def _repr_svg_(self) -> str | None:
        return _picture(self[:_MOST_SHOWN], self._rest()) if self else None

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("\n".join([*map(_text, self[:_MOST_SHOWN]), self._rest()]) or "[]")

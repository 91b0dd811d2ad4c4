"""The running text of a tree of elements, with a blank line after each block."""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass

from lxml import etree

_SPACES = re.compile(r"[ \t\r\n\f]+")
_AROUND_BREAK = re.compile(r" ?\n ?")
_JOIN = re.compile(r" ?\0 ?")

JOIN = "\0"
"""As a mark: the word goes on, whatever space the source has there."""


@dataclass(frozen=True, slots=True)
class MarkupRules:
    """What elements mean, by their names without a namespace."""

    blocks: Container[str]
    skipped: Callable[[str, etree._Element], bool]
    marks: Mapping[str, str | Callable[[etree._Element], str]]
    """Elements that stand for a character, such as a line break."""
    asides: Container[str] = ()
    """Notes, which are put after the text that they would interrupt."""
    verbatim: Container[str] = ()
    """Where line breaks count."""
    text_in: Container[str] | None = None
    """The only elements whose text counts, if not all."""


def name_of(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _pieces(
    element: etree._Element, layout: MarkupRules, asides: list[etree._Element], verbatim: bool
) -> Iterator[str | None]:
    """Stretches of text, and None where a block starts or ends."""
    name = name_of(element)
    verbatim |= name in layout.verbatim
    counts = layout.text_in is None or name in layout.text_in

    def spaced(text: str | None) -> str:
        return "" if not text or not counts else text if verbatim else _SPACES.sub(" ", text)

    mark = layout.marks.get(name, "")
    yield None if name in layout.blocks else mark if isinstance(mark, str) else mark(element)
    yield spaced(element.text)
    for child in element:
        if name_of(child) in layout.asides:
            asides.append(child)
        elif name_of(child) and not layout.skipped(name_of(child), child):
            yield from _pieces(child, layout, asides, verbatim)
        yield spaced(child.tail)
    if name in layout.blocks:
        yield None


def _blocks(root: etree._Element, layout: MarkupRules) -> Iterator[str]:
    asides: list[etree._Element] = []
    block: list[str] = []
    for piece in (*_pieces(root, layout, asides, False), None):
        if piece is not None:
            block.append(piece)
        elif block:
            text = _JOIN.sub("", re.sub("  +", " ", "".join(block)))
            yield _AROUND_BREAK.sub("\n", text).strip()
            block.clear()
    for aside in asides:
        yield from _blocks(aside, layout)


def text_of(root: etree._Element, layout: MarkupRules) -> str:
    return "".join(f"{block}\n\n" for block in _blocks(root, layout) if block)[:-1]

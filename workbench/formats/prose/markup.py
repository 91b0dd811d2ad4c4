"""The running text of a tree of elements, with a blank line after each block."""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass

from lxml import etree

from workbench.formats.prose.note_marks import LOWER, RAISE, without_note_marks
from workbench.formats.xml_files import name_of

_SPACES = re.compile(r"[ \t\r\n\f]+")
_AROUND_BREAK = re.compile(r" ?\n ?")
_JOIN = re.compile(r"(?:¬|([-\xad]?)) ?\0[ \0]*")

JOIN = "\0"
"""As a mark: the word goes on after a line's end, whatever space the source has there."""
GLUE = "\1"
"""Likewise between tokens."""

Test = Callable[[str, etree._Element], bool]
"""Takes an element's name without its namespace, and the element."""


def _never(name: str, element: etree._Element) -> bool:
    return False


@dataclass(frozen=True, slots=True)
class MarkupRules:
    """What elements mean, by their names without a namespace."""

    blocks: Container[str]
    skipped: Test
    marks: Mapping[str, str | Callable[[etree._Element], str]]
    """Elements that stand for a character, such as a line break, even if they are skipped."""
    aside: Test = _never
    """Notes, which are put after the text that they would interrupt."""
    raised: Test = _never
    verbatim: Container[str] = ()
    """Where line breaks count."""
    has_text: Callable[[str], bool] = lambda name: True
    """Whether the text directly in such an element counts."""
    inline: Test = _never
    """Those of `blocks` that a sentence runs through, such as a line of verse."""


def _pieces(
    element: etree._Element, rules: MarkupRules, asides: list[etree._Element], verbatim: bool
) -> Iterator[str | etree._Element]:
    """Stretches of text. Where a block starts or ends, the element that the next text is in."""
    name = name_of(element)
    verbatim |= name in rules.verbatim
    counts = rules.has_text(name)

    def spaced(text: str | None) -> str:
        return "" if not text or not counts else text if verbatim else _SPACES.sub(" ", text)

    yield spaced(element.text)
    for child in element:
        kind = name_of(child)
        mark = rules.marks.get(kind, "")
        yield mark if isinstance(mark, str) else mark(child)
        if not kind or rules.skipped(kind, child):
            pass
        elif rules.aside(kind, child):
            asides.append(child)
        else:
            raised = (RAISE, LOWER) if rules.raised(kind, child) else ("", "")
            is_block = kind in rules.blocks and not rules.inline(kind, child)
            before, after = (child, element) if is_block else raised
            yield before
            yield from _pieces(child, rules, asides, verbatim)
            yield after
        yield spaced(child.tail)


def blocks_of(root: etree._Element, rules: MarkupRules) -> Iterator[tuple[str, etree._Element]]:
    """Each block's text and element. A hyphen before a `JOIN` is left at the end of a line."""
    asides: list[etree._Element] = []
    block, holder = [], root
    for piece in (*_pieces(root, rules, asides, False), root):
        if isinstance(piece, str):
            block.append(piece)
            continue
        text = re.sub("  +", " ", without_note_marks("".join(block)))
        text = _JOIN.sub(lambda found: f"{found[1]}\n" if found[1] else "", text)
        text = re.sub(f" ?{GLUE}[ {GLUE}]*", "", text)
        if text := _AROUND_BREAK.sub("\n", text).strip():
            yield text, holder
        block, holder = [], piece
    for aside in asides:
        yield from blocks_of(aside, rules)


def text_of(root: etree._Element, rules: MarkupRules) -> str:
    return "".join(f"{block}\n\n" for block, _ in blocks_of(root, rules))[:-1]


def text_before(element: etree._Element) -> str:
    """The text between an element and the tag before it."""
    previous = element.getprevious()
    return (element.getparent().text if previous is None else previous.tail) or ""


def words_of(element: etree._Element) -> str:
    return "".join(element.itertext()).strip()


def is_clinging_number(element: etree._Element) -> bool:
    """A link that is so is a footnote mark, which a style sheet would raise."""
    clings = text_before(element)[-1:].strip() not in ("", "(", "[", "§", "-", "–")
    return clings and words_of(element).isdecimal()

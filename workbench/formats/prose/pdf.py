"""PDF with a text layer: paragraphs found by their spacing, without running heads and folios."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

import pypdfium2
import regex

from workbench.formats.limits import check_size
from workbench.formats.prose.plain_text import from_text
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

_BROKEN = "\ufffe"
"""PDFium gives this for a hyphen at the end of a line, and no line break after it."""
_LINE = re.compile(rf"[^\r\n{_BROKEN}]+{_BROKEN}?")
_HYPHENATED = regex.compile(rf"(?<!\p{{L}})(\p{{L}}++)[{_BROKEN}\xad-]\n(\p{{L}}+)")
_CLOSED_COMPOUNDS = ("any", "every", "in", "no", "some", "there", "through", "to", "up", "where")
"""They start one-word compounds that WordNet lacks: `something`, `therein`."""


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    bottom: float
    height: float


def _lines(page: pypdfium2.PdfPage) -> list[_Line]:
    layer = page.get_textpage()
    text, lines = layer.get_text_range(errors="replace"), []
    units = at = 0
    for found in _LINE.finditer(text):
        if words := found[0].strip():
            middle = (found.start() + found.end()) // 2
            middle = max(middle - (text[middle] == " "), found.start())
            units += len(text[at:middle].encode("utf-16-le")) // 2
            at = middle
            index = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(layer, units)
            _, bottom, _, top = layer.get_charbox(max(index, 0), loose=True)
            lines.append(_Line(words.replace("\0", ""), bottom, top - bottom))
    return lines


def _without_furniture(pages: Sequence[list[_Line]]) -> Iterator[list[_Line]]:
    """A page's first or last line goes if it is a bare number, or recurs on many pages."""

    def shape(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.bottom / 4)

    edges = Counter(kind for page in pages for kind in set(map(shape, page[:1] + page[-1:])))

    def furniture(line: _Line) -> bool:
        recurs = edges[shape(line)] >= max(3, len(pages) / 3) and not line.text.endswith(".")
        return recurs or bool(re.fullmatch(r"(?i)[-–— ]*(page )?\d+( of \d+)?[-–— ]*", line.text))

    for page in pages:
        yield [k for at, k in enumerate(page) if 0 < at < len(page) - 1 or not furniture(k)]


def _paragraphs(lines: Sequence[_Line]) -> str:
    """A wider gap than usual, or another size of type, starts a paragraph."""
    drops = [(a.bottom - b.bottom) / max(b.height, 1) for a, b in pairwise(lines)]
    usual = min(median([drop for drop in drops if drop > 0.5] or [1.2]), 2.1)
    pieces = [lines[0].text]
    for (above, line), drop in zip(pairwise(lines), drops, strict=True):
        resized = (
            abs(above.height - line.height) > 0.15 * line.height and not line.text[:1].islower()
        )
        apart = (drop > 1.3 * usual or resized) and not above.text.endswith(_BROKEN)
        pieces += ["\n\n" if apart else "\n", line.text]
    return "".join(pieces) + "\n"


def _joined(text: str) -> str:
    """Words broken at line ends made whole. `well-known` keeps its hyphen."""
    if not _HYPHENATED.search(text):
        return text.replace(_BROKEN, "-")
    wordnet, own = load_wordnet(), set(regex.findall(r"[\p{L}-]+", text.lower()))

    def join(found: regex.Match[str]) -> str:
        left, right = found[1].lower(), found[2].lower()
        if left + right in own or (f"{left}-{right}" not in own and wordnet.look_up(left + right)):
            return found[1] + found[2]
        halves = left not in _CLOSED_COMPOUNDS and wordnet.look_up(left) and wordnet.look_up(right)
        compound = f"{left}-{right}" in own or (halves and min(len(left), len(right)) > 2)
        return found[1] + "-" * bool(compound or wordnet.look_up(f"{left}-{right}")) + found[2]

    return _HYPHENATED.sub(join, text).replace(_BROKEN, "-")


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise WorkbenchError(f"{name} needs a password. Save a copy without it.") from error
        raise
    pages, size = [], 0
    with document:
        for page in document:
            pages.append(_lines(page))
            page.close()
            check_size(size := size + sum(len(k.text) for k in pages[-1]), name, " when unpacked")
    lines = [line for page in _without_furniture(pages) for line in page]
    if not lines:
        raise WorkbenchError(f"{name} has no text layer, as a scan has none. Run OCR on it first.")
    yield from_text(name, _joined(_paragraphs(lines)), sentences)

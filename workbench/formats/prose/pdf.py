"""PDF with a text layer: paragraphs found by size of type and position, and joined across pages.

A footnote, caption or table that interrupts a paragraph comes after it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path
from statistics import median

import pypdfium2

from workbench.formats.limits import check_size
from workbench.formats.prose.hyphens import dehyphenated, is_word, words_in
from workbench.formats.prose.note_marks import RAISE, without_note_marks
from workbench.formats.prose.pdf_furniture import without_furniture
from workbench.formats.prose.pdf_lines import DROP_CAPITAL, PdfLine, lines_of
from workbench.formats.prose.plain_text import from_book
from workbench.formats.signatures import OUR_PDF
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

_Block = list[PdfLine]

_CAPTION = re.compile(
    r"(?i)(fig(ure|\.)|table|plate|listing|algorithm) ?[\dIVX]+[\d.]*([:.]|$| [A-Z])"
)
_FINISHED = re.compile(r"[.!?:][”’\"')\]]*$")
_INITIAL = re.compile(r"[“‘\"']?[A-Z]")
_BULLETS = tuple("•◦▪‣●■")
_FARTHEST = 2
"""In pages: a paragraph may go on past a page of figures."""
_MOST_BETWEEN = 16
"""Footnotes, captions and rows of tables."""


def _same_size(size: float, other: float) -> bool:
    return abs(size - other) < 0.06 * other


def _drop(above: PdfLine, line: PdfLine) -> float:
    return (above.y - line.y) / line.size


def _with_drop_capitals(page: list[PdfLine], own: set[str]) -> list[PdfLine]:
    """Each is put on the first of the lines that stand beside it."""
    lines = list(page)
    for capital in (line for line in page if _INITIAL.fullmatch(line.text)):
        beside = [
            line
            for line in lines
            if capital.size >= DROP_CAPITAL * line.size
            and 0 < line.left - capital.left < 1.5 * capital.size
            and -line.size / 2 < line.y - capital.y < 0.8 * capital.size
        ]
        if beside and capital in lines:
            first = max(beside, key=lambda line: line.y)
            joined = re.split(r"\W", capital.text[-1] + first.text)[0].lower()
            alone = capital.text[-1] in "AIO" and not is_word(joined, own)
            text = capital.text + " " * alone + first.text
            lines[lines.index(first)] = replace(first, text=text, left=capital.left)
            lines.remove(capital)
    return lines


def _by_columns(page: list[PdfLine]) -> list[PdfLine]:
    """Some programs set two columns line by line. A table's cells are shorter than such lines."""

    def side_by_side(left: PdfLine, right: PdfLine) -> bool:
        is_prose = min(len(left.text), len(right.text)) > 25
        return is_prose and left.is_level_with(right) and left.right < right.left

    pairs = [at for at, pair in enumerate(pairwise(page)) if side_by_side(*pair)]
    if len(pairs) < max(4, len(page) / 4):
        return page
    gutter = median(page[at + 1].left for at in pairs) - 2 * page[pairs[0]].size
    columns = sorted(page[pairs[0] :], key=lambda line: line.left > gutter)
    return page[: pairs[0]] + columns


def _with_side_notes_last(page: list[PdfLine], body: float) -> list[PdfLine]:
    """They are in small type in the margin, and so are read as footnotes are."""
    text = [line for line in page if _same_size(line.size, body) and len(line.text) > 30]
    if len(text) < 3:
        return page
    widest = max(line.right - line.left for line in text)
    wide = [line for line in page if abs(line.right - line.left) >= 0.4 * widest]
    left, right = min(line.left for line in wide), max(line.right for line in wide)

    def is_note(line: PdfLine) -> bool:
        in_margin = line.right < left or line.left > right
        return in_margin and line.size < 0.94 * body and any(map(str.isalpha, line.text))

    return sorted(page, key=is_note)


def _whole_lines(pieces: Iterable[PdfLine]) -> list[PdfLine]:
    lines: list[PdfLine] = []
    for piece in pieces:
        if lines and (last := lines[-1]).is_level_with(piece) and piece.left > last.left:
            longer = max(last, piece, key=lambda line: len(line.text))
            text = f"{last.text} {piece.text}"
            lines[-1] = replace(longer, text=text, left=last.left, right=piece.right)
        else:
            lines.append(piece)
    return lines


def _turns(above: PdfLine, line: PdfLine) -> bool:
    """Whether a new page or column starts."""
    return above.page != line.page or _drop(above, line) < -1


def _stops_short(line: PdfLine, others: Iterable[PdfLine]) -> bool:
    """Whether it leaves more room than the next word could need."""
    width = max(other.right - other.left for other in (line, *others))
    return line.right - line.left < min(0.75 * width, width - 8 * line.size)


def _starts_block(block: _Block, line: PdfLine, leading: float) -> bool:
    above, drop = block[-1], _drop(block[-1], line)
    goes_on = line.text[0].islower()
    if _turns(above, line) or (drop > 1.3 * leading and not (goes_on and drop < 2 * leading)):
        return True
    if not _same_size(line.size, above.size):
        return not goes_on or drop > 1.3 * leading
    starts_item = line.text.startswith((RAISE, *_BULLETS))
    return starts_item or (not goes_on and _stops_short(above, [*block[-2:], line]))


def _blocks(lines: Sequence[PdfLine], leading: float) -> list[_Block]:
    blocks = [[lines[0]]]
    for line in lines[1:]:
        if _starts_block(blocks[-1], line, leading):
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _is_finished(block: _Block) -> bool:
    return bool(_FINISHED.search(without_note_marks(block[-1].text).rstrip()))


def _continues(paragraph: _Block, block: _Block, adjacent: bool) -> bool:
    last, first = paragraph[-1], block[0]
    if first.page - last.page > _FARTHEST or not _same_size(first.size, last.size):
        return False
    is_text = len(block) > 1 or _is_finished(block)
    if first.text[0].islower():
        return adjacent or is_text
    is_full = not _stops_short(last, [*paragraph[-3:], *block[:2]]) and len(last.text) > 25
    is_flush = len(block) < 2 or first.left - block[1].left < first.size / 2
    is_new = first.text.startswith((RAISE, *_BULLETS)) or _CAPTION.match(first.text)
    return is_text and is_full and is_flush and not is_new


def _broken_off(paragraphs: list[_Block], block: _Block) -> _Block | None:
    """For a block that starts in mid-sentence: the last paragraph that a column's end cut short."""
    if not block[0].text[0].islower() or len(block[0].text) < 30:
        return None
    for paragraph in paragraphs[:-_MOST_BETWEEN:-1]:
        last = paragraph[-1]
        is_full = len(paragraph) > 1 and len(last.text) > 30 and not _stops_short(last, paragraph)
        is_as_wide = abs(last.right - last.left - block[0].right + block[0].left) < 4 * last.size
        if (
            is_full
            and is_as_wide
            and not _is_finished(paragraph)
            and _same_size(last.size, block[0].size)
        ):
            return paragraph
    return None


def _paragraphs(blocks: Iterable[_Block], body: float) -> list[_Block]:
    """A block that breaks off at the foot of a column waits for one that can continue it."""
    paragraphs: list[_Block] = []
    waiting: dict[bool, _Block] = {}  # One of the body, and one in smaller type.
    previous = None
    for block in blocks:
        in_body = block[0].size > 0.94 * body
        paragraph = waiting.get(in_body)
        if not paragraph or _stops_short(paragraph[-1], [*paragraph, *block]):
            is_next = paragraph is not None and paragraph[-1] is previous and len(paragraph) > 2
            paragraph = (None if is_next else _broken_off(paragraphs, block)) or paragraph
        adjacent = paragraph is not None and paragraph[-1] is previous
        previous = block[-1]
        if (
            paragraph
            and _turns(paragraph[-1], block[0])
            and (in_body or adjacent or block[0].text[0].islower())
            and _continues(paragraph, block, adjacent)
        ):
            paragraph += block
        else:
            paragraphs.append(block)
            is_text = (len(block) > 1 and len(block[0].text) > 30) or _is_finished(block)
            is_cut = paragraph and len(paragraph) > 1 and not _stops_short(paragraph[-1], paragraph)
            if _CAPTION.match(block[0].text) or (is_cut and not is_text):
                continue
            paragraph = block
        waiting[in_body] = paragraph
        if _is_finished(paragraph):
            del waiting[in_body]
    return paragraphs


def _text(pages: list[list[PdfLine]]) -> str:
    sizes: Counter[float] = Counter()
    for line in chain(*pages):
        sizes[line.size] += len(line.text)
    body = sizes.most_common(1)[0][0]
    usual = (line for line in chain(*pages) if _same_size(line.size, body))
    drops = [drop for pair in pairwise(usual) if 0.5 < (drop := _drop(*pair)) < 3]
    leading = min(median(drops or [1.2]), 2.4)
    own = words_in("\n".join(line.text for line in chain(*pages)))
    kept = (_with_drop_capitals(page, own) for page in without_furniture(pages, body, leading))
    ordered = (_with_side_notes_last(_by_columns(page), body) for page in kept)
    lines = _whole_lines(chain.from_iterable(ordered))
    paragraphs = _paragraphs(_blocks(lines, leading), body) if lines else []
    texts = (without_note_marks("\n".join(line.text for line in p)).strip() for p in paragraphs)
    return dehyphenated("\n\n".join(filter(None, texts))) + "\n"


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise WorkbenchError(f"{name} needs a password. Save a copy without it.") from error
        raise
    pages, size = [], 0
    with document:
        if document.get_metadata_value("Creator") == OUR_PDF:
            raise WorkbenchError(f"{name} holds our diagrams as PDF. Give their text or project.")
        for number, page in enumerate(document):
            pages.append(lines_of(page, number))
            page.close()
            check_size(size := size + sum(len(k.text) for k in pages[-1]), name, " when unpacked")
    if not size or not (text := _text(pages)).strip():
        raise WorkbenchError(f"{name} has no text layer, as a scan has none. Run OCR on it first.")
    yield from_book(name, text, sentences)

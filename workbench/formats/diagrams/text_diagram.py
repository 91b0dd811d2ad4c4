"""Link diagrams in plain characters."""

import shutil
import unicodedata
from collections.abc import Iterable
from itertools import chain
from typing import TextIO

from workbench.formats.diagrams.arc_layout import Span, lay_out
from workbench.formats.parse_sources import accepted_links, linkage_heading
from workbench.model.corpus import AnalysedDocument, AnalysedSentence

_WALL = "WALL"


def _cells(text: str) -> list[str]:
    """`text` by terminal column: a wide character takes two, and a combining mark none."""
    cells: list[str] = []
    for character in text:
        if cells and unicodedata.category(character) in ("Mn", "Me", "Cf"):
            cells[-1] += character
        else:
            wide = unicodedata.east_asian_width(character) in "WF"
            cells += [character if character.isprintable() else "?"] + [""] * wide
    return cells


def diagram(analysed: AnalysedSentence, columns: int | None = None) -> str:
    """Arcs over the words, in bands of at most `columns`.

    An unlinked word is in brackets, and a link that a person accepted is drawn with `=`.
    """
    analysis, parse = analysed.analysis, analysed.analysis.parse
    if parse is None:
        return f"{analysis.failure}\n{analysed.sentence.text}\n"
    linkage = parse.linkages[analysis.linkage]
    texts = enumerate(analysed.sentence.tokens, 1)
    words = [_WALL, *(f"[{t.text}]" if n in linkage.unlinked else t.text for n, t in texts)]
    lines = [words, ["", *analysis.tags], list(map(str, range(len(words))))]
    cells = [list(map(_cells, line)) for line in lines]
    widths = [max(len(line[n]) for line in cells) | 1 for n in range(len(words))]
    spans = [Span(link.left, link.right, len(link.label) + 3) for link in linkage.links]
    layout = lay_out(widths, [spans], gap=1)
    top = max((arc.level for arc in layout.tiers[0]), default=0)
    grid = [[" "] * int(layout.width) for _ in range(top + 1 + len(lines))]

    accepted = accepted_links(analysed)
    arcs = sorted(zip(linkage.links, layout.tiers[0], strict=True), key=lambda a: -a[1].level)
    for link, arc in arcs:
        start, end, row = int(arc.start), int(arc.end), top - arc.level
        stroke = "=" if link in accepted else "-"
        grid[row][start : end + 1] = f"+{link.label.center(end - start - 1, stroke)}+"
        for below in grid[row + 1 : top + 1]:
            below[start] = below[end] = "|"
    for drawn, line in zip(grid[top + 1 :], cells, strict=True):
        for centre, word in zip(layout.centres, line, strict=True):
            start = int(centre) - len(word) // 2
            drawn[start : start + len(word)] = word

    cuts = [0]
    for centre, width in zip(layout.centres, widths, strict=True):
        if columns and int(centre) + width // 2 >= cuts[-1] + columns:
            cuts.append(int(centre) - width // 2)
    bands = [
        "\n".join("".join(row[start:end]).rstrip() for row in grid).lstrip("\n")
        for start, end in zip(cuts, [*cuts[1:], None], strict=True)
    ]
    own = [f"Own link: {link.left},{link.right} {link.label}".strip() for link in parse.own_links]
    return "\n".join([linkage_heading(analysed), "\n\n".join(bands), *own]) + "\n"


def write(documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool) -> None:
    columns = shutil.get_terminal_size().columns if out.isatty() else None
    for analysed in chain.from_iterable(documents):
        print(diagram(analysed, columns), file=out)

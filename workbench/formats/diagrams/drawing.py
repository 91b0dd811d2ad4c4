"""A sentence's diagram as lines and labels in points, for any picture format to draw."""

import unicodedata
from dataclasses import dataclass, replace

from workbench.formats.diagrams.arc_layout import Span, lay_out
from workbench.formats.parse_sources import accepted_links, linkage_heading
from workbench.formats.sense_tags import WORDNET, SenseTag, sense_tags
from workbench.formats.xml_files import xml_safe
from workbench.model.corpus import AnalysedSentence

INK, QUIET, DECIDED = "#1c1e21", "#5f6670", "#1a7f37"
CORNER = 4.0

_MARGIN, _LEVEL, _LINE = 10.0, 15.0, 13.0
_WORD, _SMALL = 11.0, 8.0


@dataclass(frozen=True, slots=True)
class Label:
    """A piece of text in a drawing, with its position and style."""

    text: str
    x: float
    y: float
    """Of its baseline, from the top."""
    size: float
    colour: str = INK
    centred: bool = True
    backed: bool = False
    """Whether it hides the line behind it."""


@dataclass(frozen=True, slots=True)
class DrawnArc:
    """An arc in a drawing, with its position and stroke."""

    left: float
    right: float
    top: float
    foot: float
    colour: str
    weight: float


@dataclass(frozen=True, slots=True)
class Drawing:
    """A display list: one sentence's arcs and labels, in points."""

    width: float
    height: float
    arcs: tuple[DrawnArc, ...]
    labels: tuple[Label, ...]


def text_width(text: str, size: float) -> float:
    """Enough for a wide sans-serif font, since the reader's is not known."""

    def ems(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%#":
            return 1.0
        return 0.36 if character in "ijlt.,;:'!|I " else 0.74 if character.isupper() else 0.62

    return size * sum(map(ems, text))


def _sense(tag: SenseTag) -> str:
    numbers = ",".join(str(number or "own") for number in tag.numbers)
    return f"{tag.target.lemma}#{numbers}{'?' * (not tag.human)}"


def drawing(analysed: AnalysedSentence, confirmed_only: bool = False) -> Drawing:
    """A person's links are green and heavy. A sense that nobody confirmed ends in `?`."""
    analysis = analysed.analysis
    linkage = analysis.parse.linkages[analysis.linkage] if analysis.parse else None
    links, unlinked = (linkage.links, linkage.unlinked) if linkage else ((), ())
    own = analysis.parse.own_links if analysis.parse else ()
    links = (*links, *(replace(link, label=f"own {link.label}".strip()) for link in own))
    senses = {t.target.tokens[0]: t for t in sense_tags(analysed, confirmed_only) if t.keys}
    columns = [[("wall", _SMALL, QUIET)]]
    for n, (token, pos) in enumerate(zip(analysed.sentence.tokens, analysis.tags, strict=True), 1):
        word = xml_safe(" ".join(token.text.split()))
        columns.append([(f"[{word}]" if n in unlinked else word, _WORD, INK), (pos, _SMALL, QUIET)])
        if tag := senses.get(n):
            columns[-1].append((xml_safe(_sense(tag)), _SMALL, DECIDED if tag.human else QUIET))
    widths = [max(text_width(text, size) for text, size, _ in column) for column in columns]
    spans = [Span(k.left, k.right, text_width(k.label, _SMALL) + 4 * CORNER) for k in links]
    layout = lay_out(widths, [spans], gap=8, foot=3)

    made = [linkage_heading(analysed), f"WordNet {WORDNET}" * bool(senses), analysis.model]
    caption = xml_safe(", ".join(filter(None, [f"{analysed.document} {analysed.number}", *made])))
    foot = _MARGIN + _LINE + _LEVEL * max((arc.level for arc in layout.tiers[0]), default=0) + 6
    labels = [Label(caption, _MARGIN, _MARGIN + _SMALL - 2, _SMALL - 1, QUIET, centred=False)]
    arcs, accepted = [], accepted_links(analysed)
    for link, placed in zip(links, layout.tiers[0], strict=True):
        left, right, top = (
            _MARGIN + placed.start,
            _MARGIN + placed.end,
            foot - _LEVEL * placed.level,
        )
        colour, weight = (
            (DECIDED, 1.6) if link in accepted or link.label.startswith("own") else (QUIET, 0.7)
        )
        arcs.append(DrawnArc(left, right, top, foot, colour, weight))
        labels.append(Label(link.label, (left + right) / 2, top + 3, _SMALL, INK, backed=True))
    for centre, column in zip(layout.centres, columns, strict=True):
        for line, (text, size, colour) in enumerate(column, 1):
            labels.append(Label(text, _MARGIN + centre, foot + line * _LINE - 1, size, colour))
    width = max(layout.width, text_width(caption, _SMALL - 1)) + 2 * _MARGIN
    height = foot + _LINE * max(map(len, columns)) + _MARGIN
    return Drawing(width, height, tuple(arcs), tuple(labels))

"""What a picture shows of a sentence's analysis, or of two analyses together."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, groupby

from workbench.formats.diagrams.display_list import (
    DECIDED,
    FIRST,
    MARKER,
    QUIET,
    SECOND,
    Drawing,
    Label,
    Pen,
)
from workbench.formats.diagrams.options import DEFAULT, Drawn, PictureOptions
from workbench.formats.diagrams.typesetting import SMALL, WORD, Arc, typeset
from workbench.formats.parse_sources import accepted_links, linkage_heading
from workbench.formats.sense_tags import SenseTag, sense_tags
from workbench.formats.xml_files import xml_safe
from workbench.model.corpus import AnalysedDocument, AnalysedSentence
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import inventory_title
from workbench.model.trees import is_accepted

_SUGGESTED, _HUMAN = Pen(), Pen(DECIDED, 1.6)
_SIDES = Pen(FIRST, 1.5), Pen(SECOND, 1.5, dashed=True)


def _layers(analysed: AnalysedSentence, options: PictureOptions) -> Drawn:
    return options.layers or ("links" if analysed.analysis.parse else "tree")


def _links(analysed: AnalysedSentence) -> Iterator[Arc]:
    if parse := analysed.analysis.parse:
        accepted = accepted_links(analysed)
        for link in parse.linkages[analysed.analysis.linkage].links:
            yield Arc(link.left, link.right, link.label, _HUMAN if link in accepted else _SUGGESTED)
        for link in parse.own_links:
            yield Arc(link.left, link.right, f"own {link.label}".strip(), _HUMAN)


def _tree(analysed: AnalysedSentence) -> Iterator[Arc]:
    for token, arc in enumerate(analysed.analysis.tree or (), 1):
        left, right = sorted((token, arc.head or token))
        pen = _HUMAN if arc.source == "human" else _SUGGESTED
        yield Arc(left, right, xml_safe(arc.relation), pen, token)


def _tiers(analysed: AnalysedSentence, layers: Drawn) -> tuple[list[Arc], list[Arc]]:
    return [*_links(analysed)] * (layers != "tree"), [*_tree(analysed)] * (layers != "links")


def _sense(tag: SenseTag) -> Label:
    numbers = ",".join(tag.short_names)
    mark = "*" if tag.bulk else "" if tag.human else "?"
    text = xml_safe(f"{tag.target.lemma}#{numbers}{mark}")
    return Label(text, 0, 0, SMALL, QUIET if mark else DECIDED)


def _senses(
    analysed: AnalysedSentence, options: PictureOptions, confirmed_only: bool
) -> list[SenseTag]:
    return [t for t in sense_tags(analysed, confirmed_only) if t.keys] if options.senses else []


def _columns(
    analysed: AnalysedSentence, layers: Drawn, senses: Iterable[SenseTag]
) -> list[list[Label]]:
    analysis, linked = analysed.analysis, layers != "tree"
    parse = analysis.parse if linked else None
    unlinked = parse.linkages[analysis.linkage].unlinked if parse else ()
    columns = [[Label("wall", 0, 0, SMALL, QUIET)] * linked]
    for n, (token, pos) in enumerate(zip(analysed.sentence.tokens, analysis.tags, strict=True), 1):
        word = xml_safe(" ".join(token.text.split()))
        word = f"[{word}]" if n in unlinked else word
        columns.append([Label(word, 0, 0, WORD), Label(pos, 0, 0, SMALL, QUIET)])
    for tag in senses:
        columns[tag.target.tokens[0]].append(_sense(tag))
    return columns


def _status(analysed: AnalysedSentence, layers: Drawn) -> list[str]:
    analysis = analysed.analysis
    whole = is_accepted(analysis.tree, (signed.decision for signed in analysed.decisions))
    tree = analysis.failure or f"UD tree{' (accepted)' * whole}"
    return [linkage_heading(analysed)] * (layers != "tree") + [tree] * (layers != "links")


def _caption(analysed: AnalysedSentence, status: Sequence[str], senses: Sequence[SenseTag]) -> str:
    parts = [f"{analysed.document} {analysed.number}", *status]
    parts += [inventory_title(analysed.inventory_name) * bool(senses), analysed.analysis.model]
    parts += ["* confirmed in bulk" * any(tag.bulk for tag in senses)]
    return xml_safe(", ".join(filter(None, dict.fromkeys(parts))))


def drawing(
    analysed: AnalysedSentence, options: PictureOptions = DEFAULT, confirmed_only: bool = False
) -> Drawing:
    """A person's arcs are green and heavy. A sense that nobody confirmed ends in `?`."""
    layers, senses = _layers(analysed, options), _senses(analysed, options, confirmed_only)
    caption = _caption(analysed, _status(analysed, layers), senses) * options.caption
    columns = _columns(analysed, layers, senses)
    return typeset(columns, *_tiers(analysed, layers), options.width, caption)


def _overlay(first: Iterable[Arc], second: Iterable[Arc]) -> list[Arc]:
    one, other = ([arc._replace(pen=_SUGGESTED) for arc in arcs] for arcs in (first, second))
    arcs = [arc if arc in other else arc._replace(pen=_SIDES[0]) for arc in one]
    return arcs + [arc._replace(pen=_SIDES[1]) for arc in other if arc not in one]


def _names(first: AnalysedSentence, second: AnalysedSentence) -> tuple[str, str]:
    if bool(first.decisions) != bool(second.decisions):
        return ("Corrected", "Suggested") if first.decisions else ("Suggested", "Corrected")
    if first.analysis.linkage != second.analysis.linkage:
        return f"Linkage {first.analysis.linkage + 1}", f"Linkage {second.analysis.linkage + 1}"
    return "First parse", "Second parse"


def comparison(
    first: AnalysedSentence,
    second: AnalysedSentence,
    options: PictureOptions = DEFAULT,
    names: tuple[str, str] | None = None,
    marked: Collection[int] = (),
    confirmed_only: bool = False,
) -> Drawing:
    """Two analyses of one sentence. Shared arcs are grey, and each side has a pen for its own.

    Where their tags or senses differ, both are given. The `marked` words are highlighted.
    """
    if first.sentence.forms != second.sentence.forms:
        raise WorkbenchError("Only two parses of the same words can be drawn together.")
    layers = _layers(first, options)
    senses = [_senses(side, options, confirmed_only) for side in (first, second)]
    columns = _columns(first, layers, senses[0])
    for n, theirs in enumerate(_columns(second, layers, senses[1])[1:], 1):
        word, *ours = columns[n]
        if word != theirs[0]:  # Only one side leaves it unlinked.
            alone = len(theirs[0].text) > len(word.text)
            word = (theirs[0] if alone else word)._replace(colour=_SIDES[alone].colour)
        texts = [{label.text for label in side} for side in (ours, theirs[1:])]
        columns[n] = [word._replace(backing=MARKER * (n in marked))]
        columns[n] += [k if k.text in texts[1] else k._replace(colour=FIRST) for k in ours]
        columns[n] += [k._replace(colour=SECOND) for k in theirs[1:] if k.text not in texts[0]]
    links, tree = map(_overlay, _tiers(first, layers), _tiers(second, layers))
    key = list(
        zip(map(xml_safe, names or options.names or _names(first, second)), _SIDES, strict=True)
    )
    caption = _caption(first, [], senses[0]) * options.caption
    return typeset(columns, links, tree, options.width, caption, key)


def drawings(
    documents: Iterable[AnalysedDocument], options: PictureOptions, confirmed_only: bool
) -> Iterator[Drawing]:
    sentences = chain.from_iterable(documents)
    if not options.compare:
        yield from (drawing(analysed, options, confirmed_only) for analysed in sentences)
        return
    for _, parses in groupby(sentences, lambda analysed: (analysed.number, analysed.sentence.text)):
        first, *others = parses
        for other in others:
            yield comparison(first, other, options, confirmed_only=confirmed_only)
        if not others:
            yield drawing(first, options, confirmed_only)

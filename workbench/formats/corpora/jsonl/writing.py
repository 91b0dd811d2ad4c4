"""Writing JSON Lines, with every suggestion and decision."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, TextIO

import msgspec

from workbench.formats.corpora.decision_objects import decision_object
from workbench.formats.parse_sources import accepted_links, parse_status
from workbench.formats.sense_tags import HUMAN, SenseTag, sense_tags
from workbench.model.analysis import Dependency
from workbench.model.corpus import AnalysedDocument, AnalysedSentence
from workbench.model.linkage import Parse
from workbench.model.trees import is_settled

Fields = dict[str, Any]


def _parse(analysed: AnalysedSentence, parse: Parse) -> Fields:
    linkage = parse.linkages[analysed.analysis.linkage]
    tallies = {tally.link: tally for tally in parse.links}
    accepted = accepted_links(analysed)
    links = [
        {
            "left": link.left,
            "right": link.right,
            "label": link.label,
            "share": round(tallies[link].share, 6),
            "p": round(tallies[link].p, 6),
            "source": HUMAN if link in accepted else "parser",
        }
        for link in linkage.links
    ]
    found = {
        "linkages": parse.count,
        "exact": parse.exact,
        "unlinked": linkage.unlinked,
        "links": links,
        "rank": analysed.analysis.linkage + 1,
        "cost": round(linkage.cost, 3),
        "status": parse_status(analysed),
    }
    extras = {"own_links": parse.own_links, "cuts": parse.cuts, "conflict": parse.conflict}
    return found | {name: value for name, value in extras.items() if value}


def _arc(arc: Dependency) -> Fields:
    found: Fields = {"head": arc.head, "relation": arc.relation, "source": arc.source}
    if arc.source == "human-head":
        found |= {"source": HUMAN, "relation_source": "model"}
    return found if arc.p is None else found | {"p": arc.p}


def _target(tag: SenseTag, confirmed_only: bool) -> Fields:
    target = tag.target
    senses = [] if confirmed_only else sorted(target.senses, key=lambda sense: -sense[1])
    found: Fields = {
        "tokens": target.tokens,
        "lemma": target.lemma,
        "pos": target.pos,
        "sense": tag.keys[0] if tag.keys else None,
        "source": tag.source,
        "senses": [{"key": key, "p": round(p, 6)} for key, p in senses],
        "context": [
            {"relation": r.name, "token": r.token, "lemma": r.lemma} for r in target.context
        ],
    }
    if not confirmed_only:
        found["no_fit"] = round(target.no_fit, 6)
    if target.id:
        found["id"] = target.id
    if tag.human:
        found |= {"verdict": tag.verdict, "keys": tag.keys, "annotator": tag.annotator}
        found["bulk"] = tag.bulk
    if tag.gloss:
        found["gloss"] = tag.gloss
    return found


def sentence_object(analysed: AnalysedSentence, confirmed_only: bool = False) -> Fields:
    """One line of the file, as `docs/jsonl.schema.json` defines it."""
    sentence, analysis = analysed.sentence, analysed.analysis
    tokens = [
        {"text": token.text, "start": token.start, "end": token.end, "lemma": lemma, "pos": pos}
        for token, lemma, pos in zip(sentence.tokens, analysis.lemmas, analysis.tags, strict=True)
    ]
    for name, values in (("xpos", analysis.xpos), ("feats", analysis.feats)):
        for token, value in zip(tokens, values or (), strict=False):
            token[name] = value
    found: Fields = {"document": analysed.document, "text": sentence.text, "start": sentence.start}
    found["tokens"] = tokens
    if analysis.parse:
        found |= _parse(analysed, analysis.parse)
    if analysis.targets is not None:
        found["targets"] = [
            _target(t, confirmed_only) for t in sense_tags(analysed, confirmed_only)
        ]
        found["wordnet"] = analysed.inventory_name
    extras = {
        "id": sentence.id,
        "document_metadata": dict(analysed.document_metadata),
        "metadata": dict(sentence.metadata),
        "tree": list(map(_arc, analysis.tree or ())),
        "tree_status": analysis.tree and ("accepted" if is_settled(analysis.tree) else "suggested"),
        "phrases": analysis.phrases,
        "model": analysis.model,
        "failure": analysis.failure,
        "decisions": list(map(decision_object, analysed.decisions)),
        "own_senses": analysed.own_senses,
    }
    return found | {name: value for name, value in extras.items() if value}


def write(documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool) -> None:
    for analysed in chain.from_iterable(documents):
        line = msgspec.json.encode(sentence_object(analysed, confirmed_only)).decode()
        for separator in "\x85\u2028\u2029":  # Legal in JSON, but many readers split lines there.
            line = line.replace(separator, f"\\u{ord(separator):04x}")
        out.write(line + "\n")

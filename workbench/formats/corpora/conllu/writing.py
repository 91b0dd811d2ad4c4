"""Writing CoNLL-U, with all that an imported file had and that still holds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TextIO

from workbench.formats.corpora.conllu import fields, record
from workbench.formats.corpora.conllu.cells import COLUMN_CELLS, Row
from workbench.formats.corpora.conllu.fields import as_read, escaped, one_line
from workbench.formats.corpora.conllu.metadata import current_comments
from workbench.formats.corpora.conllu.multiword_tokens import multiword_tokens
from workbench.formats.parse_sources import accepted_links, parse_status
from workbench.formats.sense_tags import HUMAN, sense_tags
from workbench.model.analysis import Dependency
from workbench.model.corpus import AnalysedDocument, AnalysedSentence
from workbench.model.decisions import (
    FeatsDecision,
    LemmaDecision,
    NoteDecision,
    PosDecision,
    XposDecision,
    head_decisions,
)
from workbench.model.linkage import Link
from workbench.model.tags import UPOS
from workbench.model.text import Fields


def _kept(held: Fields, name: str) -> list[str]:
    return [value for key, value in held if key == name]


def _arc_misc(arc: Dependency) -> Row:
    found: Row = {} if arc.source == "model" else {"HeadSource": arc.source}
    if arc.source == "human-head":
        found = {"HeadSource": HUMAN, "DeprelSource": "model"}
    return found if arc.p is None else found | {"HeadP": f"{arc.p:.3f}"}


def _our_misc(analysed: AnalysedSentence, confirmed_only: bool) -> list[Row]:
    analysis = analysed.analysis
    misc: list[Row] = [{} for _ in range(len(analysed.sentence.tokens) + 1)]
    if parse := analysis.parse:
        singly = () if parse_status(analysed) == "accepted" else accepted_links(analysed)
        groups = {"Links": parse.linkages[analysis.linkage].links, "AcceptedLinks": singly}
        for name, group in (groups | {"OwnLinks": parse.own_links}).items():
            ends: dict[int, list[Link]] = {}
            for link in group:
                ends.setdefault(link.right, []).append(link)
            for right, links in ends.items():
                misc[right][name] = fields.links_value(links)
    for number, dependency in enumerate(analysis.tree or (), 1):
        misc[number] |= _arc_misc(dependency)
    for tag in filter(lambda tag: tag.label, sense_tags(analysed, confirmed_only)):
        target = tag.target
        found = {
            "Entry": escaped(f"{target.lemma}:{target.pos}"),
            "Sense": re.sub(r"[|=\s]", "_", ";".join(tag.keys)),
            "SenseVerdict": "" if tag.keys else tag.verdict,
            "SenseTokens": ",".join(map(str, target.tokens)) * (len(target.tokens) > 1),
            "SenseSource": tag.origin,
            "SenseP": tag.written_p,
            "SenseGloss": escaped(tag.gloss),
            "Annotator": escaped(tag.annotator),
        }
        misc[target.tokens[0]] |= {name: value for name, value in found.items() if value}
    for arc in misc[1:] if _own_tree(analysed) else ():
        arc["HeadSource"] = HUMAN
        arc.pop("HeadP", None)
    for decision in (signed.decision for signed in analysed.decisions):
        match decision:
            case PosDecision(token, _, True):
                misc[token]["PosSource"] = HUMAN
            case LemmaDecision(token):
                misc[token]["LemmaSource"] = HUMAN
            case XposDecision(token):
                misc[token]["XposSource"] = HUMAN
            case FeatsDecision(token):
                misc[token]["FeatsSource"] = HUMAN
            case NoteDecision(token, text):
                misc[token]["Note"] = escaped(text)
    return misc[1:]


def _own_tree(analysed: AnalysedSentence) -> list[tuple[str, str]]:
    """Each token's head and relation if a person gave them all, and else nothing."""
    own = sorted(head_decisions(s.decision for s in analysed.decisions), key=lambda d: d.token)
    arcs = [(str(d.head), d.relation) for d in own if d.relation]
    return arcs if len(arcs) == len(analysed.sentence.tokens) else []


def _arcs(analysed: AnalysedSentence) -> list[tuple[str, str]]:
    """Each token's head and relation. A person's whole tree is written as it is."""
    count, tree = len(analysed.sentence.tokens), analysed.analysis.tree
    if own := _own_tree(analysed):
        return own
    return [(str(arc.head), arc.relation) for arc in tree] if tree else [("_", "_")] * count


def _tag_columns(analysed: AnalysedSentence, number: int, read: Row) -> Row:
    analysis, was = analysed.analysis, read.get("upos", "_")
    row = {"upos": analysis.tags[number - 1]}
    if analysis.xpos and analysis.feats:
        row |= {"xpos": analysis.xpos[number - 1], "feats": analysis.feats[number - 1]}
    # A tag of another set is no decision, and stays in a project until a person tags the word.
    foreign = was not in (*UPOS, "_") and not analysed.sentence.given
    if foreign and all(decision.token != number for decision in analysed.decided(PosDecision)):
        row["upos"] = was
    return row


def _rows(analysed: AnalysedSentence, same_tree: bool) -> Iterator[Row]:
    """With the imported MISC alone. An imported column stays while what it rests on stays."""
    analysis, enhanced = analysed.analysis, fields.ENHANCED in analysed.corpus_fields
    words = zip(analysed.sentence.tokens, analysis.lemmas, _arcs(analysed), strict=True)
    for number, (token, lemma, (head, relation)) in enumerate(words, 1):
        read = as_read(token)
        row = dict.fromkeys(fields.COLUMNS, "_") | _tag_columns(analysed, number, read)
        form = read["form"] if read.get("form") == token.text else one_line(token.text)
        lemma = lemma if read.get("lemma") == lemma else one_line(lemma)
        yield row | {
            "id": str(number),
            "form": form or "_",
            "lemma": lemma or "_",
            "head": head,
            "deprel": relation,
            "deps": read["deps"] if same_tree else f"{head}:{relation}" if enhanced else "_",
            "misc": read.get("misc", "_"),
        }


def _misc_column(imported: str, ours: Row, glued: bool) -> str:
    items = [item for item in imported.split("|") if item != "_"]
    names = [item.partition("=")[0] for item in items]
    if len(names) > 1 and names[-1] == "SpaceAfter" and names[-2] in fields.OUR_MISC:
        items.pop()  # It followed our attributes, and will again.
    kept = [
        i
        for i in items
        if i.partition("=")[0] not in fields.OUR_MISC or (glued and i == "SpaceAfter=No")
    ]
    kept += [f"{name}={value}" for name, value in ours.items()]
    return "|".join(kept + ["SpaceAfter=No"] * (glued and "SpaceAfter=No" not in kept)) or "_"


def _body(analysed: AnalysedSentence, misc: list[Row]) -> tuple[list[str], str]:
    """The lines of the words, and the text that they spell."""
    sentence, tokens = analysed.sentence, analysed.sentence.tokens
    imported = [(r.get("id"), r.get("head"), r.get("deprel")) for r in map(as_read, tokens)]
    same_tree = imported == [(str(n), *arc) for n, arc in enumerate(_arcs(analysed), 1)]
    same_tree &= fields.ENHANCED in analysed.corpus_fields and as_read(tokens[0]).get("deps") != "_"
    multiwords, inside = multiword_tokens(tokens, analysed.analysis.tags), 0
    lines, text = [], ""

    def glued(number: int) -> bool:
        if number == len(tokens):  # Only the file can say whether a space followed the sentence.
            return "SpaceAfter=No" in as_read(tokens[-1]).get("misc", "").split("|")
        return tokens[number - 1].end == tokens[number].start

    for number, row in enumerate(_rows(analysed, same_tree), 1):
        before = _kept(tokens[number - 1].fields, fields.BEFORE)
        lines += [line for line in before if same_tree and "." in line.partition("\t")[0]]
        if number in multiwords:
            inside, (*columns, own) = multiwords[number]
            closed = glued(inside) or (inside == len(tokens) and "SpaceAfter=No" in own)
            lines.append("\t".join([*columns, _misc_column(own, {}, closed)]))
            text += columns[1] + " " * (not closed)
        closed = number > inside and glued(number)
        row["misc"] = _misc_column(row["misc"], misc[number - 1], closed)
        lines.append("\t".join(row.values()))
        text += (row["form"] + " " * (not closed)) * (number > inside)
    return lines + _kept(sentence.fields, fields.AFTER) * same_tree, text.rstrip(" ")


def _comments(analysed: AnalysedSentence, wanted: Row, ours: Row) -> list[str]:
    """The imported comments in their order, with `wanted` in place of or before their like."""
    sentence = analysed.sentence
    lines = _kept(sentence.fields, fields.COMMENT)
    if _kept(sentence.fields, fields.TEXT) == [sentence.text]:
        wanted = {
            k: v
            for k, v in wanted.items()
            if k != "text" or k not in map(fields.comment_key, lines)
        }
    written = {key: f"# {key} = {value}" for key, value in wanted.items()}
    kept = [
        written.pop(key, line)
        for line in lines
        if (key := fields.comment_key(line)) not in fields.OUR_COMMENTS
    ]
    opening = [written.pop("newdoc id")] if "newdoc id" in written else []
    current = current_comments([*opening, *kept, *written.values()], analysed, "wordnet" in ours)
    return [*current, *(f"# {k} = {v}" for k, v in ours.items() if v)]


def _sentence(analysed: AnalysedSentence, wanted: Row, ours: Row, confirmed_only: bool) -> str:
    misc, parse = _our_misc(analysed, confirmed_only), analysed.analysis.parse
    # What is a person's in every word is said once, for the sentence.
    human = [
        c for c, cell in COLUMN_CELLS.items() if all(m.get(cell.source) == HUMAN for m in misc)
    ]
    if any("DeprelSource" in attributes for attributes in misc):
        human = [column for column in human if column != "head"]
    for attributes in misc:
        for column in human:
            del attributes[COLUMN_CELLS[column].source]
    lines, text = _body(analysed, misc)
    ours = ours | {"linkages": "~" * (not parse.exact) + str(parse.count) if parse else ""}
    ours |= {"parse": parse_status(analysed), "tree_status": "accepted" * ("head" in human)}
    ours |= {"human": " ".join(human)}
    ours |= record.comments(analysed, lines, ours["parse"], human)
    return "\n".join([*_comments(analysed, wanted | {"text": text}, ours), *lines, "\n"])


def write(documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool) -> None:
    used: Counter[str] = Counter()
    for document in documents:
        for place, analysed in enumerate(document):
            name, wanted, ours = one_line(analysed.document), {}, {}
            if not place:
                ours = {
                    "wordnet": analysed.inventory_name,
                    "model": one_line(analysed.analysis.model),
                }
                comments = map(fields.comment_key, _kept(analysed.sentence.fields, fields.COMMENT))
                wanted = {} if "newdoc" in comments else {"newdoc id": name}
            id_ = analysed.sentence.id or f"{name}-{analysed.number}".replace("/", "_")
            id_ = one_line(id_).replace(" ", "_")
            used[id_] += 1
            wanted["sent_id"] = id_ if used[id_] == 1 else f"{id_}.{used[id_]}"
            out.write(_sentence(analysed, wanted, ours, confirmed_only))

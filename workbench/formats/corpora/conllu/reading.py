"""Reading CoNLL-U. Lemmas, tags, tree and senses are decisions, unless marked as a model's."""

from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import cast, get_args
from urllib.parse import unquote

from conllu.exceptions import ParseException
from conllu.parser import parse_comment_line, parse_id_value, parse_sentences

from workbench.formats.corpora.conllu import fields
from workbench.formats.corpora.tokenised import Author, DocumentBuilder, author_of
from workbench.formats.files import decode
from workbench.formats.sense_tags import BULK, HUMAN
from workbench.model.corpus import Imported
from workbench.model.decisions import (
    Decision,
    HeadDecision,
    LemmaDecision,
    LinkageDecision,
    LinkDecision,
    NoParseDecision,
    NoteDecision,
    PosDecision,
    SenseDecision,
    Verdict,
)
from workbench.model.errors import WorkbenchError
from workbench.model.tags import UPOS
from workbench.model.text import SentenceMode

Row = dict[str, str]
_Tags = Iterator[tuple[Decision, Author]]


def _sense(number: int, row: Row, misc: Row) -> _Tags:
    verdict = misc.get("SenseVerdict") or ("senses" if misc.get("Sense") else None)
    if verdict in get_args(Verdict):
        tokens = tuple(int(n) for n in misc.get("SenseTokens", str(number)).split(","))
        keys = tuple(misc["Sense"].split(";")) if verdict == "senses" else ()
        lemma, _, pos = unquote(misc.get("Entry", "")).rpartition(":")
        lemma = lemma or row["lemma"].lower()
        pos = pos or (row["upos"] if row["upos"] in UPOS else "NOUN")
        source = misc.get("SenseSource", HUMAN)
        author = author_of({"source": source, "annotator": unquote(misc.get("Annotator", ""))})
        yield (
            SenseDecision(tokens, lemma, pos, cast(Verdict, verdict), keys, bulk=source == BULK),
            author,
        )


def _tags(number: int, row: Row, human: set[str]) -> _Tags:
    """`human` names the columns that are a person's throughout the sentence."""
    misc = fields.misc_of(row["misc"])

    def decided(column: str, attribute: str) -> bool:
        # Among given lemmas an empty one is meant: the second part of a broken word has none.
        given = row[column] != "_" or column == "lemma"
        return given and (column in human or misc.get(attribute) == HUMAN)

    if decided("lemma", "LemmaSource"):
        yield LemmaDecision(number, row["lemma"]), True
    if decided("upos", "PosSource") and row["upos"] in UPOS:
        yield PosDecision(number, row["upos"]), True
    if decided("head", "HeadSource"):
        yield HeadDecision(number, int(row["head"]), row["deprel"]), True
    for name in ("AcceptedLinks", "OwnLinks"):
        for link in fields.links_in(misc.get(name, ""), number):
            yield LinkDecision(link.left, link.right, link.label, True), True
    if note := misc.get("Note"):
        yield NoteDecision(number, unquote(note)), True
    yield from _sense(number, row, misc)


def _sentence_tags(rows: list[Row], metadata: dict[str, str | None]) -> _Tags:
    status = metadata.get("parse")
    ours = status in ("suggested", "accepted", "no-right-parse")
    human = set((metadata.get("human") or "").split()) if ours else {"lemma", "upos", "head"}
    human = {column for column in human if any(row.get(column, "_") != "_" for row in rows)}
    for number, row in enumerate(rows, 1):
        yield from _tags(number, row, human)
    if status == "no-right-parse":
        yield NoParseDecision(), True
    if status == "accepted":
        values = (fields.misc_of(row["misc"]).get("Links", "") for row in rows)
        links = (link for n, value in enumerate(values, 1) for link in fields.links_in(value, n))
        yield LinkageDecision(tuple(sorted(links)), True), True


def _read_sentence(
    lines: list[str], metadata: dict[str, str | None], document: DocumentBuilder
) -> None:
    rows: list[Row] = []
    words, kept = [], []
    between: list[str] = []
    inside, joined = 0, ""  # The last word of the latest multiword token, and that token's MISC.
    for line in (line for line in lines if not line.startswith("#")):
        columns = [column.strip(" ") or "_" for column in line.split("\t")]
        if len(columns) != len(fields.COLUMNS):
            raise ValueError(f"a line has {len(columns)} columns")
        row, number = dict(zip(fields.COLUMNS, columns, strict=True)), parse_id_value(columns[0])
        if isinstance(number, tuple):
            between.append("\t".join(columns))
            inside, joined = (number[2], row["misc"]) if number[1] == "-" else (inside, joined)
            continue
        if number != len(rows) + 1:
            raise ValueError(f"word {len(rows) + 1} has the number {number}")
        spacing = fields.misc_of(joined if number == inside else row["misc"]).get("SpaceAfter")
        words.append((row["form"], "" if number < inside or spacing == "No" else " "))
        kept.append(((fields.ROW, "\t".join(columns)), *((fields.BEFORE, k) for k in between)))
        rows.append(row)
        between = []
    if any(row["deps"] != "_" for row in rows):
        document.fields = (fields.ENHANCED,)
    own = [(fields.COMMENT, line) for line in lines if line.startswith("#")]
    own += [(fields.AFTER, line) for line in between]
    own.append((fields.TEXT, "".join(form + space for form, space in words).rstrip(" ")))
    document.add(
        words,
        metadata.get("sent_id") or "",
        tags=list(_sentence_tags(rows, metadata)),
        given=[(row["lemma"].strip("_"), row["upos"].strip("_")) for row in rows],
        token_fields=kept,
        fields=tuple(own),
    )


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    document = DocumentBuilder(name)
    comments: list[str] = []  # Those of a block with no words go with the next sentence.
    for block in parse_sentences(StringIO(decode(data, name), newline=None)):
        lines = [*comments, *filter(None, (line.strip(" ") for line in block.split("\n")))]
        comments = [line for line in lines if line.startswith("#")]
        if len(comments) == len(lines):
            continue
        metadata = dict(pair for line in comments for pair in parse_comment_line(line))
        comments = []
        if "newdoc id" in metadata or "newdoc" in metadata:
            if document.sentences:
                yield document.finish()
            document = DocumentBuilder(metadata.get("newdoc id") or name)
        try:
            _read_sentence(lines, metadata, document)
        except (ParseException, KeyError, ValueError) as error:
            raise WorkbenchError(
                f"{name} is not CoNLL-U at sentence {len(document.sentences) + 1} of "
                f"{document.name}: {error}. Each word needs its number, and ten columns with tabs."
            ) from error
    yield document.finish()

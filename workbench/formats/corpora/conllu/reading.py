"""Reading CoNLL-U. Lemmas, tags, tree and senses are decisions, unless marked as a model's."""

from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from urllib.parse import unquote

from conllu.exceptions import ParseException
from conllu.parser import parse_comment_line, parse_id_value, parse_sentences

from workbench.formats.corpora.conllu import cells, fields
from workbench.formats.corpora.conllu.cells import Row
from workbench.formats.corpora.conllu.record import DecisionRecord, ReconciledDecisions
from workbench.formats.corpora.tokenised import Author, DocumentBuilder, glossed
from workbench.formats.files import decode
from workbench.model.corpus import Imported
from workbench.model.decisions import Decision, SenseDecision
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

_STATUSES = ("suggested", "accepted", "no-right-parse")


def _tags(
    rows: list[Row], metadata: dict[str, str | None], document: DocumentBuilder
) -> tuple[list[tuple[Decision, Author]], ReconciledDecisions]:
    """The tags that are read from the lines, and what holds of the sentence's record."""
    status = metadata.get("parse") or ""
    has_record = bool(metadata.get("checksums")) and status in _STATUSES
    named = (metadata.get("human") or "").split() if status in _STATUSES else cells.COLUMN_CELLS
    filled = {column for row in rows for column in cells.COLUMN_CELLS if row[column] != "_"}
    if "xpos" in filled:  # Then it is meant that the words have no features.
        filled.add("feats")
    # With no record, XPOS and FEATS are taken to be by whoever gave every part of speech.
    human = filled.intersection([*named, *["xpos", "feats"] * ("upos" in named)])
    tags: list[tuple[Decision, Author]]
    if has_record:
        try:
            record = DecisionRecord(metadata, rows)
            found = record.reconciled(status, named)
        except ValueError as error:
            raise WorkbenchError(
                f"{document.name}, sentence {len(document.sentences) + 1}: its decisions cannot "
                f"be read: {error}. Mend it, or delete its comment checksums to read the "
                "columns alone."
            ) from error
        document.add_senses(record.own_senses)
        document.add_senses(found.glosses, overrule=True)
        tags = [(tag, True) for tag in found.edits]
        return tags + [(tag, False) for tag in found.suggested], found
    tags = list(cells.word_tags(rows, human))
    for tag in (tag for tag, _ in tags if isinstance(tag, SenseDecision)):
        if 0 < tag.tokens[0] <= len(rows):
            document.add_senses(
                glossed(tag, unquote(rows[tag.tokens[0] - 1].get("SenseGloss", "")))
            )
    tags += ((tag, True) for tag in cells.parse_decisions(rows, status))
    return tags, ReconciledDecisions()


def _read_sentence(
    lines: list[str], metadata: dict[str, str | None], document: DocumentBuilder
) -> ReconciledDecisions:
    rows: list[Row] = []
    words, kept = [], []
    between: list[str] = []
    inside, joined = 0, ""  # The last word of the latest multiword token, and that token's MISC.
    for line in (line for line in lines if not line.startswith("#")):
        columns = [column.strip(" ") or "_" for column in line.split("\t")]
        if len(columns) != len(fields.COLUMNS):
            raise ValueError(f"a line has {len(columns)} columns")
        row, number = cells.row_of(columns), parse_id_value(columns[0])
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
    comments = (line for line in lines if line.startswith("#"))
    own = [
        (fields.COMMENT, c) for c in comments if fields.comment_key(c) not in fields.RECORD_COMMENTS
    ]
    own += [(fields.AFTER, line) for line in between]
    own.append((fields.TEXT, "".join(form + space for form, space in words).rstrip(" ")))
    tags, found = _tags(rows, metadata, document)
    document.add(
        words,
        metadata.get("sent_id") or "",
        tags=tags,
        given=[(row["lemma"].strip("_"), row["upos"].strip("_")) for row in rows],
        token_fields=kept,
        fields=tuple(own),
        recorded=found.recorded,
    )
    return found


def _finished(document: DocumentBuilder, edited: dict[int, ReconciledDecisions]) -> Imported:
    """`edited` has the sentences that were changed since we wrote them, by their numbers."""
    if not edited:
        return document.finish()
    note = (
        f"{document.name} was edited after its export, in {len(edited):,} of its sentences, first "
        f"in sentence {min(edited)}. Edits taken as decisions: "
        f"{sum(len(found.edits) for found in edited.values()):,}. Earlier decisions that gave way: "
        f"{sum(found.dropped for found in edited.values()):,}."
    )
    return document.finish().with_notes(note)


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    document = DocumentBuilder(name)
    edited: dict[int, ReconciledDecisions] = {}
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
                yield _finished(document, edited)
            document, edited = DocumentBuilder(metadata.get("newdoc id") or name), {}
        try:
            found = _read_sentence(lines, metadata, document)
        except (ParseException, KeyError, ValueError) as error:
            raise WorkbenchError(
                f"{name} is not CoNLL-U at sentence {len(document.sentences) + 1} of "
                f"{document.name}: {error}. Each word needs its number, and ten columns with tabs."
            ) from error
        if found.edits or found.dropped:
            edited[len(document.sentences)] = found
    yield _finished(document, edited)

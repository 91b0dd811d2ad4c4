"""What the lines of a CoNLL-U sentence show of decisions, and checksums to notice edits by."""

from base64 import urlsafe_b64encode
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import repeat
from typing import cast, get_args
from urllib.parse import unquote

from workbench.formats.corpora.conllu import fields
from workbench.formats.corpora.tokenised import Author, author_of
from workbench.formats.sense_tags import BULK, HUMAN
from workbench.model.decisions import (
    Decision,
    FeatsDecision,
    HeadDecision,
    LemmaDecision,
    LinkageDecision,
    LinkDecision,
    NoParseDecision,
    NoteDecision,
    PosDecision,
    SenseDecision,
    Verdict,
    XposDecision,
)
from workbench.model.linkage import Link
from workbench.model.tags import UPOS
from workbench.model.text import REMEMBERED_WORDS

Row = dict[str, str]
"""A word's columns by their lower-case names, and its MISC attributes that are ours."""

WIDTH = 3
"""Characters in a checksum: one edit in 262,144 goes unnoticed."""
EMPTY = "." * WIDTH


def row_of(columns: Sequence[str]) -> Row:
    row = dict(zip(fields.COLUMNS, columns, strict=True))
    return row | {k: v for k, v in fields.misc_of(row["misc"]).items() if k in fields.OUR_MISC}


@lru_cache(REMEMBERED_WORDS)
def checksum(*values: str) -> str:
    if not any(values):
        return EMPTY
    digest = blake2b("\t".join(values).encode(), digest_size=WIDTH).digest()
    return urlsafe_b64encode(digest).decode()[:WIDTH]


def _lemma(number: int, row: Row) -> Decision:
    # Among given lemmas an empty one is meant: the second part of a broken word has none.
    return LemmaDecision(number, row["lemma"])


def _pos(number: int, row: Row) -> Decision | None:
    return PosDecision(number, row["upos"]) if row["upos"] in UPOS else None


def _xpos(number: int, row: Row) -> Decision:
    return XposDecision(number, row["xpos"])


def _feats(number: int, row: Row) -> Decision:
    return FeatsDecision(number, row["feats"])


def _head(number: int, row: Row) -> Decision | None:
    return HeadDecision(number, int(row["head"]), row["deprel"]) if row["head"] != "_" else None


def _sense(number: int, row: Row) -> Decision | None:
    verdict = row.get("SenseVerdict") or ("senses" if row.get("Sense") else None)
    if verdict not in get_args(Verdict):
        return None
    tokens = tuple(int(n) for n in row.get("SenseTokens", str(number)).split(","))
    keys = tuple(row["Sense"].split(";")) if verdict == "senses" and "Sense" in row else ()
    lemma, _, pos = unquote(row.get("Entry", "")).rpartition(":")
    lemma = lemma or row["lemma"].lower()
    pos = pos or (row["upos"] if row["upos"] in UPOS else "NOUN")
    bulk = row.get("SenseSource") == BULK
    return SenseDecision(tokens, lemma, pos, cast(Verdict, verdict), keys, bulk=bulk)


def _note(number: int, row: Row) -> Decision | None:
    return NoteDecision(number, unquote(row["Note"])) if row.get("Note") else None


@dataclass(frozen=True, slots=True)
class Cell:
    """The columns or attributes of a word that show one decision or suggestion."""

    subject: str
    """How the subjects of the decisions on it start, before the word's number."""
    names: tuple[str, ...]
    decision: Callable[[int, Row], Decision | None]
    source: str = ""
    """For a column, the attribute that marks it as a person's."""

    def marked(self, row: Row, human: Collection[str]) -> bool:
        """`human` names the columns that are a person's throughout the sentence."""
        return self.names[0] in human or row.get(self.source) == HUMAN

    def checksum(self, row: Row, human: Collection[str]) -> str:
        return checksum(*map(row.get, self.names, repeat("")), HUMAN * self.marked(row, human))

    def author(self, row: Row, human: Collection[str]) -> Author:
        if self is SENSE:
            annotator = unquote(row.get("Annotator", ""))
            return author_of({"source": row.get("SenseSource", HUMAN), "annotator": annotator})
        return not self.source or self.marked(row, human)


COLUMN_CELLS = {
    "lemma": Cell("lemma", ("lemma",), _lemma, "LemmaSource"),
    "upos": Cell("pos", ("upos",), _pos, "PosSource"),
    "xpos": Cell("xpos", ("xpos",), _xpos, "XposSource"),
    "feats": Cell("feats", ("feats",), _feats, "FeatsSource"),
    "head": Cell("head", ("head", "deprel"), _head, "HeadSource"),
}
SENSE = Cell(
    "sense", ("Sense", "SenseVerdict", "SenseTokens", "Entry", "SenseSource", "SenseGloss"), _sense
)
CELLS = (*COLUMN_CELLS.values(), SENSE, Cell("note", ("Note",), _note))
"""In the order of their checksums, which files hold: a new one must go last."""


def word_tags(rows: Sequence[Row], human: Collection[str]) -> Iterator[tuple[Decision, Author]]:
    """A person's tags, and a model's senses."""
    for number, row in enumerate(rows, 1):
        for cell in CELLS:
            author = cell.author(row, human)
            if (author or cell is SENSE) and (decision := cell.decision(number, row)):
                if isinstance(decision, HeadDecision) and "DeprelSource" in row:
                    decision = HeadDecision(number, decision.head)
                yield decision, author


def parse_decisions(rows: Sequence[Row], status: str) -> Iterator[Decision]:
    def links(name: str) -> list[Link]:
        found = (fields.links_in(row.get(name, ""), n) for n, row in enumerate(rows, 1))
        return sorted(link for group in found for link in group)

    for link in links("AcceptedLinks") + links("OwnLinks"):
        yield LinkDecision(link.left, link.right, link.label, True)
    if status == "no-right-parse":
        yield NoParseDecision()
    if status == "accepted":
        yield LinkageDecision(tuple(links("Links")), True)


def parse_checksum(rows: Sequence[Row], status: str) -> str:
    names = ("AcceptedLinks", "OwnLinks", *["Links"] * (status == "accepted"))
    return checksum(status, *(row.get(name, "") for row in rows for name in names))

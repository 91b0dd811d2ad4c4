"""The MISC attributes and comments that are ours, and how an imported file's own are kept."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from workbench.model.linkage import Link
from workbench.model.text import REMEMBERED_WORDS, Token

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")

ROW = "conllu row"
"""A token's field: its line as read."""
BEFORE = "conllu before"
"""A token's fields: the lines of a multiword token or of empty nodes that stood before its own."""
AFTER = "conllu after"
"""A sentence's fields: empty nodes after its last token."""
COMMENT = "conllu comment"
TEXT = "conllu text"
"""A sentence's field: its text when it was read, to tell whether it has been corrected since."""
ENHANCED = ("conllu graph", "enhanced")
"""A document's field, if it has DEPS. A valid file has them in every sentence or in none."""

OUR_MISC = (
    "Links", "AcceptedLinks", "OwnLinks", "Entry", "Sense", "SenseVerdict", "SenseTokens",
    "SenseSource", "SenseP", "SenseGloss", "Annotator", "Note", "HeadSource", "HeadP",
    "DeprelSource", "PosSource",
    "LemmaSource", "XposSource", "FeatsSource", "SpaceAfter",
)  # fmt: skip
RECORD_COMMENTS = ("decisions", "own_senses", "checksums")
OUR_COMMENTS = ("wordnet", "model", "linkages", "parse", "tree_status", "human", *RECORD_COMMENTS)


def as_read(token: Token) -> dict[str, str]:
    """The token's columns in the file that it came from, if any."""
    line = next((value for key, value in token.fields if key == ROW), None)
    return dict(zip(COLUMNS, line.split("\t"), strict=False)) if line else {}


def comment_key(line: str) -> str:
    return line.lstrip("# ").partition("=")[0].strip()


def misc_of(column: str) -> dict[str, str]:
    return dict(item.partition("=")[::2] for item in column.split("|") if item != "_")


@lru_cache(REMEMBERED_WORDS)
def one_line(text: str) -> str:
    """As the format demands: composed, with single spaces and no control character."""
    return unicodedata.normalize("NFC", " ".join(re.sub(r"[\0-\x1f\x7f]", " ", text).split()))


@lru_cache(REMEMBERED_WORDS)
def escaped(text: str) -> str:
    """Percent-encode what a MISC value cannot hold."""
    return re.sub(r"[%|= ]", lambda found: f"%{ord(found[0]):02X}", one_line(text))


def links_value(links: Iterable[Link]) -> str:
    return ",".join(f"{link.left}:{link.label}" for link in sorted(links))


def links_in(value: str, right: int) -> list[Link]:
    ends = (item.partition(":") for item in value.split(",") if item)
    return [Link(int(left), right, label) for left, _, label in ends]

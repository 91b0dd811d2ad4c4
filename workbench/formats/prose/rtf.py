"""Rich Text Format, as it prints with every tracked change accepted. Notes come last."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from striprtf.striprtf import PATTERN, rtf_to_text

from workbench.formats.files import decode
from workbench.formats.limits import DEEPEST_NESTING, too_deep
from workbench.formats.prose.note_marks import LOWER, RAISE, without_note_marks
from workbench.formats.prose.plain_text import from_book
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

_BREAKS = ("par", "cell", "nestcell", "row", "sect", "page")
_BREAK = r"\par\par "
_BINARY = re.compile(rb"\\\\|\\bin(\d{0,10})(?![a-z]) ?|[\da-fA-F]{64}[\da-fA-F\r\n]{200,}")
"""A picture's data, raw or in hexadecimal."""


@dataclass(frozen=True, slots=True)
class _Group:
    """The formatting in force, which lasts to the group's closing brace."""

    hidden: bool = False
    deleted: bool = False
    raised: bool = False
    in_note: bool = False
    is_label: bool = False
    """The bullet or number of a list's item."""

    def after(self, word: str, on: bool) -> "_Group":
        match word:
            case "listtext" | "pntext":
                return replace(self, is_label=True)
            case "v":
                return replace(self, hidden=on)
            case "deleted":
                return replace(self, deleted=on)
            case "super" | "nosupersub" | "sub":
                return replace(self, raised=on and word == "super")
            case "plain" | "footnote":
                return _Group(in_note=self.in_note or word == "footnote", is_label=self.is_label)
        return self


def _without_pictures(data: bytes) -> bytes:
    kept, at = [], 0
    while found := _BINARY.search(data, at):
        kept.append(
            data[at : found.end() if found[0] == b"\\\\" else found.start()]
            + b" " * (found[1] is not None)
        )
        at = found.end() + int(found[1] or 0)
    return b"".join([*kept, data[at:]])


def _printed(source: str, name: str) -> str:
    """The source as striprtf should see it: that keeps hidden text, and drops footnotes."""
    groups = [_Group()]
    body: list[str] = []
    notes: list[str] = []
    for token in PATTERN.finditer(source):
        word, argument, _, symbol, brace, _ = token.groups()
        before, code = groups[-1], token[0] + " " * bool(word and not token[0].endswith(" "))
        if brace == "{":
            groups.append(before)
        elif brace and len(groups) == 2:
            return "".join([*body, *notes, "}"])
        elif brace and len(groups) > 2:
            groups.pop()
        elif word:
            groups[-1] = before.after(word, argument != "0")
        if len(groups) > DEEPEST_NESTING:
            raise too_deep(name)
        group = groups[-1]
        out = notes if group.in_note else body
        if group.in_note and not before.in_note:
            if body[-1:] == ["\\*"]:  # It would have striprtf skip the group.
                body.pop()
            notes.append(_BREAK)
        elif brace:
            lowers, raises = before.raised > group.raised, group.raised > before.raised
            (notes if before.in_note else body).append(LOWER * lowers)
            out.append(code + RAISE * (raises and before.in_note == group.in_note))
        elif group.raised != before.raised:
            out.append(RAISE if group.raised else LOWER)
        elif not (group.hidden or group.deleted or group.is_label):
            out.append(_BREAK if word in _BREAKS or symbol in ("\n", "\r") else code)
    raise ValueError("it ends before its last brace")


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    if not data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        raise ValueError("it does not open as one")
    # striprtf would write out the address of each link.
    source = decode(_without_pictures(data), name)
    source = source.replace('HYPERLINK "', '"').replace("HYPERLINK \\", "\\")
    text = rtf_to_text(_printed(source, name), errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    paragraphs = (paragraph.strip() for paragraph in without_note_marks(text).split("\n\n"))
    yield from_book(name, "\n\n".join(filter(None, paragraphs)) + "\n", sentences)

"""Plain text, however it was saved."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from workbench.analysis.segmentation import segment
from workbench.formats.limits import check_words
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import Document, SentenceMode

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_CONTROL = 0.02
"""A stray control character is found in real texts. Random bytes hold about 9%."""


def decode(data: bytes, name: str) -> str:
    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # It complains of what we report better.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text or len(_CONTROL.findall(text)) > 1 + _MOST_CONTROL * len(text):
        raise WorkbenchError(
            f"{name} is a binary file, not text. Choose a text, or save it as UTF-8."
        )
    return text


def check_characters(text: str, name: str) -> None:
    if _SURROGATE.search(text):
        raise WorkbenchError(f"{name} holds bytes that are no characters. Give it as UTF-8.")


def from_text(name: str, text: str, sentences: SentenceMode = "auto") -> Imported:
    check_characters(text, name)
    check_words(text, name)
    found = segment(text, sentences)
    notes = () if found else (f"{name} is empty: it holds no words.",)
    return Imported(Document(name, text, found), notes=notes)


def read(data: bytes, path: Path, name: str, sentences: SentenceMode) -> Iterator[Imported]:
    yield from_text(name, decode(data, name), sentences)

"""Plain text, however it was saved."""

import re
from collections.abc import Iterator
from pathlib import Path

from workbench.analysis.segmentation import segment, sentences_in
from workbench.formats.files import decode
from workbench.formats.limits import check_words
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import Document, SentenceMode

_SURROGATE = re.compile("[\ud800-\udfff]")


def check_characters(text: str, name: str) -> None:
    if _SURROGATE.search(text):
        raise WorkbenchError(f"{name} holds bytes that are no characters. Give it as UTF-8.")


def from_text(name: str, text: str, sentences: SentenceMode | None = "auto") -> Imported:
    """With None the text is checked but left unsplit, for a caller that splits it as it goes."""
    check_characters(text, name)
    check_words(text, name)
    found = segment(text, sentences) if sentences else ()
    empty = not (found or any(sentences_in(text)))
    notes = (f"{name} is empty: it holds no words.",) if empty else ()
    return Imported(Document(name, text, found), notes=notes)


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    yield from_text(name, decode(data, name), sentences)

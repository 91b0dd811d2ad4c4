"""Plain text, however it was saved, and the document that any running text makes."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import itemgetter
from pathlib import Path

from workbench.analysis.segmentation import sentences_in
from workbench.formats.files import decode
from workbench.formats.limits import check_words
from workbench.formats.metadata import END_TIME
from workbench.formats.prose.gutenberg import without_boilerplate
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import Document, Metadata, Sentence, SentenceMode

Part = tuple[str, Metadata]
"""The text of a row, an utterance or a block, with the break after it, and what is known of it."""

_SURROGATE = re.compile("[\ud800-\udfff]")


def check_characters(text: str, name: str) -> None:
    if _SURROGATE.search(text):
        raise WorkbenchError(f"{name} holds bytes that are no characters. Give it as UTF-8.")


def split_sentences(imported: Imported, mode: SentenceMode) -> Iterator[Sentence]:
    """Each has the metadata of the part that it starts in, and the end time of its last part."""
    parts = imported.parts

    def metadata_at(offset: int) -> Metadata:
        return parts[bisect_right(parts, offset, key=itemgetter(0)) - 1][1]

    for sentence in sentences_in(imported.document.text, mode):
        if parts:
            first, last = metadata_at(sentence.start), metadata_at(sentence.end - 1)
            if first is not last and (end := dict(last).get(END_TIME)):
                first = tuple((dict(first) | {END_TIME: end}).items())
            sentence = replace(sentence, metadata=first)
        yield sentence


def _imported(unsplit: Imported, sentences: SentenceMode | None) -> Imported:
    document = unsplit.document
    check_characters(document.text, document.name)
    check_words(document.text, document.name)
    found = tuple(split_sentences(unsplit, sentences)) if sentences else ()
    empty = not (found or any(sentences_in(document.text)))
    notes = (f"{document.name} is empty: it holds no words.",) if empty else ()
    return replace(unsplit, document=replace(document, sentences=found), notes=notes)


def from_text(
    name: str, text: str, sentences: SentenceMode | None = "auto", metadata: Metadata = ()
) -> Imported:
    """With None the text is checked but left unsplit, for a caller that splits it as it goes."""
    return _imported(Imported(Document(name, text, (), metadata=metadata)), sentences)


def from_book(
    name: str, text: str, sentences: SentenceMode | None, metadata: Metadata = ()
) -> Imported:
    """As `from_text`, for a file that may come from Project Gutenberg."""
    book, header = without_boilerplate(text)
    return from_text(name, book, sentences, metadata or header)


def from_parts(
    name: str, parts: Iterable[Part], sentences: SentenceMode | None, metadata: Metadata = ()
) -> Imported:
    """As `from_text`, for text whose sentences have metadata."""
    texts, starts, at = [], [], 0
    for text, known in parts:
        if text.strip():
            texts.append(text)
            starts.append((at, known))
            at += len(text)
    whole = "".join(texts).rstrip("\n") + "\n" * bool(texts)
    kept = tuple(starts) if any(known for _, known in starts) else ()
    return _imported(Imported(Document(name, whole, (), metadata=metadata), parts=kept), sentences)


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    yield from_book(name, decode(data, name), sentences)

"""Reading vertical text: a token to a line, among tags whose attributes are metadata."""

import html
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench.formats.corpora.tag_sets import is_known_tag
from workbench.formats.corpora.tagged_words import TaggedWord, add_words, at_stops
from workbench.formats.corpora.tokenised import Author, DocumentBuilder
from workbench.formats.files import decode_lines
from workbench.formats.limits import LONGEST_GIVEN_SENTENCE
from workbench.formats.metadata import SPEAKER, metadata_of
from workbench.formats.tables.word_table import sense_in
from workbench.model.corpus import Imported
from workbench.model.decisions import Decision
from workbench.model.text import SentenceMode

_TAG = re.compile(r"<(/?)([A-Za-z][\w.:-]*)(\s[^\t]*?)?(/?)>|<[?!].*>")
_ATTRIBUTE = re.compile(r"""(?<![\w.:-])([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_ENTITY = re.compile(r"&#?\w+;")
_DOCUMENTS = ("doc", "text", "document", "article", "file")
_BLOCKS = ("s", "sentence", "p", "u", "sp", "turn", "head", "div", "chapter", *_DOCUMENTS)
_OURS = ("wordnet", "model")
"""The attributes of a document that we wrote. Its columns are those of `vertical.py`."""


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


def _senses(rows: Sequence[Sequence[str]]) -> Iterator[tuple[Decision, Author]]:
    """Each token of a multiword has its sense, so the key's lemma tells how many belong to it."""
    left = {n: row for n, row in enumerate(rows, 1) if len(row) > 4 and row[3] != "_"}
    while left:
        form, lemma, pos, sense, source, *_ = left[min(left)]
        entry = sense.partition("%")[0] if "%" in sense else lemma.lower()
        same, spelt = [n for n, row in left.items() if row[3] == sense], ""
        tokens: list[int] = []
        while same and (not tokens or len(re.split("[_-]", entry)) > len(spelt.split())):
            tokens.append(same.pop(0))
            spelt += " " + left.pop(tokens[-1])[0].replace("-", " ")
        cells = {"word": form, "entry": entry, "pos": pos, "sense": sense, "source": source}
        yield sense_in(cells | {"entry_tokens": " ".join(map(str, tokens))})


class _Reader:
    """The open tags, and the tokens since the last boundary."""

    def __init__(self, marks_sentences: bool) -> None:
        self._marks_sentences = marks_sentences
        self.documents = [DocumentBuilder("")]
        self._open: dict[str, dict[str, str]] = {}
        self._rows: list[list[str]] = []
        self._words: list[TaggedWord] = []
        self._is_ours = False

    def token(self, line: str) -> None:
        cells = line.split("\t") if "\t" in line else line.split()
        row = [_unescaped(cell.strip()) for cell in cells]
        if row[0]:
            tag = next(filter(is_known_tag, reversed(row[1:3])), "")
            self._rows.append(row)
            self._words.append(TaggedWord(row[0], tag))

    def flush(self) -> None:
        if not self._words:
            return
        inner = {tag: found for tag, found in self._open.items() if tag not in _DOCUMENTS}
        metadata = metadata_of(
            (SPEAKER if key == "who" else key, value)
            for found in inner.values()
            for key, value in found.items()
            if key not in ("id", "n")
        )
        id_ = (inner.get("s") or inner.get("sentence") or {}).get("id", "")
        has_senses = self._is_ours and self._marks_sentences
        tags = list(_senses(self._rows[:LONGEST_GIVEN_SENTENCE])) if has_senses else []
        for words in [self._words] if self._marks_sentences else at_stops(self._words):
            add_words(self.documents[-1], words, id_, metadata, tags)
        self._rows, self._words = [], []

    def tag(self, name: str, attributes: dict[str, str], closes: bool) -> None:
        if name == "g" and self._words:
            self._words[-1] = self._words[-1]._replace(space="")
        if name not in _BLOCKS:
            return
        self.flush()
        self._open.pop(name, None)
        if not closes:
            self._open[name] = attributes
        if not closes and name in _DOCUMENTS:
            about = {k: v for tag in _DOCUMENTS for k, v in self._open.get(tag, {}).items()}
            self._is_ours = all(key in about for key in _OURS)
            unread = ("id", *_OURS * self._is_ours)
            metadata = metadata_of(pair for pair in about.items() if pair[0] not in unread)
            self.documents.append(DocumentBuilder(about.get("id", ""), metadata=metadata))


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    text = re.sub(r">(?=</?[A-Za-z])", ">\n", decode_lines(data, name))
    marks_sentences = bool(re.search(r"(?m)^\s*<(s|sentence)[\s>]", text))
    reader = _Reader(marks_sentences)
    for line in map(str.strip, text.split("\n")):
        if found := _TAG.fullmatch(line):
            pairs = _ATTRIBUTE.findall(found[3] or "")
            attributes = {key: _unescaped("".join(values)) for key, *values in pairs}
            reader.tag((found[2] or "").lower(), attributes, closes=bool(found[1] or found[4]))
        elif line:
            reader.token(line)
        elif not marks_sentences:
            reader.flush()
    reader.flush()
    filled = [document for document in reader.documents if document.sentences]
    for number, document in enumerate(filled, 1):
        document.name = document.name or (name if len(filled) == 1 else f"{name} {number}")
        yield document.finish()

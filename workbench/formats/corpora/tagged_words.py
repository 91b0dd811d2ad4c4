"""Words with their tags attached, as `goat/NN` or `goat_NN`, and what tagged formats share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from workbench.formats.corpora.tag_sets import is_known_tag
from workbench.formats.corpora.tokenised import Author, DocumentBuilder
from workbench.formats.files import decode_lines
from workbench.model.corpus import Imported
from workbench.model.decisions import Decision
from workbench.model.errors import WorkbenchError
from workbench.model.text import Instance, Metadata, SentenceMode

_ESCAPES = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    "\\/": "/", "\\*": "*",
}  # fmt: skip
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))
_STOPS = (".", "!", "?")
_CLOSERS = ("''", "”", "’", ")", *_STOPS)
_NO_TOKEN = re.compile(r"[\[\]]|=+|</?\w+>")
"""The Penn Treebank's brackets of chunks and rules between paragraphs, and CLAWS's `<s>`."""
_TURN = re.compile(r"(?<!\S)[A-Z]\.\d+:(?!\S)")
"""Switchboard's label of a speaker's turn."""
_LAID_OUT = re.compile(r"^(?:\[ |====)", re.MULTILINE)


class TaggedWord(NamedTuple):
    """A token of a tagged corpus, with the space after it."""

    form: str
    tag: str = ""
    lemma: str = ""
    space: str = " "


def unescaped(form: str) -> str:
    """From the Penn Treebank's spelling."""
    return _ESCAPE.sub(lambda found: _ESCAPES[found[0]], form)


def add_words(
    document: DocumentBuilder,
    words: Sequence[TaggedWord],
    id_: str = "",
    metadata: Metadata = (),
    tags: Sequence[tuple[Decision, Author]] = (),
    instances: tuple[Instance, ...] | None = None,
) -> None:
    """Tags count only if they are of a set that we know."""
    known = all(is_known_tag(word.tag) for word in words if word.form.isalpha())
    given = [(word.lemma, word.tag) for word in words] if known else []
    spaced = [(word.form, word.space) for word in words]
    document.add(spaced, id_, instances, tags, given, metadata=metadata)


def at_stops(words: Iterable[TaggedWord]) -> Iterator[list[TaggedWord]]:
    """The sentences of a corpus that marks none."""
    sentence: list[TaggedWord] = []
    ended = False
    for word in words:
        if ended and word.form not in _CLOSERS:
            yield sentence
            sentence, ended = [], False
        sentence.append(word)
        ended |= word.form in _STOPS
    yield sentence


def _word(item: str, separator: str, has_lemma: bool, name: str) -> TaggedWord:
    form, _, tag = item.rpartition(separator)
    if has_lemma and separator in form[1:]:  # `sat/VBD/sit` or `sat/sit/VBD`
        form, _, inner = form.rpartition(separator)
        tag = next(filter(is_known_tag, (inner, tag)), "")
    if not form:
        raise WorkbenchError(f"{name} holds words with tags, but {item[:40]!r} has none. Add one.")
    return TaggedWord(unescaped(form), tag)


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    """A line ends a sentence, unless lines are wrapped or laid out in chunks."""
    text = _TURN.sub("", re.sub(r"(?m)^\*x\*.*", "", decode_lines(data, name)))
    separator = max("/_|", key=text.count)
    sample = text[:4000].split()
    has_lemma = 2 * sum(item.count(separator) > 1 for item in sample) > len(sample)
    lines = [items for line in text.split("\n") if (items := line.split())]
    ended = sum(items[-1].startswith((*_CLOSERS, '"')) for items in lines)
    wrapped = _LAID_OUT.search(text) or (2 * ended < len(lines) and f".{separator}" in text)
    document = DocumentBuilder(name)
    for run in text.split("====" if "====" in text else "\n\n") if wrapped else text.split("\n"):
        words = (
            _word(item, separator, has_lemma, name)
            for item in run.split()
            if not _NO_TOKEN.fullmatch(item)
        )
        for sentence in at_stops(words):
            add_words(document, sentence)
    yield document.finish()

"""Unlabelled text for distillation, decontaminated of the test sets by n-gram overlap."""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from workbench.formats.files import decode
from workbench.formats.reading import read_file
from workbench.model.errors import WorkbenchError
from workbench.training.encoder.examples import treebank_texts

_EMPTY_LINE = re.compile(r"\n\s*\n")
_SHARED_WORDS = 10
"""A line is left out if it has this many words in a row of a test sentence, or is one."""


def passages_in(path: Path) -> list[str]:
    """The stretches between empty lines of a text file, or those of NLTK's `corpora` folder."""
    if path.is_dir():
        return list(_nltk_passages(path))
    return _EMPTY_LINE.split(decode(path.read_bytes(), path.name))


def _nltk_passages(folder: Path) -> Iterator[str]:
    def texts(pattern: str) -> Iterator[str]:
        if not (files := sorted(folder.glob(pattern))):
            raise WorkbenchError(
                f"{folder} has no {pattern}. Give NLTK's `corpora` folder, with abc, "
                "europarl_raw, framenet_v17 and state_union unpacked in it."
            )
        # A few of these files have stray bytes.
        return (file.read_text("utf-8", "replace") for file in files)

    for articles in texts("abc/*.txt"):
        yield from _EMPTY_LINE.split(articles)
    yield from texts("state_union/*.txt")
    yield from texts("europarl_raw/english/*.en")
    units = texts("framenet_v17/lu/*.xml")
    examples = {example for unit in units for example in re.findall("<text>(.*)</text>", unit)}
    yield from (html.unescape(example).replace("` ", '" ') for example in sorted(examples))


def sentences_of(test_set: Path) -> list[str]:
    if test_set.name.endswith(".conllu.gz"):
        return [" ".join(example.forms) for text in treebank_texts(test_set) for example in text]
    return [" ".join(s.forms) for found in read_file(test_set) for s in found.document.sentences]


def without(passages: Iterable[str], sentences: Sequence[str]) -> list[list[str]]:
    """The lines of each passage, but for those that overlap the sentences.

    >>> without(["We saw it first.\\nIt rained."], ["we saw it FIRST !"])
    [['It rained.']]
    """
    is_barred = overlaps(sentences)
    return [[line for line in text.splitlines() if not is_barred(line)] for text in passages]


def overlaps(sentences: Sequence[str]) -> Callable[[str], bool]:
    barred = set().union(*map(_ngrams, sentences))
    return lambda text: not barred.isdisjoint(_ngrams(text))


def _ngrams(text: str) -> set[tuple[str, ...]]:
    words = re.findall("[a-z0-9]+", text.lower())
    count = max(len(words) - _SHARED_WORDS + 1, len(words) > 3)
    return {tuple(words[at : at + _SHARED_WORDS]) for at in range(count)}

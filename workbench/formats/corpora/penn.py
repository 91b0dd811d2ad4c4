"""Reading the words of constituent trees in Penn brackets, without traces."""

import re
from collections.abc import Iterator
from pathlib import Path

from workbench.formats.corpora.tagged_words import TaggedWord, add_words, unescaped
from workbench.formats.corpora.tokenised import DocumentBuilder
from workbench.formats.files import decode_lines
from workbench.formats.limits import DEEPEST_NESTING, too_deep
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

_ITEM = re.compile(r"\(\s*(?P<label>[^\s()]*)|(?P<close>\))|(?P<leaf>[^\s()]+)")
_COMMENT = re.compile(r"^(?:\*x\*|#|;;).*", re.MULTILINE)
_NOT_WORDS = frozenset(("-NONE-", "-DFL-", "CODE", "ID", "METADATA"))
_TRACE = re.compile(r"\*[\w?]*\*(-\d+)?|\*-\d+")
"""The historical corpora of Penn and York put theirs straight under a phrase."""


def _is_word(leaf: str, labels: list[str]) -> bool:
    is_empty = leaf in ("0", "*") and labels[-1] not in ("CD", "NUM", "SYM", "NFP", "PUNCT", "LS")
    return not (is_empty or _TRACE.fullmatch(leaf) or _NOT_WORDS.intersection(labels))


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    text = _COMMENT.sub("", decode_lines(data, name))
    document, id_ = DocumentBuilder(name), ""
    labels: list[str] = []
    words: list[TaggedWord] = []

    def unbalanced(at: int) -> WorkbenchError:
        line = text.count("\n", 0, at) + 1
        return WorkbenchError(f"{name}, line {line}: the tree's brackets do not match. Mend them.")

    start = 0
    for item in _ITEM.finditer(text):
        if item["label"] is not None:
            start = start if labels else item.start()
            labels.append(item["label"])
            if len(labels) > DEEPEST_NESTING:
                raise too_deep(name)
        elif not labels:
            raise unbalanced(item.start())
        elif item["close"]:
            labels.pop()
            if not labels:
                add_words(document, words, id_)
                words, id_ = [], ""
        elif labels[-1] == "ID":
            id_ = item["leaf"]
        elif _is_word(item["leaf"], labels):
            words.append(TaggedWord(unescaped(item["leaf"]), labels[-1]))
    if labels:
        raise unbalanced(start)
    yield document.finish()

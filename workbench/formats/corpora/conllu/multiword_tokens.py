"""Which words make one multiword token, such as `don't`, and its line."""

import re
from collections.abc import Sequence

from workbench.formats.corpora.conllu import fields
from workbench.formats.corpora.conllu.fields import as_read, one_line
from workbench.model.text import Token

Multiwords = dict[int, tuple[int, list[str]]]
"""By its first word, a multiword token's last word and columns."""

_CLITIC = re.compile(r"'(s|m|d|ll|re|ve)|n't", re.IGNORECASE)
_AFTER_LETTER = re.compile(
    r"not|n[aot]?|ta|me|is|was|were|will|would|[smd]|ll|re|ve", re.IGNORECASE
)
"""The later parts of `cannot`, `gonna`, `'tis`, `dont` and their like."""


def _imported(tokens: Sequence[Token]) -> Multiwords:
    """Those of the file that are still whole."""
    found = {}
    for number, token in enumerate(tokens, 1):
        for columns in (line.split("\t") for key, line in token.fields if key == fields.BEFORE):
            first, dash, last = columns[0].partition("-")
            span = range(int(first), int(last) + 1) if dash else range(0)
            ids = list(map(str, span[: len(tokens) + 1]))
            if ids and [as_read(t).get("id") for t in tokens[number - 1 :][: len(ids)]] == ids:
                end = number + len(ids) - 1
                found[number] = end, [f"{number}-{end}", *columns[1:]]
    return found


def _leans_on(host: Token, word: Token, upos: str) -> bool:
    if host.end != word.start or host.fields or word.fields or not any(map(str.isalnum, host.form)):
        return False
    if word.form == "'":  # It may as well close a quotation.
        return upos == "PART"
    fused = host.form[-1].isalpha() and _AFTER_LETTER.fullmatch(word.form)
    return bool(fused or _CLITIC.fullmatch(word.form))


def multiword_tokens(tokens: Sequence[Token], tags: Sequence[str]) -> Multiwords:
    """As the English Web Treebank has them. Words that came from CoNLL-U keep their file's."""
    found, first = _imported(tokens), 1
    for number in range(2, len(tokens) + 1):
        if not _leans_on(tokens[number - 2], tokens[number - 1], tags[number - 1]):
            first = number
            continue
        form = "".join(one_line(token.text) for token in tokens[first - 1 : number])
        found[first] = number, [f"{first}-{number}", form, *"_" * (len(fields.COLUMNS) - 2)]
    return found

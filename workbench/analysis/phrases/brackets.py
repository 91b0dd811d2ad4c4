"""Writes a linkage's phrases in Penn brackets, and reads them as an NLTK tree."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from workbench.analysis.phrases.branches import branches
from workbench.analysis.phrases.constituents import Constituent, ConstituentBuilder
from workbench.model.analysis import Dependency
from workbench.model.linkage import Linkage
from workbench.model.text import Sentence

if TYPE_CHECKING:
    from nltk import Tree

_ESCAPES = str.maketrans(
    {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
)
_DEEPEST = 200
"""Deeper phrases are left flat: NLTK refuses a tree past 500 levels, and walks it by recursion."""
_CLAUSES = ("S", "SQ", "SINV", "SBARQ")


def phrase_structure(
    sentence: Sentence, linkage: Linkage, tags: Sequence[str], tree: Sequence[Dependency] = ()
) -> str:
    """The constituent tree on one line, with every token as a leaf `(UPOS word)`.

    Where a preposition has two attachments, `tree` says which is meant. Without it the nearer is.
    """
    forms = sentence.forms
    constituents = ConstituentBuilder(forms, tags)
    found = (c for root in branches(linkage, len(tags), tree) for c in constituents.under(root))
    phrases = sorted(_trimmed(found, forms, tags), key=lambda phrase: (phrase.first, -phrase.last))
    root = _take_root(phrases)
    parts = [f"({root}"]
    ends = [len(tags)]
    phrases.reverse()
    for number, (token, tag) in enumerate(zip(sentence.tokens, tags, strict=True), 1):
        while phrases and phrases[-1].first == number:
            phrase = phrases.pop()
            if phrase.last <= ends[-1] and len(ends) < _DEEPEST:
                parts.append(f" ({phrase.label}")
                ends.append(phrase.last)
        parts.append(f" ({tag} {_leaf(token.text)})")
        while len(ends) > 1 and ends[-1] == number:
            parts.append(")")
            ends.pop()
    return "".join(parts) + ")"


def phrase_tree(brackets: str) -> "Tree":
    """The brackets of `phrase_structure` as an `nltk.Tree`. Its leaves stay escaped."""
    from nltk import Tree

    return Tree.fromstring(brackets)


def _leaf(text: str) -> str:
    leaf = re.sub(r"\s+", "_", text.translate(_ESCAPES)) or "_"
    # NLTK would take a final backslash to escape the closing bracket.
    return f"{leaf} " if leaf.endswith("\\") else leaf


def _trimmed(
    phrases: Iterable[Constituent], forms: Sequence[str], tags: Sequence[str]
) -> Iterator[Constituent]:
    """As in the Penn Treebank, punctuation at a phrase's edge belongs to the phrase above.

    A closing bracket stays with the phrase in which it was opened.
    """
    seen = set()
    for first, last, label in phrases:
        while first <= last and tags[first - 1] == "PUNCT":
            first += 1
        while first <= last and tags[last - 1] == "PUNCT":
            inside = forms[first - 1 : last]
            if inside[-1] == ")" and inside.count("(") >= inside.count(")"):
                break
            last -= 1
        if first <= last and (phrase := Constituent(first, last, label)) not in seen:
            seen.add(phrase)
            yield phrase


def _take_root(phrases: list[Constituent]) -> str:
    """The label of the whole. A phrase that holds all the others widens to become it."""
    if phrases and all(phrase.last <= phrases[0].last for phrase in phrases):
        return phrases.pop(0).label
    clausal = any(phrase.label in _CLAUSES for phrase in phrases)
    return "S" if clausal else "FRAG"

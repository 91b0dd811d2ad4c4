"""Collocational and co-occurrence features, in a form that people can read: `word -1: striped`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from workbench.analysis.english import word_lists
from workbench.analysis.taggers.tagger import Entry, TaggerInput
from workbench.model.analysis import Target
from workbench.model.tags import WORDNET_POS
from workbench.model.text import Token

STOP_WORDS = word_lists("taggers")["words"]["stop"]
_BROADER = {"AUX": "VERB", "PROPN": "NOUN", "SCONJ": "ADP", "SYM": "PUNCT", "INTJ": "X"}
"""Not every corpus tells these apart, and features must mean the same in all."""
_SAME_FORMS = {"``": '"', "''": '"', "`": "'", "-lrb-": "(", "-rrb-": ")", "--": "-"}
_EDGE = "|"
_WINDOW = 10

_Item = TypeVar("_Item")

ALWAYS = "always"
COOCCURRING = ("near:", "passage:")


@lru_cache(1 << 16)
def _word(form: str) -> str:
    word = "_".join(form.lower().split())
    return "0" if word[:1].isdigit() else _SAME_FORMS.get(word, word)


@lru_cache(1 << 16)
def content_entry(lemma: str, tag: str) -> Entry | None:
    word, pos = _word(lemma), "NOUN" if tag == "PROPN" else tag
    return (word, pos) if pos in WORDNET_POS and word not in STOP_WORDS else None


def content_words(lemmas: Iterable[str], tags: Iterable[str]) -> list[Entry]:
    return list(filter(None, map(content_entry, lemmas, tags)))


def _around(
    items: Sequence[_Item], target: Target, reach: int, edge: _Item
) -> tuple[list[_Item], list[_Item]]:
    """The items before the target and after it, nearest first. Its first word ends a parted one."""
    first, last = target.tokens[0], target.tokens[-1]
    if last - first >= len(target.tokens):
        last = first
    edges = [edge] * reach
    before = [*reversed(items[max(first - 1 - reach, 0) : first - 1]), *edges]
    return before[:reach], [*items[last : last + reach], *edges][:reach]


def _tags(tagger_input: TaggerInput, target: Target, reach: int) -> tuple[list[str], list[str]]:
    before, after = _around(tagger_input.tags, target, reach, _EDGE)
    return [_BROADER.get(tag, tag) for tag in before], [_BROADER.get(tag, tag) for tag in after]


def collocations(tagger_input: TaggerInput, target: Target) -> list[str]:
    """The words right beside the target, singly and in pairs."""
    sides = _around(tagger_input.sentence.tokens, target, 2, Token(_EDGE, 0, 0))
    (b1, b2), (a1, a2) = ([_word(token.form) for token in side] for side in sides)
    return [
        f"word -1: {b1}",
        f"word +1: {a1}",
        f"words -2 -1: {b2} {b1}",
        f"words -1 +1: {b1} {a1}",
        f"words +1 +2: {a1} {a2}",
        f"word -2: {b2}",
        f"word +2: {a2}",
    ]


def tag_patterns(tagger_input: TaggerInput, target: Target) -> list[str]:
    (b1, b2, _), (a1, a2, a3) = _tags(tagger_input, target, 3)
    return [
        f"tag -1: {b1}",
        f"tag +1: {a1}",
        f"tag -2: {b2}",
        f"tag +2: {a2}",
        f"tags -1 +1: {b1} {a1}",
        f"tags +1 +2: {a1} {a2}",
        f"tags +1 +2 +3: {a1} {a2} {a3}",
    ]


def neighbours(
    tagger_input: TaggerInput, target: Target, reach: int
) -> tuple[list[Entry], list[Entry]]:
    """The content words before the target and after it, nearest first."""
    lemmas, tags = (
        _around(items, target, reach, _EDGE) for items in (tagger_input.lemmas, tagger_input.tags)
    )
    return content_words(lemmas[0], tags[0]), content_words(lemmas[1], tags[1])


def collocational(tagger_input: TaggerInput, target: Target) -> list[str]:
    """The word's own form, and words and tags at fixed places."""
    form = tagger_input.sentence.tokens[target.tokens[0] - 1].form
    found = [f"form: {_word(form.split()[0] if form.strip() else form)}"]
    if form[:1].isupper() and target.tokens[0] > 1:
        found.append("form: with a capital")
    for side, entries in zip(("before", "after"), neighbours(tagger_input, target, 5), strict=True):
        nearest = {pos: lemma for lemma, pos in reversed(entries)}
        found += [f"{pos.lower()} {side}: {lemma}" for pos, lemma in nearest.items()]
    return found + collocations(tagger_input, target) + tag_patterns(tagger_input, target)


def cooccurrence(tagger_input: TaggerInput, target: Target) -> list[str]:
    """The lemmas within ten tokens, and those anywhere in the passage."""
    before, after = neighbours(tagger_input, target, _WINDOW)
    found = [f"near: {lemma}" for lemma, _ in before + after if lemma != target.lemma]
    found += [f"passage: {lemma}" for lemma, _ in tagger_input.topic if lemma != target.lemma]
    return list(dict.fromkeys(found))


def window_features(tagger_input: TaggerInput, target: Target) -> list[str]:
    return collocational(tagger_input, target) + cooccurrence(tagger_input, target)

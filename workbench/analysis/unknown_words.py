"""Lemmas of the words that WordNet lacks: misspelt ones, and new ones."""

import re
from collections.abc import Callable, Iterator

from workbench.lexicon.wordnet import WordNet

Bases = Callable[[WordNet, str, str], tuple[str, ...]]

_GUESSES = {
    "NOUN": [
        (r"(?<=\w)'s", ""),
        ("(it|[an]c|[aeiout]r|og|[cpt]h|o[mp]|.[nr]t|ym)ies", r"\1y"),  # But `selfies`, `foodies`.
        ("(?<=ss|sh|ch|.x)es", ""),
        ("(?<=[a-z][^su])(?<![st]i)s", ""),
    ],
    "VERB": [
        ("(?<=..)ie[sd]", "y"),
        ("(?<=ss|sh|ch|.x)es", ""),
        ("(?<=.[^su'])s", ""),
        (r"([bdgmnprt])\1(ed|ing)", r"\1"),
        ("([cuvz]|[^aeioul]l|[^eo]at|[^s]s)(ed|ing)", r"\1e"),
        ("(^[^aeiou]+[aeiou][bdgkmnprt])(ed|ing)", r"\1e"),
        ("(?<=..[^e])(ed|ing)|'d", ""),
    ],
}
"""Endings and what replaces them. The first that fits is used."""
_VOWELS = "aeiou"
_SHORTEST_SLIP, _SHORTEST_VOWEL_SLIP = 5, 7
_SHORTEST_DOUBLE_SLIP = 9
"""A word this long may have two letters wrongly doubled, and be rare: `reccomend`."""
_STEM = 3
"""A vowel this near the start tells words apart: `preposed` is not `proposed`."""
_COMMON = 2
"""The tag count that a word needs for a slip to be taken as a misspelling of it."""
_SHORTEST_HEAD = 4


def _doublings(form: str) -> Iterator[str]:
    """With one letter doubled, or one double made single."""
    for at in range(1, len(form)):
        yield form[:at] + (form[at + 1 :] if form[at] == form[at - 1] else form[at] + form[at:])


def _respellings(form: str) -> Iterator[str]:
    """Only slips that seldom make a new word: doubling, transposing, and an unstressed vowel."""
    if re.search(r"(.)\1\1", form):
        yield from (re.sub(r"(.)\1\1+", kept, form) for kept in (r"\1\1", r"\1"))
    if form.endswith("in"):
        yield form + "g"
    places = range(1, len(form)) if len(form) >= _SHORTEST_SLIP else ()
    yield from _doublings(form) if places else ()
    for at in places:
        start, letter, rest = form[:at], form[at], form[at + 1 :]
        yield start + rest[:1] + letter + rest[1:]
        if at >= _STEM and rest and len(form) >= _SHORTEST_VOWEL_SLIP:
            yield from (start + vowel + letter + rest for vowel in _VOWELS)
            if letter in _VOWELS:
                yield from (start + vowel + rest for vowel in ("", *_VOWELS))


def _corrected(wordnet: WordNet, form: str, pos: str) -> str | None:
    """Universal Dependencies gives a misspelt word the lemma of the right one."""
    found = {base for word in _respellings(form) for base in wordnet.base_forms(word, pos)}
    best = max(sorted(found), key=lambda base: wordnet.frequency(base, pos), default=None)
    if best and wordnet.frequency(best, pos) >= _COMMON:
        return best
    if len(form) < _SHORTEST_DOUBLE_SLIP:
        return None
    twice = (again for once in _doublings(form) for again in (once, *_doublings(once)))
    return next((base for word in twice for base in wordnet.base_forms(word, pos)), None)


def _by_head(wordnet: WordNet, form: str, pos: str, bases: Bases) -> str | None:
    """A compound inflects as its last part does: `cowritten`, `cryptocurrencies`."""
    for at in range(2, len(form) - _SHORTEST_HEAD):
        if (found := bases(wordnet, form[at:], pos)) and wordnet.frequency(found[0], pos):
            return form[:at] + found[0] if found[0] != form[at:] else None
    return None


def unknown_lemma(wordnet: WordNet, form: str, pos: str, bases: Bases) -> str:
    """For a form in lower case. `bases` gives the entries of a form that WordNet has."""
    prefix, hyphen, rest = form.rpartition("-")
    if hyphen and (found := bases(wordnet, rest, pos)):
        return prefix + hyphen + found[0]
    if re.search(r"\w\.\w", form):  # A file or a site.
        return form
    if pos == "VERB" and form.endswith(("ed", "ing")):  # A noun made a verb: `texted`, `skyping`.
        stem = form.removesuffix("ed" if form.endswith("ed") else "ing")
        nouns = [noun for noun in (stem + "e", stem) if len(stem) > 3 and wordnet.has(noun, "NOUN")]
        if nouns:
            return max(nouns, key=lambda noun: wordnet.frequency(noun, "NOUN"))
    real = any(wordnet.base_forms(form, tag) for tag in ("NOUN", "VERB", "ADJ", "ADV"))
    plain = form.isalpha() and form.isascii() and len(form) < 30
    if plain and not real and (corrected := _corrected(wordnet, form, pos)):
        return corrected
    if pos in _GUESSES and plain and (compound := _by_head(wordnet, form, pos, bases)):
        return compound
    for ending, replacement in _GUESSES.get(pos, ()):
        base, changed = re.subn(f"(?:{ending})$", replacement, form)
        if changed:
            return base
    return form

"""The parser's own words: `can't` and `well-known` link only when they are whole."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from workbench.model.text import Token
from workbench.parsing.dictionary import Dictionary

_JOINERS = frozenset("-/\\#@")
_ENDINGS = {"n't": "n't", "nt": "n't", "na": "na", "ta": "ta", "not": "not", "me": "me"}
"""Tokens that the dictionary has only as the ends of words, with their usual spellings."""
_BARE_CLITICS = frozenset(["s", "m", "re", "ve", "ll", "d"])
_MARKS = re.compile(r"[!?]{2,}|\.{2,}|-{3,}")


class ParserWord(NamedTuple):
    """A word as the parser sees it: one or more tokens, in the dictionary's spelling."""

    first: int
    last: int
    head: int
    """The token at which its links are reported."""
    text: str
    touches: bool
    """Whether it follows the word before with no space."""
    compound: bool = False
    """Whether marks such as hyphens join its tokens, so its entry says little of their tags."""


def group_words(tokens: Sequence[Token], dictionary: Dictionary) -> list[ParserWord]:
    forms = [_spelling(token.form) for token in tokens]
    touches = [i > 0 and tokens[i - 1].end == token.start for i, token in enumerate(tokens)]
    touches.append(False)
    if len(tokens) > 1 and tokens[-1].form == "..":
        # An abbreviation's full stop and then the sentence's, or a slip.
        forms[-1] = "."
        if not dictionary.known(forms[-2]) and dictionary.known(forms[-2] + "."):
            forms[-2] += "."
    if "'" in forms:
        _pair_single_quotes(forms, touches)
    words, first = [], 0
    while first < len(forms):
        last, text, touch = _compound_end(forms, touches, first), forms[first], touches[first]
        if last > first:
            word = ParserWord(
                first + 1, last + 1, last + 1, "".join(forms[first : last + 1]), touch, True
            )
        elif whole := _with_ending(forms, touches, first, dictionary):
            word = ParserWord(first + 1, first + 2, first + 1, whole, touch)
        else:
            bare = touch and text in _BARE_CLITICS and forms[first - 1].isalpha()
            word = ParserWord(first + 1, first + 1, first + 1, "'" + text if bare else text, touch)
        words.append(word)
        first = word.last
    return words


def in_usual_case(
    words: list[ParserWord], forms: Sequence[str], dictionary: Dictionary, fewest: int
) -> list[ParserWord]:
    """Respells a sentence that is all in capitals, if it has at least `fewest` words.

    As names, its words could link in almost any way, which is slow and mostly wrong.
    """
    if any(form != form.upper() for form in forms) or sum(map(str.isupper, forms)) < fewest:
        return words
    return [word._replace(text=_usual_case(word.text, dictionary)) for word in words]


def _usual_case(text: str, dictionary: Dictionary) -> str:
    lower = text.lower()
    cases = (text.capitalize(),) if lower.partition("'")[0] == "i" else (lower, text.capitalize())
    return next(filter(dictionary.known, cases), text)


def _spelling(form: str) -> str:
    """Spaces inside a token become `_`, as in idioms. A run of marks such as `?!` is one mark."""
    if form.isalnum():
        return form
    if _MARKS.fullmatch(form):
        return {".": "...", "-": "--"}.get(form[0], form[0])
    return "_".join(form.split()) or "?"


def _compound_end(forms: Sequence[str], touches: Sequence[bool], last: int) -> int:
    """Joiners with no space around them make one word of `well-known` and of `form-#12`."""
    at = last + 1
    while touches[at] and forms[last][0].isalnum():
        if forms[at] not in _JOINERS:
            if at == last + 1 or not forms[at][0].isalnum():
                break
            last = at
        at += 1
    return last


def _with_ending(
    forms: Sequence[str], touches: Sequence[bool], first: int, dictionary: Dictionary
) -> str:
    """The word that a token makes with the next, or "". Corpora may put a space before `n't`."""
    if touches[first + 1] and forms[first + 1] == "." and not dictionary.known(forms[first]):
        return forms[first] + "." if dictionary.known(forms[first] + ".") else ""
    ending = _ENDINGS.get(forms[first + 1].lower()) if first + 1 < len(forms) else None
    if not ending or not (touches[first + 1] or ending in ("n't", "na", "ta")):
        return ""
    whole = forms[first] + ending
    return whole if dictionary.known(whole.lower()) else ""


def _pair_single_quotes(forms: list[str], touches: Sequence[bool]) -> None:
    """Makes paired single quotation marks double. Apostrophes stay as they are."""
    opener = doubtful = None
    for at in [at for at, form in enumerate(forms) if form == "'"] + [len(forms)]:
        before = forms[at - 1] if at else ""
        possessive = before.endswith("s")
        if at == len(forms) or touches[at] != touches[at + 1]:
            opens = not touches[at]
        else:
            opens = opener is None and not possessive
        if opens:
            if opener is not None and doubtful is not None:
                forms[opener] = forms[doubtful] = '"'
            opener, doubtful = at, None
        elif opener is not None and possessive:
            doubtful = at
        elif opener is not None:
            forms[opener] = forms[at] = '"'
            opener = doubtful = None

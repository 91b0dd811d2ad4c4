"""The parser's own words. The dictionary links `can't` and `well-known` only when they are whole."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from workbench.model.text import Token
from workbench.parsing.dictionary import Dictionary

_JOINERS = frozenset("-/")
_CLITIC = re.compile(r"n'?t|na|ta", re.IGNORECASE)
_LONGEST_RUN = 4


class Word(NamedTuple):
    first: int
    last: int
    head: int
    """The token at which its links are reported."""
    text: str
    compound: bool = False
    """Whether hyphens or slashes join its tokens, so that its entry says little of their tags."""


def group_words(tokens: Sequence[Token], dictionary: Dictionary) -> list[Word]:
    forms = ["_".join(token.form.split()) or "?" for token in tokens]
    touches = [i > 0 and tokens[i - 1].end == token.start for i, token in enumerate(tokens)]
    touches.append(False)
    if "'" in forms:
        _pair_single_quotes(forms, touches)
    words, first = [], 0
    while first < len(forms):
        last = _compound_end(forms, touches, first)
        compound = last > first
        if not compound:
            last = _listed_end(forms, touches, first, dictionary)
        text = "".join(forms[first : last + 1])
        words.append(Word(first + 1, last + 1, (last if compound else first) + 1, text, compound))
        first = last + 1
    return words


def _compound_end(forms: Sequence[str], touches: Sequence[bool], last: int) -> int:
    while (
        touches[last + 1]
        and touches[last + 2]
        and forms[last + 1] in _JOINERS
        and (forms[last][0].isalnum() and forms[last + 2][0].isalnum())
    ):
        last += 2
    return last


def _listed_end(
    forms: Sequence[str], touches: Sequence[bool], first: int, dictionary: Dictionary
) -> int:
    """The end of the longest run of tokens that the dictionary has as one word."""
    end, text = first, forms[first]
    for last in range(first + 1, min(first + _LONGEST_RUN, len(forms))):
        form = forms[last]
        if not (touches[last] or _CLITIC.fullmatch(form) or text.lower() + form == "let's"):
            break
        text += form
        if form == "." and dictionary.known(text[:-1]):
            break
        if dictionary.known(text) or dictionary.known(text[0].lower() + text[1:]):
            end = last
    return end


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

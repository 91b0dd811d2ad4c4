"""The tokeniser: cuts a run of text without spaces as the English Web Treebank does.

A word's last full stop is always cut off. Only the next word can tell whether it belongs to an
abbreviation, so `sentence_rules.py` puts it back.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise

import regex

from workbench.analysis.english import word_lists
from workbench.model.text import REMEMBERED_WORDS

_LISTS = word_lists("segmentation")["tokens"]
_FUSED = {word.replace("|", ""): word.split("|") for word in _LISTS["fused"]}
_SPELT_OUT = [*_LISTS["whole"], *(word for word in _FUSED if word.startswith("'"))]
_SPECIAL = frozenset((*_FUSED, *_SPELT_OUT))
_SAME_LENGTH = str.maketrans("‘’ʼ′＇´‐‑", "''''''--")
_BACKTICK = regex.compile(r"(?<=\p{L})`(?=\p{L})|(?<=\d)`(?=s\b)|(?<=^\p{L}{1,30}s)`$")
"""One that stands for an apostrophe, and not for a quotation mark or around code."""


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return f"(?i:{'|'.join(map(regex.escape, longest_first))})"


# Soft hyphens and the other invisible marks stay inside a word, as does `•` for a lost letter.
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+"
_WORD = rf"{_LETTERS}(?:(?:\p{{Cf}}++|•++|['_]){_LETTERS})*+"
_END = r"(?![\p{L}\p{N}\p{M}])"
_START = r"(?<![\p{L}\p{N}])"
_CLITIC = r"'(?i:s|m|d|ll|re|ve)"
EMOTICON = r"[:;=]-?[()DPp]|:/|<3|\^_?\^"

# The first that fits wins. Any that can fail after a long scan is bounded, to keep time linear.
_KINDS = (
    r'[,"()]|[A-Za-z]++(?=[,;"?)]|--|\.?$)|\.$',  # The commonest, which need no closer look.
    r"(?i:https?://|ftp://|mailto:|www\.)(?:[^<>\"“”()—]|\([^<>()]{0,99}\))+(?<![.,;:!?'\]…*_])",
    r"[\p{L}\p{N}][\w.+-]{0,63}@\w[\w-]*(?:\.\w[\w-]*)*",
    rf"(?=[\w-]{{1,63}}+\.\w)[\p{{L}}\p{{N}}](?:[\w-]|\.(?!\.)){{0,99}}"
    rf"\.{_any_of(_LISTS['extensions'])}{_END}(?:/[\w/-]*)?",
    rf"{_START}[@#]\p{{L}}\w*",
    rf"(?<![^.!?])(?:{EMOTICON})(?![\w(/])",
    rf"{_START}{_any_of(_SPELT_OUT)}{_END}",
    r"(?<!')\p{Ll}{2,30}(?<!a)in'(?!\w)",  # going, less its g
    rf"{_START}'\d\ds?(?![\w'])",
    rf"{_CLITIC}(?![\w'])",
    r"(?:1-)?(?:\d{3}[-/])?\d{3}-\d{4}(?!\d)|\d{5}-\d{4}|\d{1,4}-\d\d-\d{2,4}(?!\d)",
    rf"\d0'[sS]{_END}|\d{{3}}0'[sS]{_END}",
    rf"\d{{1,12}}(?:[.,:]\d{{1,9}}){{0,4}}(?={_any_of(_LISTS['units'])}{_END})",
    rf"\d++(?:[.,:/]\d++)+(?:(?:st|nd|rd|th)s?{_END})?|(?<![\w.)\]\"”'])\.\d+",
    rf"{_START}\p{{L}}\d{{1,4}}(?:\.\d{{1,4}}){{1,3}}{_END}",  # v2.5
    rf"(?:(?:Ph|LL|\p{{L}})\.)(?:\p{{L}}\.){{0,9}}(?:Sc|Phil|\p{{L}}){_END}",
    rf"\p{{L}}{{1,2}}&\p{{L}}{{1,2}}{_END}|[wW]/(?!\w)|(?:US|HK|NZ|[AC])\$",
    rf"(?P<word>(?:{_any_of(_LISTS['prefixes'])}-(?=[\p{{L}}\p{{N}}])(?!(?:and|the|of)-))*"
    rf"{_WORD}(?:-{_any_of(_LISTS['suffixes'])}{_END})?)",
    r"[.…]{2,}|[!?]+|(?P<repeated>[-—―*=_~+<>#$`])(?P=repeated)+|''(?!\w)",
    r"\p{RI}{1,2}|(?!\p{Cf})\X",
)
_TOKEN = regex.compile("|".join(f"(?:{kind})" for kind in _KINDS))
_LAST_CLITIC = regex.compile(rf"(?r)(?<=.)(?:(?i:n't)|{_CLITIC})")
RAISED = "[⁰¹²³⁴-⁹]"
_NOTE_MARK = regex.compile(
    rf"(?:(?<=\p{{L}}{{3}}|'\p{{L}}+|\d{{4}}|\b(?i:[ai][nst]|[bhmw]e|[dgnst]o|u[ps]|o[fnr]|by))|^){RAISED}++"
)
"""A footnote's number, unlike the power in `km²` or `10³`."""
_LOWERED_MARK = regex.compile(
    r"((?=.*[aeiouy])\p{L}\p{Ll}{2,}(?:'\p{Ll}+)?|i[st]|us|me|so|on|up)[1-9]\d{0,2}"
)
"""A word and a footnote's number in plain type, unlike `MP3`, `B12` or `iPhone6`."""


def _cuts(word: str) -> list[int]:
    """Where the parts of a word such as `shouldn't've` or `gonna` start and end."""
    acronym = len(word) < 4 and word.isupper()
    if not acronym and (parts := _FUSED.get(word.lower())):
        return list(accumulate(map(len, parts), initial=0))
    if (noted := _LOWERED_MARK.fullmatch(word)) and noted[1].lower() not in _LISTS["numbered"]:
        return [*_cuts(noted[1]), len(word)]
    if (mark := _NOTE_MARK.search(word)) and mark[0] != word:
        if mark.start() and mark.end() == len(word):
            return [*_cuts(word[: mark.start()]), len(word)]
        if not mark.start() and len(word) - mark.end() > 2:
            return [0, *(mark.end() + cut for cut in _cuts(word[mark.end() :]))]
    cuts = [len(word)]
    while clitic := _LAST_CLITIC.match(word, endpos=cuts[-1]):
        cuts.append(clitic.start())
    return [0, *reversed(cuts)]


@lru_cache(REMEMBERED_WORDS)
def tokenise(run: str) -> tuple[str, ...]:
    """The tokens of `run`. Only invisible characters are left out."""
    word = run[:-1] if run[-1] in ",;:.!?" else run
    if word.isalpha() and word.isascii() and _SPECIAL.isdisjoint((word.lower(), run.lower())):
        return (run,) if word == run else (word, run[-1])
    texts: list[str] = []
    for token in _TOKEN.finditer(_BACKTICK.sub("'", run).translate(_SAME_LENGTH)):
        text = run[token.start() : token.end()]
        if token[0].lower() in _FUSED or (token["word"] and not token[0].isalpha()):
            texts += (text[start:end] for start, end in pairwise(_cuts(token[0])))
        else:
            texts.append(text)
    return tuple(texts)

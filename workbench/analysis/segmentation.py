"""Sentence segmentation: text into sentences of Universal Dependencies tokens, with offsets."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

import regex

from workbench.analysis.boundaries import shipped_classifier
from workbench.analysis.sentence_rules import SentenceSplitter
from workbench.analysis.tokens import tokenise
from workbench.model.text import Sentence, SentenceMode, Token, tokens_at

LONGEST_SENTENCE = 500
"""In tokens. A longer run, as of unpunctuated speech, is cut into sentences of `_CUT`."""
_CUT = range(12, 31)
_STRETCH = 50_000
"""In characters. A longer paragraph is read in stretches."""
_CARRIED = 1_000
"""So many tokens of each stretch are read again with the next."""

_RUN = re.compile(r"[^\s\x00-\x1f\x7f-\x9f]+")
_SPACE = re.compile(r"\s")
_BREAK = r"(?>\r{1,9}\n|[\n\r\v\f\x85\u2028\u2029])"
_LINE_BREAK = regex.compile(_BREAK)
_BLANK_LINE = regex.compile(rf"\u2029|{_BREAK}[\s\p{{Cc}}\p{{Cf}}]*?{_BREAK}")
_VERSE_LINES = 4
_VERSE_WORDS = 5
"""The lines of an address or a signature are shorter, on average."""


def _stretches(text: str, mode: SentenceMode) -> Iterator[tuple[int, int, bool]]:
    """The span of each paragraph, line or stretch of one, and whether it ends there."""
    breaks = (_LINE_BREAK if mode == "lines" else _BLANK_LINE).finditer(text)
    start = 0
    for stop, after in chain((found.span() for found in breaks), [(len(text), 0)]):
        while space := _SPACE.search(text, start + _STRETCH, stop):
            yield start, (start := space.start()), False
        yield start, stop, True
        start = after


def _tokens(text: str, start: int, stop: int) -> list[Token]:
    texts = list(chain.from_iterable(map(tokenise, _RUN.findall(text, start, stop))))
    starts = []
    for word in texts:
        starts.append(start := text.find(word, start))
        start += len(word)
    return tokens_at(texts, starts)


def _within_limit(text: str, tokens: list[Token]) -> Iterator[list[Token]]:
    """Cut an endless run of words, at a line break if there is one, else after a mark or a word."""

    def merit(at: int) -> tuple[bool, bool, bool, int]:
        gap = text[tokens[at - 1].end : tokens[at].start]
        return bool(_LINE_BREAK.search(gap)), bool(gap), tokens[at - 1].text in ";:,", at

    first = 0
    while len(tokens) > LONGEST_SENTENCE and len(tokens) - first > _CUT[-1]:
        cut = max((first + length for length in _CUT), key=merit)
        yield tokens[first:cut]
        first = cut
    yield tokens[first:]


def _is_verse(paragraph: str) -> bool:
    """Full lines that all open with a capital, which the classifier would take for sentences."""
    lines = paragraph.strip().splitlines()
    if sum(line.lstrip(" \t\"'“‘(")[:1].islower() for line in lines) > len(lines) // 4:
        return False
    return len(lines) >= _VERSE_LINES and len(paragraph.split()) >= _VERSE_WORDS * len(lines)


def split_by_rules(text: str, words: Mapping[str, str]) -> Iterator[list[list[Token]]]:
    """Each paragraph as the classifier is given it. `words` has the common words' classes."""
    for start, stop, _ in _stretches(text, "auto"):
        if block := _tokens(text, start, stop):
            yield list(SentenceSplitter(block, words).sentences(split=True))


def sentences_in(text: str, mode: SentenceMode = "auto") -> Iterator[Sentence]:
    """As `segment`, but one at a time, in memory that does not grow with the text."""
    classifier = shipped_classifier()
    carried: list[Token] = []
    for first, stop, ends in _stretches(text, mode):
        if not (block := carried + _tokens(text, first, stop)):
            continue
        edge, done = len(text) if ends else block[-_CARRIED:][0].start, 0
        pieces = list(SentenceSplitter(block, classifier.classes).sentences(split=mode == "auto"))
        revise = mode == "auto" and not _is_verse(text[first:stop])
        for sentence in classifier.revised(pieces) if revise else pieces:
            for tokens in _within_limit(text, sentence):
                if tokens[-1].end <= edge:
                    start, done = tokens[0].start, tokens[-1].end
                    yield Sentence(text[start:done], start, tuple(tokens))
        carried = [] if ends else [token for token in block if token.start >= done]


def segment(text: str, mode: SentenceMode = "auto") -> tuple[Sentence, ...]:
    """The sentences of `text`. A blank line always ends one, and with `lines` only lines do.

    >>> [sentence.forms for sentence in segment("Dr. Reed can’t swim. I can.")]
    [['Dr.', 'Reed', 'ca', "n't", 'swim', '.'], ['I', 'can', '.']]
    """
    return tuple(sentences_in(text, mode))

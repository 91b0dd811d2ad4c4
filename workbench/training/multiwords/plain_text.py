"""A SemCor document as plain text, with its tags as offsets, read as the product reads any text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.analysis.segmentation import segment
from workbench.lexicon.multiwords import words_of
from workbench.lexicon.wordnet import split_key
from workbench.model.text import Sentence, Token
from workbench.training.semcor import TaggedDocument

_CLINGS_LEFT = re.compile(r"[.,;:!?)\]%-]+|n't|'(s|re|ve|ll|d|m)?", re.IGNORECASE)
_CLINGS_RIGHT = re.compile(r"[(\[$]|-+")


@dataclass(frozen=True, slots=True)
class GoldTag:
    """One of SemCor's sense tags, placed by character offsets."""

    start: int
    end: int
    lemma: str
    pos: str
    keys: tuple[str, ...]
    tokens: int
    """How many it covers. Of a verb that is parted from its particle, SemCor tags only the verb."""

    @property
    def parted(self) -> bool:
        return self.tokens == 1 and self.pos == "VERB" and "_" in self.lemma

    @property
    def multiword(self) -> bool:
        return self.tokens > 1 or self.parted

    def covers(self, tokens: Sequence[Token], lemma: str) -> bool:
        """Whether a target with these tokens is the word that this tags."""
        if self.parted:
            return tokens[0].start == self.start and words_of(lemma) == words_of(self.lemma)
        return (tokens[0].start, tokens[-1].end) == (self.start, self.end)


@dataclass(frozen=True, slots=True)
class PlainText:
    """A detokenised SemCor document, segmented afresh, with its gold tags."""

    name: str
    complete: bool
    """False where only the verbs are tagged."""
    sentences: tuple[Sentence, ...]
    """As we find them, and not as SemCor has them."""
    tags: dict[int, GoldTag]
    """By their start."""


def _gaps(forms: Sequence[str]) -> Iterator[str]:
    """What a typist would put before each form. SemCor has lost the spacing."""
    quoting = clinging = False
    for at, form in enumerate(forms):
        closes = form == '"' and (quoting or not any(map(str.isalnum, "".join(forms[at:]))))
        cannot = form == "not" and at and forms[at - 1].lower() == "can"
        yield "" if not at or clinging or closes or cannot or _CLINGS_LEFT.fullmatch(form) else " "
        if form == '"':
            quoting = not closes
        clinging = quoting if form == '"' else bool(_CLINGS_RIGHT.fullmatch(form))


def detokenised(forms: Sequence[str]) -> str:
    return "".join(gap + form for gap, form in zip(_gaps(forms), forms, strict=True))


def plain_text(document: TaggedDocument) -> PlainText:
    text = ""
    tags = {}
    for sentence in document.sentences:
        ends = []
        for gap, form in zip(_gaps(sentence.forms), sentence.forms, strict=True):
            text += gap + form
            ends.append(len(text))
        for tag in sentence.tags:
            start = ends[tag.start] - len(sentence.forms[tag.start])
            pos, size = split_key(tag.keys[0])[1], tag.stop - tag.start
            tags[start] = GoldTag(start, ends[tag.stop - 1], tag.lemma, pos, tag.keys, size)
        # What ends with a word is a heading.
        text += "\n\n" if text[-1].isalnum() else " "
    return PlainText(document.name, document.complete, segment(text), tags)

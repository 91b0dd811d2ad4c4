"""Finds every run of tokens that could be one of WordNet's multiword entries."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from workbench.analysis.english import word_lists
from workbench.analysis.lemmas import bases
from workbench.lexicon.multiwords import Branch, words_of
from workbench.lexicon.wordnet import WordNet
from workbench.model.tags import WORDNET_POS
from workbench.model.text import Sentence

_LISTS = word_lists("words")["multiwords"]
_LONGEST_OBJECT = 6
_ENDS_OBJECT = ("VERB", "AUX", "SCONJ", "PUNCT")


class Match(NamedTuple):
    tokens: tuple[int, ...]
    """Indexes from 0, hyphens included."""
    lemma: str
    pos: str
    inflected: bool

    @property
    def parted(self) -> bool:
        return self.tokens[-1] - self.tokens[0] >= len(self.tokens)


@lru_cache(1 << 16)
def _spellings(wordnet: WordNet, form: str) -> dict[tuple[str, ...], str]:
    """The words that a token can stand for in an entry, each with the class that it inflects as."""
    form = form.lower()
    spellings = {}
    for pos in "VERB", "NOUN":
        for base in bases(wordnet, form, pos):
            words = tuple(words_of(base))
            spellings[words] = "either" if words in spellings else pos
    if form in _LISTS["possessives"]:
        spellings["one", "'s"] = ""
    if form in _LISTS["reflexives"]:
        spellings["oneself",] = ""
    if form in ("'s", "'re", "'m"):
        spellings["be",] = "VERB"
    spellings[tuple(words_of(form))] = ""
    if form.endswith("."):
        spellings[tuple(words_of(form[:-1]))] = ""
    return {words: inflection for words, inflection in spellings.items() if words}


def _follow(branch: Branch | None, words: Sequence[str]) -> Branch | None:
    for word in words:
        branch = branch and branch.following.get(word)
    return branch


class _Matcher:
    def __init__(self, wordnet: WordNet, sentence: Sentence, tags: Sequence[str]) -> None:
        self.wordnet, self.tokens, self.tags = wordnet, sentence.tokens, tags
        self.forms = sentence.forms

    def hyphen(self, at: int) -> bool:
        """Whether this is a hyphen between words. A line may break after it."""
        inside = 0 < at < len(self.forms) - 1
        return inside and self.forms[at] == "-" and self.tokens[at - 1].end == self.tokens[at].start

    def extend(self, branch: Branch, start: int, at: int, inflected: set[str]) -> Iterator[Match]:
        """The entries that go on from `branch` with the token at `at`."""
        at += self.hyphen(at)
        if at == len(self.forms):
            return
        for words, inflection in _spellings(self.wordnet, self.forms[at]).items():
            if further := _follow(branch, words):
                kinds = inflected | {inflection} if inflection else inflected
                for lemma, pos in further.entries:
                    # A noun can be plural inside a verb, but no verb is inflected inside a noun.
                    if not kinds or pos == "VERB" or (pos == "NOUN" and "VERB" not in kinds):
                        yield Match(tuple(range(start, at + 1)), lemma, pos, bool(kinds))
                yield from self.extend(further, start, at + 1, kinds)

    def parted(self, branch: Branch, verb: int, inflected: bool) -> Iterator[Match]:
        """Particle verbs with an object between their two words."""
        for at in range(verb + 2, min(verb + 2 + _LONGEST_OBJECT, len(self.forms))):
            if self.tags[at - 1] in _ENDS_OBJECT and not self.hyphen(at - 1):
                return
            form = self.forms[at].lower()
            if form in _LISTS["particles"] and (further := branch.following.get(form)):
                for lemma, pos in further.entries:
                    if pos == "VERB":
                        yield Match((verb, at), lemma, pos, inflected)

    def solid(self, start: int, last: int, classes: Iterable[str]) -> Iterator[Match]:
        """Two words that WordNet writes as one: `head-ache`, `wave lengths`."""
        form = (self.forms[start] + self.forms[last]).lower()
        for pos in classes:
            for base in bases(self.wordnet, form, pos)[:1]:
                yield Match(tuple(range(start, last + 1)), base, pos, base != form)

    def starting(self, start: int) -> Iterator[Match]:
        for words, inflection in _spellings(self.wordnet, self.forms[start]).items():
            if branch := _follow(self.wordnet.multiwords.starting(words[0]), words[1:]):
                yield from self.extend(branch, start, start + 1, {inflection} - {""})
                if self.tags[start] == "VERB" and inflection != "NOUN":
                    yield from self.parted(branch, start, bool(inflection))
        if self.hyphen(start + 1):
            yield from self.solid(start, start + 2, WORDNET_POS)
        elif tuple(self.tags[start : start + 2]) == ("NOUN", "NOUN"):
            yield from self.solid(start, start + 1, ["NOUN"])


def find_matches(wordnet: WordNet, sentence: Sentence, tags: Sequence[str]) -> list[Match]:
    """In order of their tokens, inflected, hyphenated, nested and parted ones included."""
    matcher = _Matcher(wordnet, sentence, tags)
    return sorted({match for start in range(len(tags)) for match in matcher.starting(start)})

"""Finds every run of tokens that could be one of WordNet's multiword entries."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from workbench.analysis.english import word_lists
from workbench.analysis.lemmas import bases
from workbench.lexicon.multiwords import TrieNode, words_of
from workbench.lexicon.wordnet import WordNet
from workbench.model.tags import WORDNET_POS
from workbench.model.text import REMEMBERED_WORDS, Sentence

_LISTS = word_lists("words")["multiwords"]
_LONGEST_OBJECT = 6
_ENDS_OBJECT = ("VERB", "AUX", "SCONJ", "PUNCT")


class MultiwordMatch(NamedTuple):
    """Tokens that spell one of WordNet's multiword entries: a candidate collocation."""

    tokens: tuple[int, ...]
    """Indexes from 0, hyphens included."""
    lemma: str
    pos: str
    inflected: bool

    @property
    def parted(self) -> bool:
        return self.tokens[-1] - self.tokens[0] >= len(self.tokens)


@lru_cache(REMEMBERED_WORDS)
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


def _follow(node: TrieNode | None, words: Sequence[str]) -> TrieNode | None:
    for word in words:
        node = node and node.following.get(word)
    return node


@lru_cache(REMEMBERED_WORDS)
def _openings(wordnet: WordNet, form: str) -> list[tuple[TrieNode, str]]:
    """The entries that a token can start, each with the class that it inflects as."""
    return [
        (node, inflection)
        for words, inflection in _spellings(wordnet, form).items()
        if (node := _follow(wordnet.multiwords.starting(words[0]), words[1:]))
    ]


class _Matcher:
    def __init__(self, wordnet: WordNet, sentence: Sentence, tags: Sequence[str]) -> None:
        self.wordnet, self.forms, self.tags = wordnet, sentence.forms, tags
        tokens = sentence.tokens
        self.hyphens = {
            at
            for at, form in enumerate(self.forms[1:-1], 1)
            if form == "-" and tokens[at - 1].end == tokens[at].start
        }
        """Those between words. A line may break after one."""

    def extend(
        self, node: TrieNode, start: int, at: int, inflected: set[str]
    ) -> Iterator[MultiwordMatch]:
        """The entries that go on from `node` with the token at `at`."""
        at += at in self.hyphens
        if at == len(self.forms):
            return
        for words, inflection in _spellings(self.wordnet, self.forms[at]).items():
            if words[0] in node.following and (child := _follow(node, words)):
                kinds = inflected | {inflection} if inflection else inflected
                for lemma, pos in child.entries:
                    # A noun can be plural inside a verb, but no verb is inflected inside a noun.
                    if not kinds or pos == "VERB" or (pos == "NOUN" and "VERB" not in kinds):
                        yield MultiwordMatch(tuple(range(start, at + 1)), lemma, pos, bool(kinds))
                yield from self.extend(child, start, at + 1, kinds)

    def parted(self, node: TrieNode, verb: int, inflected: bool) -> Iterator[MultiwordMatch]:
        """Particle verbs with an object between their two words."""
        for at in range(verb + 2, min(verb + 2 + _LONGEST_OBJECT, len(self.forms))):
            if self.tags[at - 1] in _ENDS_OBJECT and at - 1 not in self.hyphens:
                return
            form = self.forms[at].lower()
            if form in _LISTS["particles"] and (child := node.following.get(form)):
                for lemma, pos in child.entries:
                    if pos == "VERB":
                        yield MultiwordMatch((verb, at), lemma, pos, inflected)

    def solid(self, start: int, last: int, classes: Iterable[str]) -> Iterator[MultiwordMatch]:
        """Two words that WordNet writes as one: `head-ache`, `wave lengths`."""
        form = (self.forms[start] + self.forms[last]).lower()
        for pos in classes:
            for base in bases(self.wordnet, form, pos)[:1]:
                yield MultiwordMatch(tuple(range(start, last + 1)), base, pos, base != form)

    def matches(self) -> Iterator[MultiwordMatch]:
        for start, (form, tag) in enumerate(zip(self.forms[:-1], self.tags, strict=False)):
            for node, inflection in _openings(self.wordnet, form):
                yield from self.extend(node, start, start + 1, {inflection} - {""})
                if tag == "VERB" and inflection != "NOUN":
                    yield from self.parted(node, start, bool(inflection))
            if start + 1 in self.hyphens:
                yield from self.solid(start, start + 2, WORDNET_POS)
            elif tag == "NOUN" == self.tags[start + 1]:
                yield from self.solid(start, start + 1, ["NOUN"])


def find_matches(wordnet: WordNet, sentence: Sentence, tags: Sequence[str]) -> list[MultiwordMatch]:
    """In order of their tokens, inflected, hyphenated, nested and parted ones included."""
    found = set(_Matcher(wordnet, sentence, tags).matches())
    # A verb's `to` is a preposition in WordNet, and never an infinitive's: `going to rain`.
    infinitives = {m for m in found if m.lemma.endswith("_to") and tags[m.tokens[-1]] == "PART"}
    return sorted(found - {match for match in infinitives if match.pos == "VERB"})

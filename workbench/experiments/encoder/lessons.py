"""The training corpora as sentences with whatever labels each can give."""

import gzip
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import conllu

from workbench.experiments.semcor import TaggedDocument, TaggedSentence, split_word
from workbench.lexicon.wordnet import Synset, WordNet, split_key
from workbench.model.tags import UPOS
from workbench.model.text import plain_form
from workbench.neural.reading import ROLES

_WORD = re.compile(r"\w+(?:[-'.]\w+)*|--|\S")
_LONGEST_MULTIWORD = 5


@dataclass(frozen=True, slots=True)
class Choice:
    """`forms[start:stop]` has one of `senses`, and those in `right` count as correct."""

    start: int
    stop: int
    senses: tuple[int, ...]
    right: tuple[int, ...]
    counts: tuple[int, ...] | None = None
    """How often each sense is tagged in other documents. None where frequency is no guide."""


@dataclass(frozen=True, slots=True)
class Lesson:
    forms: Sequence[str]
    choices: Sequence[Choice] = ()
    roles: Sequence[int] = ()
    joins: Sequence[tuple[int, int, bool]] = ()
    """Each span that spells a WordNet multiword, and whether it is tagged as one."""
    upos: Sequence[int] = ()
    heads: Sequence[int] = ()
    relations: Sequence[str] = ()


Text = list[Lesson]
"""Consecutive sentences."""


def sense_counts(documents: Sequence[TaggedDocument], wordnet: WordNet) -> Counter[int]:
    tags = (tag for d in documents for sentence in d.sentences for tag in sentence.tags)
    keys = Counter(key for tag in tags for key in tag.keys)
    return Counter({o: n for key, n in keys.items() if (o := wordnet.ordinal(key)) is not None})


class SemcorLessons:
    def __init__(self, wordnet: WordNet, training: Sequence[TaggedDocument]) -> None:
        self._wordnet = wordnet
        self._trained = {document.name for document in training}
        self.counts = sense_counts(training, wordnet)
        entries = {tuple(re.split("[_-]", lemma)) for lemma, _ in wordnet.entries()}
        self._multiwords = {words for words in entries if len(words) > 1}
        self._openings = {words[:n] for words in self._multiwords for n in range(1, len(words))}

    def text(self, document: TaggedDocument) -> Text:
        # With its own tags in the counts, a document would teach that unseen senses never occur.
        own = sense_counts([document] if document.name in self._trained else [], self._wordnet)
        lessons = []
        for sentence in document.sentences:
            choices = list(self._choices(sentence, own))
            roles = _roles(sentence) if document.complete else []
            joins = list(self._joins(sentence)) if document.complete else []
            lessons.append(Lesson(sentence.forms, choices, roles, joins))
        return lessons

    def _choices(self, sentence: TaggedSentence, own: Counter[int]) -> Iterator[Choice]:
        for tag in sentence.tags:
            entry = split_key(tag.keys[0])
            senses, keys = self._wordnet.ordinals(*entry), self._wordnet.keys(*entry)
            if right := tuple(s for s, key in zip(senses, keys, strict=True) if key in tag.keys):
                counts = tuple(self.counts[sense] - own[sense] for sense in senses)
                yield Choice(tag.start, tag.stop, senses, right, counts)

    def _joins(self, sentence: TaggedSentence) -> Iterator[tuple[int, int, bool]]:
        tagged = {(tag.start, tag.stop) for tag in sentence.tags}
        words = [(at, form.lower()) for at, form in enumerate(sentence.forms) if form != "-"]
        bases = [
            {form}.union(*(self._wordnet.base_forms(form, pos) for pos in ("NOUN", "VERB")))
            for _, form in words
        ]
        for first, (start, _) in enumerate(words):
            spellings: set[tuple[str, ...]] = {()}
            for last in range(first, min(first + _LONGEST_MULTIWORD, len(words))):
                spellings = {(*opening, base) for opening in spellings for base in bases[last]}
                if spellings & self._multiwords:
                    stop = words[last][0] + 1
                    yield start, stop, (start, stop) in tagged
                spellings &= self._openings


def _roles(sentence: TaggedSentence) -> list[int]:
    roles = ["none"] * len(sentence.forms)
    for name in sentence.names:
        roles[name.start : name.stop] = ["name"] * len(name)
    for tag in sentence.tags:
        rest = ["continues"] * (tag.stop - tag.start - 1)
        roles[tag.start : tag.stop] = ["begins" if rest else "word", *rest]
    return [ROLES.index(role) for role in roles]


def example_lessons(synset: Synset, wordnet: WordNet) -> Iterator[Lesson]:
    """The synset's examples in which one of its words can be found."""
    for example in synset.examples:
        forms = _tokens(example)
        if choice := next(_uses(forms, synset, wordnet), None):
            yield Lesson(forms, [choice])


def gloss_lesson(synset: Synset, wordnet: WordNet) -> Lesson:
    """`word: definition`, for the synset's most ambiguous word."""
    rivals = [wordnet.ordinals(word.lower(), synset.pos) for word in synset.words]
    best = max(range(len(rivals)), key=lambda at: len(rivals[at]))
    forms = split_word(synset.words[best])
    choice = Choice(0, len(forms), rivals[best], (synset.senses[best],))
    return Lesson([*forms, ":", *_tokens(synset.definition)[:24]], [choice])


def _tokens(text: str) -> list[str]:
    return [form for word in _WORD.findall(text) for form in split_word(word)]


def _uses(forms: list[str], synset: Synset, wordnet: WordNet) -> Iterator[Choice]:
    lowered = [form.lower() for form in forms]
    bases = [{form, *wordnet.base_forms(form, synset.pos)} for form in lowered]
    for word, sense in zip(synset.words, synset.senses, strict=True):
        parts = split_word(word.lower())
        for start in range(len(forms) - len(parts) + 1):
            if all(part in bases[at] for at, part in enumerate(parts, start)):
                senses = wordnet.ordinals(word.lower(), synset.pos)
                yield Choice(start, start + len(parts), senses, (sense,))


def treebank_texts(path: Path) -> list[Text]:
    """The documents of a CoNLL-U file, which may be gzipped."""
    texts: list[Text] = []
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        for sentence in conllu.parse_incr(file, field_parsers={"feats": _skip, "deps": _skip}):
            if not texts or "newdoc id" in sentence.metadata:
                texts.append([])
            words = [word for word in sentence if isinstance(word["id"], int)]
            texts[-1].append(
                Lesson(
                    [plain_form(word["form"]) for word in words],
                    upos=[UPOS.index(word["upos"]) for word in words],
                    heads=[word["head"] for word in words],
                    relations=[word["deprel"] for word in words],
                )
            )
    return texts


def _skip(line: list[str], column: int) -> None:
    """Parsing the columns that we do not learn from would double the time."""

"""The training corpora as sentences with whatever labels each can give."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import conllu

from workbench.lexicon.wordnet import WordNet, split_key
from workbench.model.tags import UPOS
from workbench.model.text import plain_form
from workbench.neural.output import ROLES
from workbench.training.corpus_files import open_corpus
from workbench.training.semcor import TaggedDocument, TaggedSentence

_LONGEST_MULTIWORD = 5


@dataclass(frozen=True, slots=True)
class SenseLabel:
    """A gold sense tag: `forms[start:stop]` has one of `senses`, and `right` are correct."""

    start: int
    stop: int
    senses: tuple[int, ...]
    right: tuple[int, ...]
    counts: tuple[int, ...] | None = None
    """How often each sense is tagged in other documents. None where frequency is no guide."""


@dataclass(frozen=True, slots=True)
class Example:
    """A training sentence, with the labels that its corpus has. The others are empty."""

    forms: Sequence[str]
    sense_labels: Sequence[SenseLabel] = ()
    roles: Sequence[int] = ()
    joins: Sequence[tuple[int, int, bool | None]] = ()
    """Each span that spells a WordNet multiword, and whether it is tagged as one, if known."""
    upos: Sequence[int] = ()
    heads: Sequence[int] = ()
    relations: Sequence[str] = ()


Text = list[Example]
"""Consecutive sentences."""


def sense_counts(documents: Sequence[TaggedDocument], wordnet: WordNet) -> Counter[int]:
    tags = (tag for d in documents for sentence in d.sentences for tag in sentence.tags)
    keys = Counter(key for tag in tags for key in tag.keys)
    return Counter({o: n for key, n in keys.items() if (o := wordnet.ordinal(key)) is not None})


class MultiwordSpanFinder:
    """Finds the spans that could be one of WordNet's multiwords."""

    def __init__(self, wordnet: WordNet) -> None:
        entries = {tuple(re.split("[_-]", lemma)) for lemma, _ in wordnet.entries()}
        self._multiwords = {words for words in entries if len(words) > 1}
        self._prefixes = {words[:n] for words in self._multiwords for n in range(1, len(words))}
        self._bases = cache(
            lambda form: {form}.union(*(wordnet.base_forms(form, pos) for pos in ("NOUN", "VERB")))
        )

    def spans(self, forms: Sequence[str]) -> Iterator[tuple[int, int]]:
        words = [(at, self._bases(form.lower())) for at, form in enumerate(forms) if form != "-"]
        for first, (start, _) in enumerate(words):
            spellings: set[tuple[str, ...]] = {()}
            for last, bases in words[first : first + _LONGEST_MULTIWORD]:
                spellings = {(*prefix, base) for prefix in spellings for base in bases}
                if spellings & self._multiwords:
                    yield start, last + 1
                if not (spellings := spellings & self._prefixes):
                    break


class SemcorExamples:
    """Turns SemCor's documents into examples, with leave-one-document-out sense counts."""

    def __init__(self, wordnet: WordNet, training: Sequence[TaggedDocument]) -> None:
        self._wordnet = wordnet
        self._trained = {document.name for document in training}
        self.counts = sense_counts(training, wordnet)
        self.spellings = MultiwordSpanFinder(wordnet)

    def text(self, document: TaggedDocument) -> Text:
        # With its own tags in the counts, a document would teach that unseen senses never occur.
        own = sense_counts([document] if document.name in self._trained else [], self._wordnet)
        examples = []
        for sentence in document.sentences:
            sense_labels = list(self._sense_labels(sentence, own))
            roles = _roles(sentence) if document.complete else []
            tagged = {(tag.start, tag.stop) for tag in sentence.tags}
            spans = self.spellings.spans(sentence.forms)
            joins = [(*span, span in tagged if document.complete else None) for span in spans]
            examples.append(Example(sentence.forms, sense_labels, roles, joins))
        return examples

    def isolated(self, sentence: TaggedSentence) -> Text:
        """An example or a definition, in which a sense's frequency is no guide."""
        labels = (replace(label, counts=None) for label in self._sense_labels(sentence, Counter()))
        return [Example(sentence.forms, list(labels))]

    def _sense_labels(self, sentence: TaggedSentence, own: Counter[int]) -> Iterator[SenseLabel]:
        for tag in sentence.tags:
            entry = split_key(tag.keys[0])
            senses, keys = self._wordnet.ordinals(*entry), self._wordnet.keys(*entry)
            if right := tuple(s for s, key in zip(senses, keys, strict=True) if key in tag.keys):
                counts = tuple(self.counts[sense] - own[sense] for sense in senses)
                yield SenseLabel(tag.start, tag.stop, senses, right, counts)


def _roles(sentence: TaggedSentence) -> list[int]:
    roles = ["none"] * len(sentence.forms)
    for name in sentence.names:
        roles[name.start : name.stop] = ["name"] * len(name)
    for tag in sentence.tags:
        rest = ["continues"] * (tag.stop - tag.start - 1)
        roles[tag.start : tag.stop] = ["begins" if rest else "word", *rest]
    return [ROLES.index(role) for role in roles]


def treebank_texts(path: Path) -> list[Text]:
    """The documents of a CoNLL-U file, which may be gzipped."""
    texts: list[Text] = []
    with open_corpus(path) as file:
        for sentence in conllu.parse_incr(file, field_parsers={"feats": _skip, "deps": _skip}):
            if not texts or "newdoc id" in sentence.metadata:
                texts.append([])
            words = [word for word in sentence if isinstance(word["id"], int)]
            texts[-1].append(
                Example(
                    [plain_form(word["form"]) for word in words],
                    upos=[UPOS.index(word["upos"]) for word in words],
                    heads=[word["head"] for word in words],
                    relations=[word["deprel"] for word in words],
                )
            )
    return texts


def _skip(line: list[str], column: int) -> None:
    """Parsing the columns that we do not learn from would double the time."""

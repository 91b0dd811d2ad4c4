"""Tagged uses of words in text that the encoder never learned from, with their word vectors."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from workbench.lexicon.wordnet import WordNet, split_key
from workbench.neural.passages import passages
from workbench.training.semcor import HELD_OUT, SemcorTag, TaggedSentence, read_semcor
from workbench.training.sense_corpora.raganato import read_raganato

if TYPE_CHECKING:
    from workbench.neural.model import Model

Passage = Sequence[TaggedSentence]
_SWAPPED_SHARE = 0.2
_ENDINGS = ("ing", "ed", "s")


@dataclass(frozen=True, slots=True)
class TaggedUse:
    """A word in its context, and the senses that are right for it there."""

    lemma: str
    pos: str
    keys: tuple[str, ...]
    """Of another word, where this one was swapped in for it."""
    vector: np.ndarray

    @property
    def swapped(self) -> bool:
        return split_key(self.keys[0])[0] != self.lemma


def is_kept_for_checking(lemma: str) -> bool:
    """A quarter of all words, which no fit sees."""
    return zlib.crc32(lemma.encode()) % 4 == 0


def read_passages(path: Path) -> list[Passage]:
    """The held-out documents of semcor.zip, or a corpus in Raganato's format, gzipped or not."""
    documents = read_semcor(path, HELD_OUT) if path.suffix == ".zip" else read_raganato(path)
    return [
        sentences[run.start : run.stop]
        for sentences in (document.sentences for document in documents)
        for run in passages([len(sentence.forms) for sentence in sentences])
    ]


def encode_uses(model: "Model", wordnet: WordNet, text: Iterable[Passage]) -> Iterator[TaggedUse]:
    for passage in text:
        if not any(sentence.tags for sentence in passage):
            continue
        for sentence, encoded in zip(passage, model.read([s.forms for s in passage]), strict=True):
            for tag in sentence.tags:
                if keys := tuple(key for key in tag.keys if wordnet.ordinal(key) is not None):
                    pos = split_key(keys[0])[1]
                    if wordnet.ordinals(tag.lemma, pos):
                        yield TaggedUse(
                            tag.lemma, pos, keys, encoded.words[tag.start : tag.stop].mean(0)
                        )


def with_swapped_words(wordnet: WordNet, text: Sequence[Passage]) -> Iterator[Passage]:
    """Pseudo-words (Gale, Church and Yarowsky, 1992): known words in senses that they lack.

    Some words give way to others of the same class and inflection, and only those stay tagged.
    """
    rng = random.Random(0)

    def kind(sentence: TaggedSentence, tag: SemcorTag) -> tuple[str, str] | None:
        form = sentence.forms[tag.start]
        ending = "" if form == tag.lemma else next(filter(form.endswith, _ENDINGS), None)
        plain = tag.stop == tag.start + 1 and form.islower() and len(tag.lemma) > 2
        return (split_key(tag.keys[0])[1], ending) if plain and ending is not None else None

    found = defaultdict(set)
    for sentence in (sentence for passage in text for sentence in passage):
        for tag in sentence.tags:
            found[kind(sentence, tag)].add((sentence.forms[tag.start], tag.lemma))
    stock = {key: sorted(words) for key, words in found.items()}

    def swapped(sentence: TaggedSentence) -> TaggedSentence:
        forms, tags = list(sentence.forms), list[SemcorTag]()
        for tag in sentence.tags:
            apart = not tags or tag.start - tags[-1].start > 3
            if apart and (key := kind(sentence, tag)) and rng.random() < _SWAPPED_SHARE:
                form, lemma = rng.choice(stock[key])
                if lemma != tag.lemma and wordnet.ordinals(lemma, key[0]):
                    forms[tag.start] = form
                    tags.append(replace(tag, lemma=lemma))
        return TaggedSentence(tuple(forms), tuple(tags))

    return ([swapped(sentence) for sentence in passage] for passage in text)

"""Gloss vectors: each synset as an IDF-weighted bag of words from its extended gloss."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from scipy import sparse

from workbench.analysis.lemmas import bases
from workbench.analysis.taggers.features import STOP_WORDS
from workbench.analysis.taggers.first_sense import smoothed
from workbench.analysis.taggers.tagger import Entry, Floats
from workbench.data.compiled import compiled, versioned
from workbench.data.digests import code_digest, content_digest
from workbench.data.folders import resource
from workbench.lexicon.names import RELATIONS
from workbench.lexicon.wordnet import WordNet
from workbench.model.progress import Progress, silent

_PARTS = ("data", "indices", "indptr")


def _compile(wordnet: WordNet, folder: Path, progress: Progress) -> None:
    @cache
    def stem(word: str) -> str:
        found = [(b, pos) for pos in ("NOUN", "VERB", "ADJ") for b in bases(wordnet, word, pos)]
        return max(found, key=lambda entry: wordnet.frequency(*entry))[0] if found else word

    count = len(wordnet.synset_senses)
    columns: dict[str, int] = {}
    indices: list[int] = []
    starts = [0]
    for number in range(count):
        if not number % 4096:
            progress("Indexing glosses", number, count)
        synset = wordnet.synset(number)
        names = [word.lower() for word in synset.words]
        text = re.findall(r"[a-z]{2,}", f"{synset.gloss} {' '.join(names)}".lower())
        words = {*map(stem, set(text) - STOP_WORDS), *names} - STOP_WORDS
        indices += [columns.setdefault(word, len(columns)) for word in sorted(words)]
        starts.append(len(indices))
    own = sparse.csr_array((np.ones(len(indices), np.float32), indices, starts))
    related = sparse.csr_array((count, count), dtype=np.float32)
    for pointers, synsets in (
        (wordnet.synset_relations, np.arange(count)),
        (wordnet.sense_relations, wordnet.sense_synsets),
    ):
        sources, targets = (synsets[ends] for ends in pointers.pairs(*set(RELATIONS.values())))
        ones = np.ones(len(sources), np.float32)
        related += sparse.csr_array((ones, (sources, targets)), shape=related.shape)
    related = (related > 0).astype(np.float32)
    # A synset with hundreds of hyponyms must not drown its own gloss in theirs.
    share = sparse.diags_array(1 / np.sqrt(1 + related.sum(axis=1)))
    idf = sparse.diags_array(np.log(count / own.sum(axis=0)))
    bags = (own + share @ related @ own) @ idf
    bags = sparse.csr_array(sparse.diags_array(bags.power(2).sum(axis=1) ** -0.5) @ bags)
    bags.sort_indices()
    for part, kind in zip(_PARTS, (np.float32, np.int32, np.int32), strict=True):
        np.save(folder / f"{part}.npy", getattr(bags, part).astype(kind))
    (folder / "words.txt").write_text("\n".join(columns), "utf-8")


class GlossVectors:
    """Each synset's extended gloss, as an IDF-weighted bag of words of unit length."""

    def __init__(self, wordnet: WordNet, folder: Path) -> None:
        self._wordnet = wordnet
        self._values, self._columns, self._starts = (
            np.asarray(np.load(folder / f"{part}.npy", mmap_mode="r")) for part in _PARTS
        )
        self.words = (folder / "words.txt").read_text("utf-8").split("\n")
        self.bags = lru_cache(1 << 13)(self._bags)
        self._topic = lru_cache(2)(self._sum)
        self._own = lru_cache(1 << 12)(self._part)

    def _bags(self, entry: Entry) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """The words of an entry's senses end to end: columns, weights, the sense that each is of,
        and its weight in the mixture that stands for the untagged word."""
        ordinals = list(self._wordnet.ordinals(*entry))
        synsets = self._wordnet.sense_synsets[ordinals]
        starts, sizes = self._starts[synsets], self._starts[synsets + 1] - self._starts[synsets]
        senses = np.arange(len(ordinals)).repeat(sizes)
        places = np.arange(len(senses)) + (starts - sizes.cumsum() + sizes)[senses]
        values = self._values[places]
        likely = smoothed(self._wordnet.sense_counts[ordinals].astype(float))
        return self._columns[places], values, senses, (values * likely[senses]).astype(np.float32)

    def _sum(self, topic: tuple[Entry, ...]) -> np.ndarray:
        bags = [self.bags(entry) for entry in dict.fromkeys(topic)]
        columns = np.concatenate([np.zeros(0, np.int32), *(bag[0] for bag in bags)])
        return np.bincount(columns, np.concatenate([[], *(b[3] for b in bags)]), len(self.words))

    def _part(self, entry: Entry, other: Entry) -> np.ndarray:
        """What `other` adds to a topic, for each word in `bags(entry)`."""
        return self._sum((other,))[self.bags(entry)[0]]

    def shared(self, entry: Entry, topic: tuple[Entry, ...]) -> Floats:
        """For each word in `bags(entry)`, what it adds to its sense's overlap with the topic."""
        columns, values, _, _ = self.bags(entry)
        found = self._topic(topic)[columns].astype(float)
        for own in {other for other in topic if other[0] == entry[0]}:
            found -= self._own(entry, own)
        return values * np.maximum(found, 0)

    def overlaps(self, entry: Entry, topic: tuple[Entry, ...]) -> Floats:
        """Each sense's overlap with the glosses of the other words."""
        return np.bincount(self.bags(entry)[2], self.shared(entry, topic)).astype(float)

    def source(self, column: int, entries: Sequence[Entry]) -> str:
        """Which of the words has most of this one in its glosses."""
        weights: Counter[str] = Counter()
        for entry in entries:
            columns, _, _, mixture = self.bags(entry)
            weights[entry[0]] += mixture[columns == column].sum()
        return weights.most_common(1)[0][0]


_open = cache(GlossVectors)


def load_glosses(wordnet: WordNet, progress: Progress = silent) -> GlossVectors:
    code = code_digest(__file__, "features", "first_sense", "../lemmas")
    tables = content_digest(resource("english").glob("*.toml"))
    name = versioned("glosses", wordnet.version, code, tables)
    return _open(wordnet, compiled(name, lambda folder: _compile(wordnet, folder, progress)))

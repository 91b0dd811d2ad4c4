"""All the examples in flat arrays, from which a batch's labels are gathered at once."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from itertools import count
from pathlib import Path

import msgspec
import numpy as np

from workbench.lexicon.similarity.words import sense_entries
from workbench.lexicon.wordnet import WordNet
from workbench.model.tags import UPOS, WORDNET_POS
from workbench.training.encoder.examples import Text

UNKNOWN = -1
TOKEN_LABELS = ("upos", "heads", "relations", "roles")
_RARE_RELATION = 10


def concat_ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges with these starts and lengths, end to end.

    >>> concat_ranges(np.array([5, 1]), np.array([2, 3])).tolist()
    [5, 6, 1, 2, 3]
    """
    return np.arange(lengths.sum()) + np.repeat(starts - lengths.cumsum() + lengths, lengths)


class DatasetVocabulary(msgspec.Struct, frozen=True):
    """The strings that a dataset's integers stand for: word forms, relations and sources."""

    vocabulary: list[str]
    relations: tuple[str, ...]
    sources: dict[str, tuple[int, int]]
    """The range of each source's texts."""


@dataclass(frozen=True)
class Dataset:
    """Every training example, stored by column. A missing label is `UNKNOWN`."""

    names: DatasetVocabulary
    texts: np.ndarray
    """Each text's first sentence, and one past the last."""
    sentences: np.ndarray
    """Each sentence's first token, and one past the last."""
    forms: np.ndarray
    """For each token, as are the next four."""
    upos: np.ndarray
    heads: np.ndarray
    relations: np.ndarray
    roles: np.ndarray
    joins: np.ndarray
    """The start and stop of each span that spells a multiword, and whether that is meant."""
    sense_labels: np.ndarray
    """The start, stop and WordNet entry of each tag, and its senses' start in the next two."""
    right: np.ndarray
    counts: np.ndarray
    """Zeros where frequency is no guide."""
    sense_counts: np.ndarray
    """Of the tags in SemCor's training documents, by ordinal."""
    entries: np.ndarray
    """By form and UPOS tag, the ambiguous entry that it most likely has."""

    def has(self, source: str) -> bool:
        return bool(range(*self.names.sources[source]))

    def save(self, folder: Path) -> None:
        (folder / "names.json").write_bytes(msgspec.json.encode(self.names))
        np.savez(folder / "arrays.npz", **{f.name: getattr(self, f.name) for f in fields(self)[1:]})

    @classmethod
    def load(cls, folder: Path) -> "Dataset":
        with np.load(folder / "arrays.npz") as arrays:
            names = msgspec.json.decode(
                (folder / "names.json").read_bytes(), type=DatasetVocabulary
            )
            return cls(names, **arrays)


def build_dataset(
    sources: Mapping[str, Iterable[Text]], sense_counts: Counter[int], wordnet: WordNet
) -> Dataset:
    """Lays the texts of every source out as columns of integers."""
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    relations: dict[str, int] = defaultdict(count().__next__)
    columns: dict[str, array[int]] = defaultdict(lambda: array("i"))
    texts, sentences, forms, ranges = [0], [0], columns["forms"], {}
    entry_of = sense_entries(wordnet).tolist()
    for name, source in sources.items():
        first_text = len(texts) - 1
        for text in source:
            for example in text:
                at, unknown = len(forms), [UNKNOWN] * len(example.forms)
                forms.extend(vocabulary[form] for form in example.forms)
                sentences.append(len(forms))
                numbered = [relations[relation] for relation in example.relations]
                labels = example.upos, example.heads, numbered, example.roles
                for column, values in zip(TOKEN_LABELS, labels, strict=True):
                    columns[column].extend(values or unknown)
                for start, stop, meant in example.joins:
                    known = UNKNOWN if meant is None else meant
                    columns["joins"].extend((at + start, at + stop, known))
                for label in example.sense_labels:
                    entry, offset = entry_of[label.senses[0]], len(columns["right"])
                    columns["sense_labels"].extend(
                        (at + label.start, at + label.stop, entry, offset)
                    )
                    columns["right"].extend(sense in label.right for sense in label.senses)
                    columns["counts"].extend(label.counts or [0] * len(label.senses))
            texts.append(len(sentences) - 1)
        ranges[name] = first_text, len(texts) - 1

    arrays = {name: np.array(columns[name]) for name in ("forms", "right", "counts", *TOKEN_LABELS)}
    relation_names, arrays["relations"] = _common(list(relations), arrays["relations"])
    counts = np.zeros(len(entry_of), np.int32)
    counts[list(sense_counts)] = list(sense_counts.values())
    return Dataset(
        DatasetVocabulary(list(vocabulary), relation_names, ranges),
        np.array(texts),
        np.array(sentences),
        joins=np.array(columns["joins"]).reshape(-1, 3),
        sense_labels=np.array(columns["sense_labels"]).reshape(-1, 4),
        sense_counts=counts,
        entries=_likeliest_entries(list(vocabulary), entry_of, wordnet),
        **arrays,
    )


def _common(names: list[str], numbers: np.ndarray) -> tuple[tuple[str, ...], np.ndarray]:
    """The sorted names, with `dep` in place of the rare ones, and the labels numbered by them."""
    counts = np.bincount(numbers[numbers != UNKNOWN])
    names = [name if n >= _RARE_RELATION else "dep" for name, n in zip(names, counts, strict=True)]
    kept = sorted({"dep", *names})
    return tuple(kept), np.array([*map(kept.index, names), UNKNOWN], np.int32)[numbers]


def _likeliest_entries(forms: list[str], entry_of: list[int], wordnet: WordNet) -> np.ndarray:
    entries = np.full((len(forms), len(UPOS)), UNKNOWN, np.int32)
    for pos in WORDNET_POS:
        for number, form in enumerate(forms):
            lemmas = wordnet.base_forms(form.lower(), pos)
            if lemmas:
                _, lemma = max((wordnet.frequency(lemma, pos), lemma) for lemma in lemmas)
                if len(senses := wordnet.ordinals(lemma, pos)) > 1:
                    entries[number, UPOS.index(pos)] = entry_of[senses[0]]
    entries[:, UPOS.index("PROPN")] = entries[:, UPOS.index("NOUN")]
    entries[:, UPOS.index("AUX")] = entries[:, UPOS.index("VERB")]
    return entries

"""What the default measure knows of each synset, compiled once from WordNet and the sense vectors.

The vectors are read from the shipped model's own file, so the encoder is never needed.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import safe_open
from scipy import sparse

from workbench.data.compiled import compiled, versioned
from workbench.data.digests import code_digest
from workbench.lexicon.similarity import graphs
from workbench.lexicon.similarity.words import sense_entries, sense_weights
from workbench.lexicon.tables import load_numbers
from workbench.lexicon.wordnet import WordNet
from workbench.model.progress import Progress
from workbench.model.tags import WORDNET_POS
from workbench.neural.weights import WEIGHTS, fingerprint, model_folder

ALIKE = ("similar to", "also see", "verb group")
_DERIVED = ("derivationally related", "pertainym", "participle of", "attribute")
_TASK = "Preparing the similarity measure"
_MODEL = "fast"
_WHITENING = 0.3
"""The power of its variance that each direction is divided by. At 0.5 all would count alike."""
_COMMON = 2.5
"""The inverse document frequency below which a word of a definition says nothing."""


class SynsetFeatures(NamedTuple):
    """The default measure's precomputed matrices, each with a row for each synset."""

    vectors: np.ndarray
    """In signed bytes: its sense vector, blended with its kin's and its defining words'."""
    kin: sparse.csr_array
    """Itself and its neighbours."""
    words: sparse.csr_array
    """The entries that name it, and those that define it."""
    poles: sparse.csr_array
    """How near it is to each synset that has an antonym."""


def unit(rows: np.ndarray | sparse.csr_array) -> np.ndarray | sparse.csr_array:
    """Each row scaled to length 1."""
    return _scaled(rows, ((rows * rows).sum(axis=1) + 1e-12) ** -0.5)


def _scaled(rows: np.ndarray | sparse.csr_array, factors: np.ndarray) -> sparse.csr_array:
    return sparse.diags_array(factors.astype(np.float32), format="csr") @ rows


def _shared_out(links: sparse.csr_array, power: float = 1) -> sparse.csr_array:
    """The more links a synset has, the less each counts."""
    return _scaled(links, np.maximum(links.sum(axis=1), 1e-9) ** -power)


def matrix_of(graph: graphs.Graph) -> sparse.csr_array:
    size = len(graph.starts) - 1
    ones = np.ones(len(graph.targets), np.float32)
    return sparse.csr_array((ones, graph.targets, graph.starts), (size, size))


def linked(wordnet: WordNet, *relations: str) -> sparse.csr_array:
    """1 for two synsets that one of the relations links, in either direction."""
    sources, targets = graphs.both_ways(graphs.links(wordnet, *relations))
    return matrix_of(graphs.graph_of(sources, targets, len(wordnet.synset_senses)))


def _names(wordnet: WordNet) -> sparse.csr_array:
    """Synsets by entries: the probability that the entry means the synset."""
    entries, weights = sense_entries(wordnet), sense_weights(wordnet)
    shares = (weights / np.bincount(entries, weights)[entries]).astype(np.float32)
    return sparse.csr_array((shares, (wordnet.sense_synsets, entries)))


def _definitions(wordnet: WordNet, progress: Progress) -> sparse.csr_array:
    """Synsets by entries: the words of each definition. Rare and early ones weigh most."""
    entries, size = sense_entries(wordnet), len(wordnet.synset_senses)

    @cache
    def entry_of(form: str) -> int:
        lemmas = [(lemma, pos) for pos in WORDNET_POS for lemma in wordnet.base_forms(form, pos)]
        if not lemmas:
            return -1
        return int(entries[wordnet.ordinals(*max(lemmas, key=lambda e: wordnet.frequency(*e)))[0]])

    found: list[int] = []
    starts = [0]
    for synset in range(size):
        if synset % 10_000 == 0:
            progress(_TASK, synset, size)
        text = re.sub(r"\(.*?\)", "", wordnet.synset(synset).definition.lower())
        found += [entry for entry in map(entry_of, re.findall("[a-z]{3,}", text)) if entry >= 0]
        starts.append(len(found))
    columns = np.array(found, np.int32)
    places = np.arange(len(found)) - np.repeat(starts[:-1], np.diff(starts))
    idf = np.maximum(np.log(size / np.bincount(columns)[columns]) - _COMMON, 0)
    weights = (idf / (1 + 0.15 * places)).astype(np.float32)
    shape = size, len(wordnet.entry_senses)
    return unit(sparse.csr_array((weights, columns, np.array(starts, np.int32)), shape))


def _trained_vectors(wordnet: WordNet) -> np.ndarray:
    """By synset. Those that no ambiguous word can mean have none, and get zeros."""
    with safe_open(model_folder(_MODEL) / WEIGHTS, "numpy") as file:
        stored, rows = file.get_tensor("sense_vectors"), file.get_tensor("sense_rows")
    vectors = unit(stored[1:].astype(np.float32))
    vectors -= vectors.mean(axis=0)
    variances, directions = np.linalg.eigh(vectors.T @ vectors)
    scales = np.maximum(variances, variances.mean() / 100) ** -_WHITENING
    vectors = np.pad(unit(vectors @ (directions * scales) @ directions.T), ((1, 0), (0, 0)))
    senses = wordnet.synset_senses
    # The rows are by WordNet 3.0's ordinals. A sense that it lacks is -1, and gets row 0.
    by_member = np.append(rows, 0)[wordnet.wordnet30_ordinals[senses.values]]
    return vectors[np.maximum.reduceat(by_member, senses.starts[:-1])]


def _build(wordnet: WordNet, progress: Progress) -> SynsetFeatures:
    names, definitions = _names(wordnet), _definitions(wordnet, progress)
    up = matrix_of(graphs.relation_graph(wordnet, *graphs.HYPERNYMS))
    similar, also = linked(wordnet, ALIKE[0]), linked(wordnet, *ALIKE[1:])
    derived = linked(wordnet, *_DERIVED)
    itself = sparse.eye_array(up.shape[0], dtype=np.float32, format="csr")
    near = sum(_shared_out(links, 0.5) for links in (up, similar, also, derived))
    near = _shared_out(near + 0.7 * _shared_out(up.T.tocsr(), 0.7))

    trained = _trained_vectors(wordnet)
    vectors = trained + near @ (0.6 * trained + 0.3 * (near @ trained))
    vectors += 0.15 * (definitions @ (names.T @ trained))
    vectors *= 127 / (np.abs(vectors).max(axis=1, keepdims=True) + 1e-9)

    heads = _shared_out(similar) + _shared_out(up)
    poles = itself + heads + 0.5 * _shared_out(also) + 0.7 * _shared_out(derived)
    has_antonym = sparse.diags_array(linked(wordnet, "antonym").sum(axis=1).clip(max=1))
    poles = unit(poles + 0.5 * poles @ heads) @ has_antonym.tocsr()
    words = definitions + unit(names.sqrt())
    return SynsetFeatures(vectors.round().astype(np.int8), itself + near, words, poles)


def load_synset_features(wordnet: WordNet, progress: Progress) -> SynsetFeatures:
    def build(folder: Path) -> None:
        tables = _build(wordnet, progress)
        np.save(folder / "vectors.npy", tables.vectors)
        for name in SynsetFeatures._fields[1:]:
            sparse.save_npz(folder / name, getattr(tables, name), compressed=False)

    folder = compiled(
        versioned(
            "similarity",
            wordnet.version,
            fingerprint(_MODEL),
            code_digest(__file__),
            code_digest(graphs.__file__, "words"),
        ),
        build,
    )
    matrices = (sparse.load_npz(folder / f"{name}.npz") for name in SynsetFeatures._fields[1:])
    return SynsetFeatures(load_numbers(folder, "vectors"), *matrices)

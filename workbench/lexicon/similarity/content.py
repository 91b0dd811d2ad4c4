"""The measures of information content: `res`, `jcn` and `lin`."""

import re
from functools import cache, partial
from pathlib import Path

import numpy as np
from numba import njit

from workbench.data.sources import wordnet_folder
from workbench.lexicon.similarity.ancestry import SYNSET_MASK, load_ancestry
from workbench.lexicon.similarity.catalogue import CONTENT_MEASURES
from workbench.lexicon.similarity.graphs import NOUN, VERB, parts_of_speech
from workbench.lexicon.similarity.measure import Kernel
from workbench.lexicon.similarity.rows import next_common
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError

INFINITE = 1e300
"""What NLTK gives for an unseen synset's content, and for `jcn` of synonyms."""
_RES, _JCN, _LIN = range(len(CONTENT_MEASURES))
_COUNT = re.compile(rb"(\d{1,8})([nv])\s+(\d+(?:\.\d*)?(?:[eE][-+]?\d\d?)?)(\s+ROOT)?")


@njit(cache=True, nogil=True)
def _by_content(
    formula: int,
    starts: np.ndarray,
    keys: np.ndarray,
    content: np.ndarray,
    pos: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
) -> np.ndarray:
    """Functions of two synsets' content, and of the most that any common ancestor has."""
    scores = np.zeros(len(first))
    for n in range(len(first)):
        a, b = first[n], second[n]
        shared, total = 0.0, content[a] + content[b]
        i, j = next_common(keys, starts[a], starts[a + 1], starts[b], starts[b + 1])
        while i >= 0:
            shared = max(shared, content[keys[i] & SYNSET_MASK])
            i, j = next_common(keys, i + 1, starts[a + 1], j + 1, starts[b + 1])
        if formula == _RES:
            scores[n] = shared
        elif formula == _LIN:
            scores[n] = 2 * shared / total if total else a == b
        elif a == b:
            scores[n] = INFINITE
        elif pos[a] == pos[b] and content[a] and content[b]:
            scores[n] = 1 / (total - 2 * shared) if total != 2 * shared else INFINITE
    return scores


def _content(counts: np.ndarray, totals: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(counts > 0, np.log(totals / counts), INFINITE)


def synset_counts(wordnet: WordNet) -> np.ndarray:
    """The sum of each synset's tag counts."""
    return np.bincount(wordnet.sense_synsets, wordnet.sense_counts)


@cache
def tagged_content(wordnet: WordNet) -> np.ndarray:
    """`-log p` of meeting a synset or a descendant, by WordNet's tag counts plus one a synset."""
    rows, pos = load_ancestry(wordnet).graph(), parts_of_speech(wordnet)
    own = synset_counts(wordnet) + 1
    return _content(np.bincount(rows.targets, own[rows.sources]), np.bincount(pos, own)[pos])


def _read_counts(path: Path) -> list[re.Match[bytes]]:
    way_out = "Give a file of NLTK's wordnet_ic, such as ic-brown.dat."
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise WorkbenchError(f"Cannot read {path}: {error.strerror}. {way_out}") from error
    counts = []
    for number, line in enumerate(lines[1:], 2):
        if found := _COUNT.fullmatch(line.strip()):
            counts.append(found)
        elif line.strip():
            raise WorkbenchError(f"Line {number} of {path} is not a synset's count. {way_out}")
    if not any(found[4] for found in counts):
        raise WorkbenchError(f"{path} marks no synset as ROOT. {way_out}")
    return counts


def _synsets_by_offset(wordnet: WordNet, pos: int) -> dict[int, int]:
    lines = (wordnet_folder() / "index.sense").read_text("utf-8").splitlines()
    offsets = np.array([int(line.split()[1]) for line in sorted(lines)])
    wanted = parts_of_speech(wordnet)[wordnet.sense_synsets] == pos
    return dict(zip(offsets[wanted].tolist(), wordnet.sense_synsets[wanted].tolist(), strict=True))


def _file_content(wordnet: WordNet, path: Path) -> np.ndarray:
    lines = _read_counts(path)
    counts, totals = np.zeros(len(wordnet.synset_senses)), np.zeros(4)
    for pos, letter in (NOUN, b"n"), (VERB, b"v"):
        given = {int(line[1]): float(line[3]) for line in lines if line[2] == letter}
        totals[pos] = sum(float(line[3]) for line in lines if line[2] == letter and line[4])
        synsets = _synsets_by_offset(wordnet, pos)
        if len(given) == len(synsets):
            # Debian's copy has other offsets than Princeton's, but its synsets are in one order.
            synsets = dict(
                zip(sorted(given), map(synsets.__getitem__, sorted(synsets)), strict=True)
            )
        if not given.keys() <= synsets.keys():
            raise WorkbenchError(
                f"{path} has offsets that this copy of WordNet 3.0 lacks. "
                "Give a file that lists every noun and verb synset of 3.0."
            )
        counts[[synsets[offset] for offset in given]] = list(given.values())
    return _content(counts, totals[parts_of_speech(wordnet)])


def content_kernel(wordnet: WordNet, name: str, counts: Path | None) -> Kernel:
    ancestry = load_ancestry(wordnet)
    content = _file_content(wordnet, counts) if counts else tagged_content(wordnet)
    tables = ancestry.starts, ancestry.keys, content, parts_of_speech(wordnet)
    return partial(_by_content, CONTENT_MEASURES.index(name), *tables)

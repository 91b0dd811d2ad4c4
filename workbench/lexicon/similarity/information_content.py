"""Each synset's information content, from WordNet's tag counts or from a file of counts."""

import re
from functools import cache
from pathlib import Path

import numpy as np

from workbench.data.sources import wordnet_folder
from workbench.lexicon.similarity.ancestry import load_ancestry
from workbench.lexicon.similarity.graphs import NOUN, VERB, parts_of_speech
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import WORDNET_30

INFINITE = 1e300
"""What NLTK gives for an unseen synset's content, and for `jcn` of synonyms."""
_DRIFT = 18
"""Some of Debian's offsets are this far from Princeton's. No two synsets are within 72 bytes."""
_COUNT = re.compile(rb"(\d{1,8})([nv])\s+(\d+(?:\.\d*)?(?:[eE][-+]?\d\d?)?)(\s+ROOT)?")


def _content(counts: np.ndarray, totals: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where((counts > 0) & (totals > 0), np.log(totals / counts), INFINITE)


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


def file_content(wordnet: WordNet, path: Path) -> np.ndarray:
    if wordnet.name != WORDNET_30:
        raise WorkbenchError(
            f"{path} counts WordNet 3.0's synsets, not those of {wordnet.name}. Leave it out."
        )
    lines, pos = _read_counts(path), parts_of_speech(wordnet)
    senses = sorted((wordnet_folder() / "index.sense").read_text("utf-8").splitlines())
    offsets = np.zeros(len(pos), int)
    offsets[wordnet.sense_synsets] = [int(sense.split()[1]) for sense in senses]
    counts, totals = np.zeros(len(pos)), np.zeros(4)
    for part, letter in (NOUN, b"n"), (VERB, b"v"):
        listed = [line for line in lines if line[2] == letter]
        synsets = np.flatnonzero(pos == part)
        synsets = synsets[offsets[synsets].argsort()]
        given = np.array([int(line[1]) for line in listed], int)
        meant = synsets.take(offsets[synsets].searchsorted(given - _DRIFT), mode="clip")
        if (abs(offsets[meant] - given) > _DRIFT).any():
            raise WorkbenchError(f"{path} has offsets that WordNet 3.0 lacks. Give a file for 3.0.")
        counts[meant] = [float(line[3]) for line in listed]
        totals[part] = sum(float(line[3]) for line in listed if line[4])
    return _content(counts, totals[pos])

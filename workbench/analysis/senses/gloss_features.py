"""What the three linear heads for glosses see of a use. `docs/methods.md` has the method."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.analysis.senses.trained_senses import TrainedEntry
from workbench.neural.vectors import softmax, unit

_ALIGNMENT_SHARPNESS = 20
_LEAST_SHARE = 0.01
_USUAL_LENGTH = 20
"""Of a word's vector. The encoder gives a shorter one to a use that it does not recognise."""


class Glosses(NamedTuple):
    """Senses in the encoder's word space."""

    directions: np.ndarray
    """A unit vector for each."""
    example_weights: np.ndarray
    """How much of each is its examples'. Any example brings a sense nearer to every use."""

    @classmethod
    def of(cls, senses: Sequence[np.ndarray]) -> "Glosses":
        """From a `GlossReader`'s rows for each. Examples count for less than the gloss."""
        mixed = [rows[0] + rows[1:].sum(axis=0) / len(rows) for rows in map(unit, senses)]
        return cls(unit(np.stack(mixed)), 1 - 1 / np.array([len(rows) for rows in senses]))

    def only(self, kept: np.ndarray) -> "Glosses":
        return Glosses(self.directions[kept], self.example_weights[kept])


def _lender(entry: TrainedEntry | None) -> TrainedEntry | None:
    """A word with one sense in WordNet, or none, has no distinctions to lend."""
    return entry if entry and len(entry.rows) > 1 else None


def _either(values: np.ndarray, entry: TrainedEntry | None) -> np.ndarray:
    """Features with weights of their own for words that have nothing to borrow from."""
    return np.concatenate([values * bool(entry), values * (not entry)], axis=-1)


def ranking_features(word: np.ndarray, glosses: Glosses, entry: TrainedEntry | None) -> np.ndarray:
    """A row for each sense of a table. It borrows from the most alike of WordNet's, in `entry`."""
    directions, ranks = glosses.directions, np.arange(len(glosses.directions))
    own = [10 * directions @ unit(word), -np.log1p(ranks), ranks == 0, 10 * glosses.example_weights]
    borrowed = np.zeros((len(ranks), 3))
    if entry := _lender(entry):
        p, cosines = entry.probabilities(word), directions @ unit(entry.vectors).T
        shares = softmax(_ALIGNMENT_SHARPNESS * cosines, axis=0)
        borrowed[:, 0] = 10 * cosines @ p
        borrowed[:, 1] = np.log(shares @ p + _LEAST_SHARE)
        # A gloss that is near to a trained sense is near to every use of the word.
        borrowed[:, 2] = 10 * cosines.max(axis=1)
    return np.hstack([_either(np.column_stack(own), entry), borrowed])


def misfit_features(word: np.ndarray, glosses: Glosses) -> np.ndarray:
    """One row, on whether any sense of a table fits. The first column is constant."""
    cosines = glosses.directions @ unit(word)
    best, length = cosines.argmax(), np.linalg.norm(word) / _USUAL_LENGTH
    return np.array([1, 10 * cosines[best], 10 * glosses.example_weights[best], 10 * length])


def addition_features(
    word: np.ndarray, added: Glosses, rivals: np.ndarray, borrowed: bool
) -> np.ndarray:
    """A row for each sense that is added to those with the unit vectors `rivals`.

    All uses of a word are alike, so a sense is judged by what the best rival leaves unexplained.
    A rival with a `borrowed` vector leaves more unexplained of every use.
    """
    direction, length = unit(word), np.linalg.norm(word) / _USUAL_LENGTH
    rival = rivals[(rivals @ direction).argmax()]
    novel = unit(added.directions - np.outer(added.directions @ rival, rival))
    rows = np.tile([1, 10 * length, 10 * rival @ direction, borrowed, 0, 0], (len(novel), 1))
    rows[:, -2], rows[:, -1] = 10 * novel @ direction, 10 * added.example_weights
    return rows

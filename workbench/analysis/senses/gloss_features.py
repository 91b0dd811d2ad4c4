"""What the three linear heads for glosses see of a use. `docs/no-fit.md` has the method.

`word` is a use's vector, and `glosses` has a `gloss_direction` for each sense.
"""

import numpy as np

from workbench.analysis.senses.trained_senses import TrainedEntry, softmax, unit

_ALIGNMENT_SHARPNESS = 20
_LEAST_SHARE = 0.01
_NO_FIT_RANGE = 0.001, 0.2
"""Beyond it, the probability rests on other evidence than the head learned from."""
_SHRINKAGE = 0.05


def gloss_direction(vectors: np.ndarray) -> np.ndarray:
    """One unit vector from a `GlossReader`'s rows. Examples count for less than the gloss."""
    gloss, *examples = unit(vectors)
    return unit(gloss + np.sum(examples, axis=0) / (len(examples) + 1))


def _either(values: np.ndarray, entry: TrainedEntry | None) -> np.ndarray:
    """Features with weights of their own for words that have nothing to borrow from."""
    return np.concatenate([values * bool(entry), values * (not entry)], axis=-1)


def ranking_features(word: np.ndarray, glosses: np.ndarray, entry: TrainedEntry | None) -> np.ndarray:
    """A row for each sense of a table. It borrows from the most alike of WordNet's, in `entry`."""
    entry = entry if entry and len(entry.rows) > 1 else None
    own = np.column_stack([10 * glosses @ unit(word), -np.log1p(np.arange(len(glosses)))])
    borrowed = np.zeros((len(glosses), 3))
    if entry:
        p, cosines = entry.probabilities(word), glosses @ unit(entry.vectors).T
        shares = softmax(_ALIGNMENT_SHARPNESS * cosines, axis=0)
        frequencies = (entry.counts + 1) / (entry.counts + 1).sum()
        borrowed[:, 0] = 10 * cosines @ p
        borrowed[:, 1:] = np.log(shares @ np.column_stack([p, frequencies]) + _LEAST_SHARE)
    return np.hstack([_either(own, entry), borrowed])


def misfit_features(word: np.ndarray, glosses: np.ndarray, entry: TrainedEntry | None) -> np.ndarray:
    """One row, on whether any sense of a table fits."""
    entry = entry if entry and len(entry.rows) > 1 else None
    own = np.array([1, 10 * (glosses @ unit(word)).max()])
    borrowed = np.zeros(2)
    if entry:
        p, senses = entry.probabilities(word), unit(entry.vectors)
        borrowed[:] = 10 * p @ (senses @ glosses.T).max(axis=1), 10 * p @ senses @ unit(word)
    return np.concatenate([_either(own, entry), borrowed])


def addition_features(
    word: np.ndarray, glosses: np.ndarray, rivals: np.ndarray, p: np.ndarray, no_fit: float
) -> np.ndarray:
    """A row for each sense that is added to those with the unit vectors `rivals`.

    All uses of a word are alike, so the residuals compare only what the rivals leave unexplained.
    """
    word = unit(word)
    both = np.vstack([word, glosses])
    gram = rivals @ rivals.T + _SHRINKAGE * np.eye(len(rivals))
    residuals = unit(both - np.linalg.solve(gram, rivals @ both.T).T @ rivals)
    cosines, likeness = rivals @ word, glosses @ rivals.T
    no_fit = min(max(no_fit, _NO_FIT_RANGE[0]), _NO_FIT_RANGE[1])
    shared = [1, np.log(no_fit), 10 * cosines.max(), 10 * cosines @ p]
    own = [glosses @ word, residuals[1:] @ residuals[0], likeness @ p, likeness.max(axis=1)]
    return np.hstack([np.tile(shared, (len(glosses), 1)), 10 * np.column_stack(own)])

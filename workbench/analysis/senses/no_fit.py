"""The probability that none of a word's trained senses fits. `docs/methods.md` has the method."""

from collections.abc import Mapping, Sequence

import numpy as np

from workbench.analysis.senses.trained_senses import TrainedEntry, TrainedSenses
from workbench.neural.vectors import softmax, unit

OUTCOMES = ("fits", "another meaning", "unfamiliar")
"""The classes of the network. The last two are the ways in which no sense fits."""
_SHARPNESS = 25
_CLASSES = ("VERB", "ADJ", "ADV")


class NoFitHead:
    """A one-hidden-layer network on how well a use matches its word's senses, and other words'.

    Those others are two fixed samples of *prototypes*: the commonest senses, and a spread of all.
    """

    def __init__(self, weights: Mapping[str, np.ndarray], senses: TrainedSenses) -> None:
        self._weights = weights
        rows = weights["prototypes"].astype(np.intp)
        self._prototypes = unit(senses.vectors(rows))
        self._places = np.full(len(senses.heads.sense_scales), -1)
        self._places[rows.ravel()] = np.arange(rows.size)

    def features(
        self,
        words: np.ndarray,
        entries: Sequence[TrainedEntry],
        whole: Sequence[TrainedEntry] | None = None,
    ) -> np.ndarray:
        """A row for each use. `whole` has the entries before training took any sense out."""
        sizes = np.array([len(entry.rows) for entry in entries])
        starts, owners = sizes.cumsum() - sizes, np.arange(len(sizes)).repeat(sizes)
        vectors = np.concatenate([entry.vectors for entry in entries])
        lengths, directions = np.sqrt(np.vecdot(words, words)), unit(words)
        dots = np.vecdot(vectors, words[owners])
        cosines = np.vecdot(unit(vectors), directions[owners])
        scores = dots + np.concatenate([entry.priors for entry in entries])
        best = np.lexsort((-scores, owners))[starts]
        odds = np.exp(scores - scores[best][owners])
        totals = np.add.reduceat(odds, starts)
        p = odds / totals[owners]
        top, whitening = vectors[best], self._weights["whitening"]
        whitened = words @ whitening
        columns = [
            lengths,
            np.sqrt(np.vecdot(whitened, whitened)) / lengths,
            np.sqrt(np.vecdot(top, top)),
            np.vecdot(unit(whitened), unit(top @ whitening)),
            dots[best],
            cosines[best],
            p[best],
            scores[best] + np.log(totals),
            np.log1p(np.concatenate([entry.counts for entry in entries])[best]),
            np.log(sizes),
            np.maximum.reduceat(dots, starts),
            np.maximum.reduceat(cosines, starts),
            np.add.reduceat(cosines, starts) / sizes,
            np.add.reduceat(p * cosines, starts),
            np.add.reduceat(p * np.log(p + 1e-9), starts),
        ]
        kinds = [[e.is_borrowed, *(e.pos == pos for pos in _CLASSES)] for e in entries]
        others = self._other_senses(directions, unit(top), whole or entries)
        return np.column_stack([*columns, kinds, *others]).astype(np.float32)

    def _other_senses(
        self, words: np.ndarray, best: np.ndarray, entries: Sequence[TrainedEntry]
    ) -> list[np.ndarray]:
        """How near each use is to other words' senses, and how like its best sense those are."""
        prototypes = self._prototypes
        cosines = words @ prototypes.transpose(0, 2, 1)
        places = self._places[np.concatenate([entry.rows for entry in entries])]
        owners = np.arange(len(entries)).repeat([len(entry.rows) for entry in entries])
        samples, columns = np.divmod(places[places >= 0], prototypes.shape[1])
        cosines[samples, owners[places >= 0], columns] = -1
        nearest = prototypes[np.arange(len(prototypes))[:, None], cosines.argmax(axis=2)]
        highest = cosines.max(axis=2)
        odds = np.exp(_SHARPNESS * (cosines - highest[..., None]))
        totals = odds.sum(axis=2)
        blend = odds @ prototypes / totals[..., None]
        alike = np.vecdot(blend, best), np.vecdot(nearest, best), np.vecdot(blend, blend)
        return [values.T for values in (highest, np.log(totals), *alike)]

    def logits(self, features: np.ndarray) -> np.ndarray:
        """Uses x `OUTCOMES`."""
        weights = self._weights
        hidden = (features @ weights["hidden"] + weights["hidden_bias"]).clip(0)
        return hidden @ weights["output"] + weights["output_bias"]

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        return softmax(self.logits(features))[:, 1:].sum(axis=1)

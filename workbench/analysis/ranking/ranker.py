"""A small network that scores each link of a forest.

A linkage's score adds those of its links, its tags' log-probabilities and its dictionary cost. The
features are the model's probabilities and not its vectors, so a ranker also serves another encoder.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from workbench.analysis.ranking.features import PairFeatures, arc_probabilities
from workbench.neural.head_files import read_head
from workbench.neural.output import EncoderOutput
from workbench.neural.weights import damaged, model_folder
from workbench.parsing.scores import Scores

if TYPE_CHECKING:
    from workbench.parsing.parser import Parser

RANKER = "ranker.safetensors"
VERIFIER = "verifier_"
"""The prefix of the verifier's weights in that file."""
_LONG = 120
"""Past this many tokens the features see only the piece being parsed, as their cost is cubic."""


class LinkFeatures:
    """The features of one sentence's links."""

    def __init__(self, encoded: EncoderOutput) -> None:
        self.encoded = encoded
        self._latest: tuple[np.ndarray, np.ndarray, tuple[np.ndarray, np.ndarray]] | None = None

    @cached_property
    def _whole(self) -> PairFeatures:
        return PairFeatures(self.encoded, self.encoded.upos)

    def __call__(self, left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The features of each distinct pair of tokens, and each link's row among them."""
        # The ranker and the verifier ask in turn about the same forest.
        if not (self._latest and self._latest[0] is left and self._latest[1] is right):
            self._latest = left, right, self._find(left, right)
        return self._latest[2]

    def _find(self, left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        left, right = left.astype(np.intp), right.astype(np.intp)
        if len(self.encoded) <= _LONG:
            size = len(self.encoded) + 1
            cells, rows = left * size + right, np.zeros(size * size, np.intp)
            rows[cells] = 1
            [distinct] = rows.nonzero()
            rows[distinct] = np.arange(len(distinct))
            return self._whole.rows(*np.divmod(distinct, size)), rows[cells]
        # A link to the wall goes with the word at its other end.
        starts = np.where(left > 0, left, right) - 1
        start, stop = (int(starts.min()), int(right.max())) if len(left) else (0, 1)
        part = self.encoded.part(start, stop)
        features = PairFeatures(part, part.upos).rows((left - start).clip(0), right - start)
        return features, np.arange(len(left))


class LinkNetwork(NamedTuple):
    """One hidden layer, and a score for each class of label."""

    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    def units(self, features: np.ndarray) -> np.ndarray:
        return np.maximum(features @ self.hidden.T + self.hidden_bias, 0)

    def scores(self, features: np.ndarray, pairs: np.ndarray, classes: np.ndarray) -> np.ndarray:
        units = self.units(features)[pairs]
        return np.vecdot(units, self.output[classes]) + self.output_bias[classes]


class LinkVerifier(NamedTuple):
    """The probability that each link of one sentence is right, whatever its other links are."""

    network: LinkNetwork
    classes: np.ndarray
    features: LinkFeatures

    def judge(self, left: np.ndarray, right: np.ndarray, labels: np.ndarray) -> np.ndarray:
        features, pairs = self.features(left, right)
        logits = self.network.scores(features, pairs, self.classes[labels])
        p = 1 / (1 + np.exp(np.minimum(-logits, 30)))
        return np.array([p, arc_probabilities(features)[pairs]])

    def plausible(self, tokens: Sequence[int], least: float) -> tuple[np.ndarray, np.ndarray]:
        network, pairs = self.network, np.argwhere(~np.tri(len(tokens), dtype=bool))
        features, rows = self.features(*np.take(tokens, pairs).T)
        bounds = np.log(least / (1 - least), dtype=np.float32) - network.output_bias
        likely = network.units(features) @ network.output.T > bounds
        return pairs, likely[rows].take(self.classes, axis=1)

    def dependents(self, tokens: Collection[int]) -> set[int]:
        heads = self.features.encoded.heads.argmax(axis=1).tolist()
        return {token for token, head in enumerate(heads, 1) if head in tokens}


class Ranker:
    """The parse ranker: a network that scores each link of a forest, and one that verifies it."""

    def __init__(self, weights: Mapping[str, np.ndarray], classes: np.ndarray) -> None:
        """`classes` gives each of the parser's labels its row of the output weights."""
        self._classes = classes
        self._tag_weight, self._cost_weight = weights["tag_and_cost"].tolist()
        self._network = LinkNetwork(*(weights[name] for name in LinkNetwork._fields))
        verifier = [weights[k] for name in LinkNetwork._fields if (k := VERIFIER + name) in weights]
        self._verifier = LinkNetwork(*verifier) if verifier else None

    def scores(self, encoded: EncoderOutput) -> Scores:
        features, classes = LinkFeatures(encoded), self._classes

        def links(left: np.ndarray, right: np.ndarray, labels: np.ndarray) -> np.ndarray:
            return self._network.scores(*features(left, right), classes[labels])

        return Scores(
            tags=self._tag_weight * encoded.upos,
            links=links,
            cost_weight=self._cost_weight,
            verifier=LinkVerifier(self._verifier, classes, features) if self._verifier else None,
        )


@cache
def load_ranker(parser: "Parser", model: str | Path = "fast") -> Ranker:
    """The model's own ranker, or else the shipped one: it reads only probabilities, so it fits."""
    folder = model_folder(model)
    if not (folder / RANKER).exists():
        folder = model_folder("fast")
    weights, classes = read_head(folder / RANKER, "classes")
    try:
        return Ranker(weights, parser.label_classes(classes))
    except KeyError as error:
        raise damaged(folder, error) from error


def link_scores(encoded: EncoderOutput, parser: "Parser", model: str | Path = "fast") -> Scores:
    """What `parser.chart` needs to rank a sentence's linkages by the model."""
    return load_ranker(parser, model).scores(encoded)

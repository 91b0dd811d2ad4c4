"""A small network that scores each link of a forest.

A linkage's score adds those of its links, its tags' log-probabilities and its dictionary cost. The
features are the model's probabilities and not its vectors, so a ranker also serves another encoder.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from workbench.analysis.ranking.features import WIDTH, PairFeatures, arc_probabilities
from workbench.neural.head_files import read_head
from workbench.neural.output import EncoderOutput
from workbench.neural.weights import damaged, model_folder
from workbench.parsing.scores import Scores

if TYPE_CHECKING:
    from workbench.parsing.parser import Parser

RANKER = "ranker.safetensors"
VERIFIER = "verifier_"
"""The prefix of the verifier's weights in that file."""
_LONG = 200
"""Past this many tokens the features see only a chunk and its margins, as their cost is cubic."""


class _Stretch(NamedTuple):
    """The features of the tokens from `first` to `last`, whose numbers there are `offset` less."""

    first: int
    last: int
    offset: int
    features: PairFeatures


class LinkFeatures:
    """The features of one sentence's links."""

    def __init__(self, encoded: EncoderOutput) -> None:
        self.encoded = encoded
        self._stretches: list[_Stretch] = []
        self._latest: tuple[np.ndarray, np.ndarray, tuple[np.ndarray, np.ndarray]] | None = None

    def __call__(self, left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The features of each distinct pair of tokens, and each link's row among them."""
        # The ranker and the verifier ask in turn about the same forest.
        if not (self._latest and self._latest[0] is left and self._latest[1] is right):
            size = len(self.encoded) + 1
            distinct, rows = np.unique(left.astype(np.intp) * size + right, return_inverse=True)
            self._latest = left, right, (self._rows(*np.divmod(distinct, size)), rows)
        return self._latest[2]

    @cached_property
    def _whole(self) -> PairFeatures:
        return PairFeatures(self.encoded, self.encoded.upos)

    def _rows(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """A chunk's forest is scored first, and its stretch then serves all links within it."""
        if len(self.encoded) <= _LONG:
            return self._whole.rows(left, right)
        firsts = np.where(left > 0, left, right)  # A link to the wall goes with its word.
        rows, missing = np.empty((len(left), WIDTH), np.float32), np.ones(len(left), bool)
        while missing.any():
            first, last, offset, features = self._stretch(firsts[missing], right[missing])
            here = missing & (first <= firsts) & (right <= last)
            rows[here] = features.rows((left[here] - offset).clip(0), right[here] - offset)
            missing &= ~here
        return rows

    def _stretch(self, firsts: np.ndarray, lasts: np.ndarray) -> _Stretch:
        """A known one that holds the first of these spans, or else a new one for them all."""
        for known in self._stretches:
            if known.first <= firsts[0] and lasts[0] <= known.last:
                return known
        first, last = int(firsts.min()), int(lasts.max())
        margin = (last - first) // 4
        offset = max(first - 1 - margin, 0)
        part = self.encoded.part(offset, last + margin)
        self._stretches.append(_Stretch(first, last, offset, PairFeatures(part, part.upos)))
        return self._stretches[-1]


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

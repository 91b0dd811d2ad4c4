"""A small network that scores each link of a forest. `docs/trees.md` has the method."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors import SafetensorError, safe_open

from workbench.analysis.ranking.features import pair_features
from workbench.neural.output import EncoderOutput
from workbench.neural.weights import damaged, model_folder
from workbench.parsing.scores import Scores

if TYPE_CHECKING:
    from workbench.parsing.parser import Parser

RANKER = "ranker.safetensors"
_LONG = 120
"""Past this many tokens the features see only the piece being parsed, as their cost is cubic."""


class Ranker:
    """The parse ranker: a one-hidden-layer network that scores each link of a forest."""

    def __init__(self, weights: Mapping[str, np.ndarray], classes: np.ndarray) -> None:
        """`classes` gives each of the parser's labels its row of the output weights."""
        self._weights, self._classes = weights, classes

    def scores(self, encoded: EncoderOutput) -> Scores:
        weights = self._weights

        def links(left: np.ndarray, right: np.ndarray, labels: np.ndarray) -> np.ndarray:
            features, pairs = forest_features(encoded, left, right)
            hidden = np.maximum(features @ weights["hidden"].T + weights["hidden_bias"], 0)
            classes = self._classes[labels]
            scores = np.vecdot(hidden[pairs], weights["output"][classes])
            return scores + weights["output_bias"][classes]

        tag_weight, cost_weight = weights["tag_and_cost"].tolist()
        return Scores(tags=tag_weight * encoded.upos, links=links, cost_weight=cost_weight)


def forest_features(
    encoded: EncoderOutput, left: np.ndarray, right: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The features of each distinct pair of tokens, and each link's row among them."""
    left, right = left.astype(np.intp), right.astype(np.intp)
    if len(encoded) > _LONG and len(left):
        start = int(np.where(left > 0, left, right).min()) - 1
        encoded = encoded.part(start, int(right.max()))
        left, right = (left - start).clip(0), right - start
    size = len(encoded) + 1
    distinct, pairs = np.unique(left * size + right, return_inverse=True)
    return pair_features(encoded, encoded.upos, *np.divmod(distinct, size)), pairs


@cache
def load_ranker(parser: "Parser", model: str | Path = "fast") -> Ranker:
    """The model's own ranker, or else the shipped one: it reads only probabilities, so it fits."""
    folder = model_folder(model)
    if not (folder / RANKER).exists():
        folder = model_folder("fast")
    try:
        with safe_open(folder / RANKER, "numpy") as file:
            weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            return Ranker(weights, parser.label_classes(file.metadata()["classes"].split()))
    except (OSError, SafetensorError, KeyError, TypeError) as error:
        raise damaged(folder, error) from error


def link_scores(encoded: EncoderOutput, parser: "Parser", model: str | Path = "fast") -> Scores:
    """What `parser.chart` needs to rank a sentence's linkages by the model."""
    return load_ranker(parser, model).scores(encoded)

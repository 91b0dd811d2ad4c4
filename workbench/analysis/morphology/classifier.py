"""A small network that scores the pairs of XPOS and FEATS that each word could have."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, chain
from pathlib import Path

import msgspec
import numpy as np
from safetensors import SafetensorError, safe_open

from workbench.analysis.morphology.features import dense_features
from workbench.model.features import parse_features
from workbench.model.tags import UPOS
from workbench.neural.output import EncoderOutput
from workbench.neural.weights import SCALES, damaged, model_folder

MORPHOLOGY = "morphology.safetensors"


class Vocabulary(msgspec.Struct, frozen=True):
    """The names of a classifier's sparse features and of its classes."""

    features: list[str]
    classes: list[tuple[str, str]]
    """Pairs of XPOS and FEATS."""

    def numbering(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.features)}


class MorphologyClassifier:
    """One hidden layer over the encoder's vectors and the sparse features' summed embeddings."""

    def __init__(self, weights: Mapping[str, np.ndarray], vocabulary: Vocabulary) -> None:
        self.classes = vocabulary.classes
        self.columns = tuple(map(np.array, zip(*vocabulary.classes, strict=True)))
        """Each class's XPOS, and each class's FEATS."""
        self.disagreeing = cache(self._disagreeing)
        self._numbers = vocabulary.numbering()
        self._weights = {name: w * weights.get(name + SCALES, 1) for name, w in weights.items()}
        self.allowed = weights["allowed"]
        """`UPOS` x classes: what the treebank has with each part of speech."""

    def scores(
        self, features: Sequence[Sequence[str]], encoded: EncoderOutput | None
    ) -> np.ndarray:
        """Tokens x classes. It is trained to do without the encoder too."""
        weights, numbers = self._weights, self._numbers
        known = [[numbers[name] for name in names if name in numbers] for names in features]
        starts = list(accumulate(map(len, known[:-1]), initial=0))
        sparse = np.add.reduceat(weights["embeddings"][list(chain.from_iterable(known))], starts)
        hidden = sparse @ weights["sparse"].T + weights["hidden_bias"]
        if encoded is not None:
            hidden += dense_features(encoded) @ weights["dense"].T
        return hidden.clip(0) @ weights["output"].T + weights["output_bias"]

    def _disagreeing(self, number: str, person: str) -> np.ndarray:
        """Which classes have another number or person."""
        classes = (parse_features(feats) for _, feats in self.classes)
        stated = ((found.get("Number", number), found.get("Person", person)) for found in classes)
        return np.array([pair != (number, person) for pair in stated])

    def allowed_for(self, tags: Sequence[str]) -> np.ndarray:
        return self.allowed[[UPOS.index(tag) for tag in tags]]


def has_classifier(model: str | Path) -> bool:
    return (model_folder(model) / MORPHOLOGY).exists()


@cache
def load_classifier(model: str | Path = "fast") -> MorphologyClassifier:
    folder = model_folder(model)
    try:
        with safe_open(folder / MORPHOLOGY, "numpy") as file:
            weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            vocabulary = msgspec.json.decode(file.metadata()["vocabulary"], type=Vocabulary)
        return MorphologyClassifier(weights, vocabulary)
    except (OSError, SafetensorError, KeyError, TypeError, msgspec.DecodeError) as error:
        raise damaged(folder, error) from error

"""A small network that scores the pairs of XPOS and FEATS that each word could have."""

import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, chain
from pathlib import Path
from zipfile import BadZipFile

import msgspec
import numpy as np

from workbench.analysis.morphology.features import Arc, dense_features, token_features
from workbench.data.files import written_whole
from workbench.model.features import parse_features
from workbench.model.tags import UPOS
from workbench.model.text import Sentence
from workbench.neural.output import EncoderOutput
from workbench.neural.weights import SCALES, damaged, model_folder

MORPHOLOGY = "morphology.npz"


class NetworkVocabulary(msgspec.Struct, frozen=True):
    """The names of a network's sparse features and of its classes."""

    features: list[str]
    classes: list[tuple[str, ...]]

    def numbering(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.features)}


class Network:
    """One hidden layer over a token's vector and its sparse features' summed embeddings."""

    def __init__(self, weights: Mapping[str, np.ndarray], vocabulary: NetworkVocabulary) -> None:
        self.classes, self._numbers = vocabulary.classes, vocabulary.numbering()
        self.weights = {
            name: w.astype(np.float32) * weights.get(name + SCALES, 1)
            for name, w in weights.items()
        }

    def scores(self, features: Sequence[Sequence[str]], vectors: np.ndarray | None) -> np.ndarray:
        """Tokens x classes. Each token needs a feature that is known."""
        weights, numbers = self.weights, self._numbers
        known = [[n for n in map(numbers.get, names) if n is not None] for names in features]
        starts = list(accumulate(map(len, known[:-1]), initial=0))
        sparse = np.add.reduceat(weights["embeddings"][list(chain.from_iterable(known))], starts)
        hidden = sparse @ weights["sparse"].T + weights["hidden_bias"]
        if vectors is not None:
            hidden += vectors @ weights["dense"].T
        return np.maximum(hidden, 0) @ weights["output"].T + weights["output_bias"]


def save_network(
    path: Path, weights: Mapping[str, np.ndarray], vocabulary: NetworkVocabulary
) -> None:
    """Compressed, so that weights of five or six bits take no more than that."""
    arrays: dict = {"vocabulary": np.array(msgspec.json.encode(vocabulary)), **weights}
    path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **arrays)


def load_network(path: Path) -> Network:
    try:
        with path.open("rb") as file:
            weights = dict(np.load(file))
        vocabulary = msgspec.json.decode(weights.pop("vocabulary").item(), type=NetworkVocabulary)
        return Network(weights, vocabulary)
    except (OSError, EOFError, ValueError, KeyError, BadZipFile, zlib.error) as error:
        raise damaged(path.parent, error) from error


class MorphologyClassifier:
    """A network whose classes are pairs of XPOS and FEATS. It can do without vectors."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.columns = tuple(map(np.array, zip(*network.classes, strict=True)))
        """Each class's XPOS, and each class's FEATS."""
        self.disagreeing = cache(self._disagreeing)

    def _disagreeing(self, number: str, person: str) -> np.ndarray:
        """Which classes have another number or person."""
        classes = map(parse_features, self.columns[1].tolist())
        stated = ((found.get("Number", number), found.get("Person", person)) for found in classes)
        return np.array([pair != (number, person) for pair in stated])

    def allowed_for(self, tags: Sequence[str]) -> np.ndarray:
        """Tokens x classes: 1 for what the treebank has with each part of speech."""
        return self.network.weights["allowed"][[UPOS.index(tag) for tag in tags]]


@cache
def _has_classifier(model: str | Path) -> bool:
    return (model_folder(model) / MORPHOLOGY).exists()


@cache
def _load_classifier(model: str | Path) -> MorphologyClassifier:
    return MorphologyClassifier(load_network(model_folder(model) / MORPHOLOGY))


def classify(
    sentence: Sentence,
    tags: Sequence[str],
    arcs: Sequence[Arc],
    encoded: EncoderOutput | None,
    model: str | Path,
) -> tuple[MorphologyClassifier, np.ndarray]:
    """The classifier, and its scores as tokens x classes.

    A model with no classifier of its own uses that of `fast`, which then goes without vectors.
    """
    vectors = dense_features(encoded) if encoded and _has_classifier(model) else None
    classifier = _load_classifier("fast" if vectors is None else model)
    return classifier, classifier.network.scores(token_features(sentence, tags, arcs), vectors)

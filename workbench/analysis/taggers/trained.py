"""A trained tagger as plain data: a JSON config beside compressed arrays."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from workbench.analysis.taggers.catalogue import DESCRIPTION_FILE
from workbench.analysis.taggers.tagger import (
    Explanation,
    FeatureRow,
    Floats,
    Reason,
    Tagger,
    ranked,
)
from workbench.analysis.taggers.weights import Arrays, FeatureWeights
from workbench.data.digests import file_digest
from workbench.data.files import written_whole
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Target
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent

_ARRAYS_FILE = "tagger.npz"
_VERSION = 1
_REASONS = 10

DAMAGE = (OSError, EOFError, ValueError, LookupError, TypeError, zipfile.BadZipFile, zlib.error)
"""What reading a damaged model can raise."""


@dataclass(frozen=True, slots=True)
class TaggerConfig:
    """The contents of `tagger.json`: a trained tagger's method, settings and labels."""

    method: str
    settings: dict[str, Any] = field(default_factory=dict)
    labels: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By `lemma POS`, commonest first, where the senses are a corpus's own and not WordNet's."""
    examples: int = 0
    version: int = _VERSION
    digest: str = ""
    """Of the arrays' file."""


@dataclass(frozen=True, slots=True)
class TaggerParameters:
    """A trained tagger's checkpoint: its config and its arrays."""

    config: TaggerConfig
    arrays: Arrays

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        with (
            written_whole(folder / DESCRIPTION_FILE) as described,
            written_whole(folder / _ARRAYS_FILE) as draft,
        ):
            with draft.open("wb") as file:
                np.savez_compressed(file, allow_pickle=False, **self.arrays)
            fields = msgspec.to_builtins(self.config) | {"digest": file_digest(draft).hex()}
            described.write_bytes(msgspec.json.format(msgspec.json.encode(fields)) + b"\n")

    @classmethod
    def load(cls, folder: Path) -> "TaggerParameters":
        config = msgspec.json.decode((folder / DESCRIPTION_FILE).read_bytes(), type=TaggerConfig)
        if config.version != _VERSION:
            raise WorkbenchError(f"The tagger in {folder} is of another release. Train it again.")
        if config.digest != file_digest(folder / _ARRAYS_FILE).hex():
            raise ValueError(f"{_ARRAYS_FILE} is not the file that was saved")
        with np.load(folder / _ARRAYS_FILE, allow_pickle=False) as arrays:
            return cls(config, dict(arrays))


def outcome(target: Target, sense: str) -> str:
    """What a table calls a sense. Two words may have the same label."""
    return sense if sense.startswith(f"{target.lemma}%") else f"{target.lemma} {target.pos} {sense}"


class TrainedTagger(Tagger):
    """The base class of taggers that load a sparse table of feature weights."""

    def __init__(
        self, wordnet: WordNet, parameters: TaggerParameters, progress: Progress = silent
    ) -> None:
        super().__init__(wordnet)
        self.method, self.fingerprint = parameters.config.method, parameters.config.digest
        self.labels = parameters.config.labels
        self.weights = FeatureWeights.from_arrays(parameters.arrays, "weights")

    def senses(self, target: Target) -> Sequence[str]:
        return self.labels.get(f"{target.lemma} {target.pos}") or super().senses(target)

    def outcomes(self, target: Target) -> list[str]:
        return [outcome(target, sense) for sense in self.senses(target)]

    def features(self) -> Iterator[FeatureRow]:
        name = cache(self.name)
        return ((name(sense), feature, weight) for sense, feature, weight in self.weights)

    def contrast(self, target: Target, names: Sequence[str], evidence: Floats) -> Explanation:
        """The features that most part the two likeliest senses. `evidence` is senses by names."""
        best, rival = ranked(target)[:2]
        keys = self.senses(target)
        margins = evidence[keys.index(best)] - evidence[keys.index(rival)]
        strongest = np.argsort(-np.abs(margins), kind="stable")[:_REASONS]
        return Explanation(
            f"The evidence for {self.name(best)} over {self.name(rival)} adds up to "
            f"{margins.sum():.2f} in log odds. These features count most.",
            tuple(Reason(names[at], float(margins[at])) for at in strongest if margins[at]),
        )

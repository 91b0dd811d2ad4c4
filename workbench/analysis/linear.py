"""The linear models in `resources/english/`: weights of named features, kept as JSON."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec

from workbench.data.folders import resource

_Model = TypeVar("_Model")


def read_model(file: str, kind: type[_Model]) -> _Model:
    return msgspec.json.decode(resource(f"english/{file}").read_bytes(), type=kind)


def dot(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    """A feature that has no weight counts for nothing."""
    return sum(weights.get(name, 0) * value for name, value in features.items())

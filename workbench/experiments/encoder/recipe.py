"""The settings of a training run."""

from pathlib import Path

import msgspec

from workbench.data.folders import resource
from workbench.model.errors import WorkbenchError


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    encoder: str
    """The hub's name for a model with BERT's architecture. It stays frozen."""
    gloss_encoder: str
    """Any sentence encoder on the hub. It reads each gloss once, and is not needed afterwards."""
    layers: tuple[int, ...]
    """The layers, from 1, whose outputs the heads see."""
    rank: int
    """Of the update to each of the encoder's linear layers (LoRA: Hu and others, 2022)."""
    sense_size: int
    syntax_size: int
    arc_size: int
    steps: int
    steady: float
    """The share of the steps after which the learning rates fall linearly to zero."""
    seed: int
    dropout: float
    prior_dropout: float
    """How often a word is scored without its senses' frequencies."""
    synset_dropout: float
    """How often a synset has to do without its own embedding, as an unseen one must."""
    pieces: dict[str, int]
    """How many word pieces each source gives to a step."""
    rates: dict[str, float]
    losses: dict[str, float]


def read_recipe(method: str) -> Recipe:
    """The recipe that we ship under this name, or the one in this file."""
    shipped = {path.stem: path for path in resource("recipes").glob("*.toml")}
    try:
        return msgspec.toml.decode(shipped.get(method, Path(method)).read_bytes(), type=Recipe)
    except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise WorkbenchError(
            f"Cannot use {method} as a recipe ({error}). "
            f"Give {', '.join(sorted(shipped))} or an edited copy of its file."
        ) from error

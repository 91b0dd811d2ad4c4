"""The settings of a training run."""

from pathlib import Path
from typing import Annotated

import msgspec

from workbench.data.folders import resource
from workbench.model.errors import WorkbenchError


class Recipe(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A training run's hyperparameters and mix of data, as a TOML file gives them."""

    name: str
    encoder: str
    """The hub's name for a BERT, a RoBERTa or a ModernBERT. It stays frozen."""
    teachers: tuple[str, ...] = ()
    """The recipes of larger models, which are trained first and then label all the text."""
    gloss_rows: int = 0
    """In this many more rows of each step, the model's own encoder reads glosses."""
    layers: tuple[int, ...]
    """The layers, from 1, whose outputs the heads see."""
    rank: int
    """Of the update to each of the encoder's linear layers."""
    sense_size: int
    syntax_size: int
    arc_size: int
    width: Annotated[int, msgspec.Meta(gt=0, multiple_of=128)]
    """Of a row, in subwords. Several passages share one. At other multiples of 64, cuDNN's
    attention gives NaN gradients (PyTorch issue 196678)."""
    passage: int
    """The usual length of a passage, in subwords."""
    steps: int
    steady: float
    """The share of the steps after which the learning rates fall linearly to zero."""
    seed: int
    dropout: float
    piece_dropout: float = 0
    """How often a subword is hidden."""
    synset_dropout: float = 0
    """How often a synset has to do without its own embedding, as an unseen one must."""
    prior: float = 0.5
    """In training, the weight of the logarithm of a sense's count."""
    prior_share: float = 1
    """In use, how much of the weight that suits held-out SemCor the counts get."""
    length_penalty: float = 0
    """In use, what a sense's score loses for the mean square of its vector. A long vector would
    otherwise win in contexts that suit none of the senses."""
    rows: dict[str, int]
    """How many rows each source gives to a step. One whose corpus is not given gives none."""
    rates: dict[str, float]
    losses: dict[str, float]

    def __post_init__(self) -> None:
        if not self.teachers and any(task.startswith("taught") for task in self.losses):
            raise ValueError("the `taught` losses need teachers")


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

"""A model's folder: the weights that we trained, and a config that names the pretrained encoder."""

import hashlib
from pathlib import Path

import msgspec

from workbench.data.encoders import Pin
from workbench.data.folders import resource
from workbench.model.errors import WorkbenchError

DESCRIPTION = "model.json"
WEIGHTS = "weights.safetensors"
PEAKS = ".peaks"
"""Ends the name of the largest values that a linear layer's inputs were seen to take."""
SCALES = ".scales"
"""Ends the name of the factors for the rows of a matrix that is stored in bytes."""


class ModelConfig(msgspec.Struct, frozen=True, omit_defaults=True):
    """What `model.json` holds: the pretrained encoder, the labels and the temperature."""

    name: str
    encoder: str
    """Its name on the hub."""
    layers: tuple[int, ...]
    """The encoder's layers, from 1, whose outputs the heads see."""
    relations: tuple[str, ...]
    temperature: float
    """Sense scores are divided by this, which makes their probabilities mean what they say."""
    encoder_megabytes: int = 0
    """What the first use downloads, where that is known."""
    encoder_pin: Pin | None = None
    """If None, the one in `resources/data/encoders.toml`."""
    inventory: str = "3.0 2ef7f117da5f3304"
    """The `WordNet.identity` whose sense ordinals index the weights. By default, WordNet 3.0's."""


def model_folder(name_or_folder: str | Path) -> Path:
    """The folder of the model that we ship under this name, or else this folder."""
    shipped = {path.parent.name: path.parent for path in resource("models").glob(f"*/{WEIGHTS}")}
    folder = shipped.get(str(name_or_folder), Path(name_or_folder))
    if not all((folder / name).is_file() for name in (DESCRIPTION, WEIGHTS)):
        raise WorkbenchError(
            f"There is no model {name_or_folder}. "
            f"Give {', '.join(sorted(shipped))} or a folder that `workbench train` made."
        )
    return folder


def read_config(folder: Path) -> ModelConfig:
    try:
        return msgspec.json.decode((folder / DESCRIPTION).read_bytes(), type=ModelConfig)
    except msgspec.DecodeError as error:
        raise damaged(folder, error) from error


def check_inventory(name_or_folder: str | Path, identity: str) -> None:
    """With one key more or less, every later sense would get its neighbour's row."""
    if (trained := read_config(model_folder(name_or_folder)).inventory) != identity:
        raise WorkbenchError(
            f"The model {name_or_folder} was trained on the sense inventory {trained}, and this "
            f"WordNet is {identity}. Use an unchanged WordNet 3.0, or train the model again."
        )


def damaged(folder: Path, cause: Exception) -> WorkbenchError:
    return WorkbenchError(f"The model in {folder} is damaged ({cause}). Copy or train it again.")


def fingerprint(name_or_folder: str | Path = "fast") -> str:
    """Changes whenever the model's files do."""
    folder = model_folder(name_or_folder)
    digest = hashlib.sha256(msgspec.json.encode(read_config(folder)))
    with (folder / WEIGHTS).open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest()[:16]

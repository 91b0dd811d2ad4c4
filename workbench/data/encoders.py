"""Finds or fetches a pretrained encoder, and checks it against its pinned revision and hashes."""

import tomllib
from pathlib import Path

import msgspec

from workbench.data import downloads
from workbench.data.compiled import bundled
from workbench.data.digests import first_mismatch, remembered_digest
from workbench.data.folders import resource
from workbench.data.resources import (
    WITH_THE_PROGRAM,
    ResourceLocation,
    first_line,
    first_missing,
    pointed_folder,
)
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent

ENCODER_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_VARIABLE = "WORKBENCH_ENCODERS"
_HUB = "Hugging Face"


class Pin(msgspec.Struct, frozen=True):
    """An encoder's pinned revision and hashes: the very files that a model was trained on."""

    revision: str = "main"
    """A commit on the hub."""
    sha256: dict[str, str] = {}


def pin_of(hub_name: str, recorded: Pin | None = None) -> Pin:
    """The one that a model recorded, else ours. An encoder that is new to us has an empty one."""
    ours = tomllib.loads(resource("data/encoders.toml").read_text("utf-8"))
    return recorded or msgspec.convert(ours.get(hub_name, {}), Pin)


def _short(hub_name: str) -> str:
    return hub_name.rpartition("/")[2]


def _here(hub_name: str, pin: Pin) -> tuple[Path, str] | None:
    """Its folder and origin, if no download is needed. The user's folder is the only one tried."""
    if encoders := pointed_folder(_VARIABLE):
        folder = encoders / _short(hub_name)
        way_out = f"Put the files of {hub_name} at revision {pin.revision} there, or unset it."
        if missing := first_missing(folder, ENCODER_FILES):
            raise WorkbenchError(
                f"{_VARIABLE} is {encoders}, which has no {folder.name}/{missing}. {way_out}"
            )
        if wrong := first_mismatch(folder, pin.sha256):
            raise WorkbenchError(
                f"{_VARIABLE} is {encoders}, whose {folder.name}/{wrong} is not the one that "
                f"the model was trained on. {way_out}"
            )
        return folder, _VARIABLE
    if (own := bundled(hub_name)) and not first_mismatch(own, pin.sha256):
        return own, WITH_THE_PROGRAM
    cached = downloads.in_hub_cache(hub_name, pin.revision, ENCODER_FILES)
    return (cached, _HUB) if cached and not first_mismatch(cached, pin.sha256) else None


def has_encoder(hub_name: str, pin: Pin | None = None) -> bool:
    """Whether `encoder_folder` would give it with no download. This never uses the network."""
    try:
        return _here(hub_name, pin_of(hub_name, pin)) is not None
    except WorkbenchError:
        return False


def encoder_source(
    hub_name: str, progress: Progress = silent, pin: Pin | None = None
) -> ResourceLocation:
    name, pin = f"encoder {hub_name}", pin_of(hub_name, pin)
    if here := _here(hub_name, pin):
        return ResourceLocation(name, *here)

    def percent(done: int) -> None:
        progress(f"Fetching {name}", done, 100)

    try:
        folder = downloads.from_hub(hub_name, pin.revision, ENCODER_FILES, pin.sha256, percent)
    except OSError as error:
        raise WorkbenchError(
            f"Cannot fetch {name} ({first_line(error)}). Check the network and try again, "
            f"or set {_VARIABLE} to a folder that holds {_short(hub_name)}/."
        ) from error
    return ResourceLocation(name, folder, _HUB)


def encoder_folder(hub_name: str, progress: Progress = silent, pin: Pin | None = None) -> Path:
    """The folder of an encoder's `config.json`, `tokenizer.json` and `model.safetensors`."""
    return encoder_source(hub_name, progress, pin).folder


def pin_in_use(hub_name: str) -> Pin:
    """For a newly trained model to record."""
    source = encoder_source(hub_name)
    # The hub's cache names a folder after its commit.
    revision = source.folder.name if source.origin == _HUB else pin_of(hub_name).revision
    return Pin(revision, {f: remembered_digest(source.folder / f).hex() for f in ENCODER_FILES})

"""The neural models that the window offers, and getting one ready. Only tasks load anything."""

from collections.abc import Sequence
from contextlib import suppress

from workbench.analysis.taggers.catalogue import DEFAULT_ENCODER, neural_models
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.neural.weights import ModelConfig, model_folder, read_config


def description_of(model: str) -> ModelConfig:
    return read_config(model_folder(model))


def shipped_models() -> dict[str, ModelConfig]:
    """Those that are whole, with the default first. Set-up fetches the default's encoder alone."""
    found = {}
    for model in dict.fromkeys([DEFAULT_ENCODER, *neural_models()]):
        with suppress(WorkbenchError):
            found[model] = description_of(model)
    return found


def to_download(models: Sequence[str], progress: Progress) -> list[str]:
    """Those whose encoder is not on this machine."""
    from workbench.data.encoders import has_encoder

    described = zip(models, map(description_of, models), strict=True)
    return [model for model, its in described if not has_encoder(its.encoder, its.encoder_pin)]


def prepare(models: Sequence[str], may_download: bool, progress: Progress) -> list[str]:
    """Fetch and compile them. Without leave to download, this gives those that would need it."""
    from workbench.neural.model import load_model

    if not may_download and (missing := to_download(models, progress)):
        return missing
    for model in models:
        load_model(model, progress=progress)
    return []

"""A task as it goes to another machine, and what a cluster's worker checks before it starts."""

import gc
import pickle
import platform
import threading
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from workbench.analysis.jobs import Job, Settings
from workbench.analysis.taggers.catalogue import (
    METHODS,
    neural_models,
    pipeline_name,
    split_options,
)
from workbench.execution.fingerprint import (
    code_fingerprint,
    language_data,
    model_fingerprint,
)
from workbench.execution.parallel.tasks import run_task
from workbench.model.errors import WorkbenchError

ENTRY = f"{__name__}:run"
"""Every release must keep this name, and its first argument: see `run`."""

_ONE_AT_A_TIME = threading.Lock()
"""A worker may have several threads, and an analyser serves one."""


def _absolute(model: str) -> str:
    """A worker has its own working folder."""
    name, off, statistical = split_options(model)
    if name not in (*METHODS, *neural_models()):
        name = str(Path(name).absolute())
    return pipeline_name(name, off, statistical and _absolute(statistical))


def arguments(settings: Settings, jobs: Sequence[Job]) -> tuple[bytes, bytes]:
    """For `run`. As bytes, they mean nothing to the scheduler, which need not have our code."""
    task = (
        replace(settings, model=_absolute(settings.model)),
        language_data(),
        model_fingerprint(settings),
        jobs,
    )
    return code_fingerprint(), zlib.compress(pickle.dumps(task), 1)


def run(release: bytes, task: bytes) -> list[bytes]:
    """The release is compared first, as another one's task may be unreadable."""
    worker = f"The worker on {platform.node()}"
    with _ONE_AT_A_TIME:
        if release != code_fingerprint():
            raise WorkbenchError(
                f"{worker} has another version of Sense Workbench. "
                "Install this one there, and start the worker again."
            )
        settings, data, model, jobs = pickle.loads(zlib.decompress(task))
        if part := language_data().difference(data):
            raise WorkbenchError(
                f"{worker} has another {part}. Give it the same, and start the worker again."
            )
        if not _has(settings, model):
            raise WorkbenchError(
                f"{worker} lacks the model {settings.model}, or has another there. "
                "Copy the folder to that path on every worker."
            )
        gc.set_threshold(20_000)
        try:
            return run_task(settings, jobs)
        except WorkbenchError as error:
            raise WorkbenchError(f"{worker} failed. {error}") from None


def _has(settings: Settings, model: bytes) -> bool:
    try:
        return model_fingerprint(settings) == model
    except WorkbenchError:
        return False

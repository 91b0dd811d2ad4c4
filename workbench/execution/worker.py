"""What runs in a process that analyses for the window. A thread would hold the GIL against it."""

import gc
import os
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from workbench.analysis.jobs import EVERYTHING, Job, Settings
from workbench.execution.fingerprint import LanguageData, refuse_if_edited
from workbench.execution.suggestion_cache import Packed, pack
from workbench.model.inventory import InventorySpec
from workbench.model.progress import Progress

if TYPE_CHECKING:
    from workbench.analysis.analyser import Analyser


@dataclass(frozen=True, slots=True)
class Ready:
    """The worker can take a job."""


@dataclass(frozen=True, slots=True)
class Done:
    """The results of a job, one for each of its sentences."""

    results: list[Packed]


def calm_collector() -> None:
    """Call once all is loaded. A full garbage collection would hold up a click for 100 ms."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 500)


@cache
def _analyser(settings: Settings) -> "Analyser":
    """Kept even if the model is trained again meanwhile, as the window's fingerprint is."""
    from workbench.analysis.analyser import Analyser

    return Analyser(settings)


@lru_cache(2)
def _with_inventory(settings: Settings, inventory: InventorySpec) -> "Analyser":
    return _analyser(settings).with_inventory(inventory)


def prepare(settings: Settings, data: LanguageData, background: bool, progress: Progress) -> Ready:
    """A worker's first call, which loads everything."""
    if background and hasattr(os, "nice"):
        os.nice(10)
    refuse_if_edited(data)
    _analyser(settings).prepare(EVERYTHING, progress)
    calm_collector()
    return Ready()


def analyse(settings: Settings, inventory: InventorySpec, job: Job, progress: Progress) -> Done:
    analyses = (analysis for (analysis,) in _with_inventory(settings, inventory).analyse(job))
    return Done(list(map(partial(pack, layers=job.wants.layers), analyses, job.decisions.values())))

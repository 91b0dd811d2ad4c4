"""What runs in a process that analyses for the window. A thread would hold the GIL against it."""

import gc
import os
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from workbench.analysis.jobs import EVERYTHING, Job, Settings
from workbench.execution.encoder_cache import EncoderCache
from workbench.execution.fingerprint import LanguageData, refuse_if_edited
from workbench.execution.parallel.cores import free_cores
from workbench.execution.suggestion_cache import Packed, pack
from workbench.model.inventory import InventorySpec
from workbench.model.progress import Progress

if TYPE_CHECKING:
    from workbench.analysis.analyser import Analyser

_ENCODED = EncoderCache()


@dataclass(frozen=True, slots=True)
class Ready:
    """The worker can take a job."""

    free_cores: int
    """How many back workers the machine has room for. It is slow to find, so the front gives 1."""
    tagger_parses: bool
    """Whether its senses need the links."""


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
    """A worker's first call, which loads all that its first jobs need."""
    if background and hasattr(os, "nice"):
        os.nice(10)
    refuse_if_edited(data)
    cores, analyser = free_cores() if background else 1, _analyser(settings)
    analyser.prepare(replace(EVERYTHING, parse=not background, phrases=not background), progress)
    calm_collector()
    return Ready(cores, analyser.tagger.parses)


def analyse(settings: Settings, inventory: InventorySpec, job: Job, progress: Progress) -> Done:
    """A passage that gets its links later is not encoded again then."""
    analyser, wants = _with_inventory(settings, inventory), job.wants
    kept = _ENCODED.pop(job.passage, analyser.model.heads) if wants.parse else None
    analyses = [analysis for (analysis,) in analyser.analyse(job, kept)]
    if not wants.parse:
        _ENCODED.put(job.passage, analyser.encode(job.passage))
    return Done(list(map(partial(pack, layers=wants.layers), analyses, job.decisions.values())))

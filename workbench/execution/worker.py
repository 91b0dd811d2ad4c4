"""What runs in a process that analyses for the window. A thread would hold the GIL against it."""

import gc
import os
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from workbench.analysis.jobs import EVERYTHING, Job, Settings
from workbench.execution.fingerprint import LanguageData, refuse_if_edited
from workbench.execution.first_pass import FirstPass, FirstPassCache
from workbench.execution.parallel.cores import free_cores
from workbench.execution.suggestion_cache import Packed, pack, unpack
from workbench.model.inventory import InventorySpec
from workbench.model.progress import Progress

if TYPE_CHECKING:
    from workbench.analysis.analyser import Analyser

_FIRST_PASSES = FirstPassCache()


@dataclass(frozen=True, slots=True)
class Capacity:
    """How many back workers the machine has room for."""

    workers: int


@dataclass(frozen=True, slots=True)
class Ready:
    """The worker can take a job."""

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


def measure_capacity(progress: Progress) -> Capacity:
    """Too slow for the window. A back worker tells it first, so that the others load beside it."""
    return Capacity(free_cores())


def prepare(settings: Settings, data: LanguageData, background: bool, progress: Progress) -> Ready:
    """Loads all that a worker's first jobs need."""
    if background and hasattr(os, "nice"):
        os.nice(10)
    refuse_if_edited(data)
    analyser = _analyser(settings)
    analyser.prepare(replace(EVERYTHING, parse=not background, phrases=not background), progress)
    calm_collector()
    return Ready(analyser.tagger.parses)


def analyse(settings: Settings, inventory: InventorySpec, job: Job, progress: Progress) -> Done:
    """A passage that gets its links later keeps what it has got by then."""
    analyser, wants = _with_inventory(settings, inventory), job.wants
    first = _FIRST_PASSES.pop(job.passage, inventory, analyser.model.heads) if wants.parse else None
    undecided = [at for at, decisions in job.decisions.items() if not decisions]
    if first and wants == EVERYTHING and job.decisions.keys() <= first.analyses.keys() & undecided:
        analyses = [
            analyser.with_links(job.passage[at], first.encodings[at], unpack(first.analyses[at]))
            for at in job.decisions
        ]
    else:
        encodings = first.encodings if first else ()
        analyses = [analysis for (analysis,) in analyser.analyse(job, encodings)]
    results = list(map(pack, analyses, job.decisions.values()))
    if not wants.parse:
        kept = {at: r for at, r in zip(job.decisions, results, strict=True) if at in undecided}
        _FIRST_PASSES.put(job.passage, inventory, FirstPass(analyser.encode(job.passage), kept))
    return Done(results)

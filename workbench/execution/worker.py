"""What runs in a process that analyses for the window. A thread would hold the GIL against it."""

import gc
import os
from dataclasses import dataclass
from multiprocessing.connection import Connection

from workbench.analysis.jobs import EVERYTHING, Job, Settings
from workbench.execution.fingerprint import LanguageData, refuse_if_edited
from workbench.execution.processes import Failed, ProgressUpdate, cause_of
from workbench.execution.suggestion_cache import Packed, pack


@dataclass(frozen=True, slots=True)
class Ready:
    """The worker can take a job."""


@dataclass(frozen=True, slots=True)
class Done:
    results: list[Packed]


def calm_collector() -> None:
    """Call once all is loaded. A full garbage collection would hold up a click for 100 ms."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 500)


def serve(pipe: Connection, settings: Settings, data: LanguageData, background: bool) -> None:
    """Sends `Ready` or `Failed`, and then for each job `Done` or `Failed`."""
    if background and hasattr(os, "nice"):
        os.nice(10)
    try:
        from workbench.analysis.analyser import Analyser

        refuse_if_edited(data)
        analyser = Analyser(settings)
        analyser.prepare(EVERYTHING, lambda *step: pipe.send(ProgressUpdate(*step)))
    except Exception as error:
        pipe.send(Failed(cause_of(error)))
        return
    calm_collector()
    pipe.send(Ready())
    while True:
        job: Job = pipe.recv()
        try:
            analyses = (analysis for (analysis,) in analyser.analyse(job))
            results = list(map(pack, analyses, job.decisions.values()))
        except Exception as error:
            pipe.send(Failed(cause_of(error)))
        else:
            pipe.send(Done(results))

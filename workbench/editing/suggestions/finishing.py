"""Analysing what a project's cache lacks, and waiting for it, as a command or a script does."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from workbench.analysis.jobs import EVERYTHING, Job, Settings, Wants
from workbench.editing.project import Project
from workbench.editing.snapshot import snapshot
from workbench.editing.suggestions.sense_adapter import ELSEWHERE, SenseAdapter
from workbench.editing.suggestions.suggestions import WITHOUT_PARSE, Suggestions
from workbench.execution.analysers import analyser_for
from workbench.execution.batch_runner import BatchRunner
from workbench.execution.fingerprint import language_data, refuse_if_edited
from workbench.execution.suggestion_cache import pack
from workbench.model.analysis import Analysis
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import Decision, ParseDecision
from workbench.model.progress import Progress, silent


class Finisher:
    def __init__(
        self, project: Project, parse: bool, settings: Settings, annotator: str | None = None
    ) -> None:
        refuse_if_edited(language_data())
        self.suggestions = Suggestions(project, settings)
        self.signed = {id_: project.signed(id_, annotator) for id_ in project.decision_counts()}
        """Read once, so that results belong together even if the user carries on meanwhile."""
        self._settings = settings
        # Once a parse is needed the rest costs little, and the window can use a whole analysis.
        self._wants = EVERYTHING if parse else Wants(senses=True, vectors=True)
        self._mark = b"" if parse else WITHOUT_PARSE

    def close(self) -> None:
        self.suggestions.cache.close()

    def decisions(self, sentence: int) -> tuple[Decision, ...]:
        return tuple(signed.decision for signed in self.signed.get(sentence, ()))

    def _keys(self, sentence: int) -> tuple[bytes, bytes]:
        """Where a whole analysis would be, and where ours goes."""
        inputs = self.suggestions.inputs(sentence, self.decisions(sentence))
        return inputs, inputs + self._mark

    def _job(self, sentences: Iterable[int]) -> tuple[list[int], Job]:
        decisions = {sentence: self.decisions(sentence) for sentence in sentences}
        # Parse decisions bear on senses, through parts of speech and verb frames.
        parsed = any(isinstance(d, ParseDecision) for found in decisions.values() for d in found)
        wants = EVERYTHING if parsed else self._wants
        return list(decisions), self.suggestions.job(decisions, wants)

    def finish(
        self, sentences: Sequence[int], processes: int | None = 1, progress: Progress = silent
    ) -> None:
        cache = self.suggestions.cache
        missing = [s for s in sentences if not any(map(cache.summary, self._keys(s)))]
        work = (self._job(group) for _, group in groupby(missing, self.suggestions.neighbours))
        done = 0
        for ids, analyses in BatchRunner(self._settings, processes, progress).run(work):
            results = zip(ids, analyses, strict=True)
            cache.store((self._keys(s)[1], pack(a, self.decisions(s))) for s, (a,) in results)
            done += len(ids)
            progress("Analysing", done, len(missing))

    def analysis(self, sentence: int, linkage: int = 0) -> Analysis:
        """From the cache, or afresh if that has proved damaged or the linkage is not the best."""
        if linkage:
            wants = replace(EVERYTHING, linkages=range(linkage, linkage + 1))
            job = self.suggestions.job({sentence: self.decisions(sentence)}, wants)
            return analyser_for(self._settings).analyse(job)[0][0]
        cached = next(
            filter(None, map(self.suggestions.cache.analysis, self._keys(sentence))), None
        )
        return cached or analyser_for(self._settings).analyse(self._job([sentence])[1])[0][0]


def learning_from(
    path: Path, sentences: Iterable[AnalysedSentence], runner: BatchRunner
) -> Iterator[AnalysedSentence]:
    """Other texts' sentences, analysed with vectors, with what the project's tags teach.

    The project's own sentences are analysed on this machine, even if the runner has a cluster.
    """
    with snapshot(path) as project, closing(Finisher(project, False, runner.settings)) as finisher:
        tagged = [id_ for id_, (_, senses) in project.decision_counts().items() if senses]
        finisher.finish(tagged, runner.processes, runner.progress)
        memory = SenseAdapter(project, finisher.suggestions)
        for analysed in sentences:
            analysis = memory.settle(analysed.analysis, (), ELSEWHERE)
            yield replace(analysed, analysis=analysis, own_senses=memory.offered(analysis))

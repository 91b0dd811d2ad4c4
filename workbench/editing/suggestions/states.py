"""Putting together what the user sees of a sentence. Every view and export goes through here."""

from dataclasses import replace

from workbench.analysis.jobs import Settings
from workbench.editing.project import Project
from workbench.editing.state import SentenceState
from workbench.editing.suggestions.analyses import ProjectAnalyses
from workbench.editing.suggestions.sense_adapter import SenseAdapter
from workbench.model.analysis import Analysis, Target
from workbench.model.decisions import Decision
from workbench.model.tagging import Summary, summarise, with_senses

Revisions = dict[tuple[int, tuple[int, ...], str, str], tuple[tuple[str, float], ...]]
"""New probabilities, by a word's sentence, tokens, lemma and part of speech."""


class StateBuilder:
    """Builds a `SentenceState`: an analysis, with the sense decisions and what they teach."""

    def __init__(self, project: Project, settings: Settings) -> None:
        self.project = project
        self.analyses = ProjectAnalyses(project, settings)
        self.adapter = SenseAdapter(project, self.analyses)
        self.revisions: Revisions = {}
        """From a tagger that has seen the whole document. They replace the suggested senses."""

    def close(self) -> None:
        self.analyses.cache.close()

    def build(
        self, id_: int, decisions: tuple[Decision, ...], analysis: Analysis | None, pending: bool
    ) -> SentenceState:
        """`analysis` is as a worker gives it."""
        if analysis:
            analysis = self._adapted(id_, decisions, analysis)
            if self.revisions and analysis.targets:
                targets = tuple(self._revised(id_, target) for target in analysis.targets)
                analysis = replace(analysis, targets=targets)
        return SentenceState(id_, self.project.sentence(id_), decisions, analysis, pending)

    def cached(self, id_: int) -> SentenceState:
        """From the decisions in force and the cache. It is pending until that has its links too."""
        decisions, analyses = self.project.decisions(id_), self.analyses
        whole = analyses.analysis(id_, inputs := analyses.inputs(id_, decisions))
        found = whole or analyses.analysis(id_, inputs, parse=False)
        return self.build(id_, decisions, found, whole is None)

    def summary(self, id_: int, decisions: tuple[Decision, ...], analysis: Analysis) -> Summary:
        if self.adapter.hidden:  # Its words are still there to be counted.
            return summarise(with_senses(analysis, decisions), decisions, self.project.layers)
        return summarise(self._adapted(id_, decisions, analysis), decisions, self.project.layers)

    def _adapted(self, id_: int, decisions: tuple[Decision, ...], analysis: Analysis) -> Analysis:
        return self.adapter.apply(analysis, decisions, self.project.place(id_)[0].id)

    def _revised(self, id_: int, target: Target) -> Target:
        senses = self.revisions.get((id_, target.tokens, target.lemma, target.pos))
        if not (senses and target.senses):
            return target
        return self.adapter.grouped(replace(target.fine, senses=senses))

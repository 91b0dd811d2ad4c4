"""A project's analyses: what each depends on, where it is cached, and how to ask for it."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace

from workbench.analysis.jobs import EVERYTHING, Job, Settings, Wants
from workbench.editing.project import Project
from workbench.execution.fingerprint import fingerprint
from workbench.execution.suggestion_cache import WITHOUT_PARSE, SuggestionCache
from workbench.execution.worker_handle import Request
from workbench.model.analysis import Target
from workbench.model.decisions import AnalysisInput, Decision, ParseDecision
from workbench.model.text import DocumentEntry
from workbench.model.trees import Layers
from workbench.neural.passages import passages


def wants_without_links(decisions: Iterable[Iterable[Decision]]) -> Wants:
    """Decisions on the parse may need the parser all the same, and the rest then costs little."""
    if any(isinstance(decision, ParseDecision) for found in decisions for decision in found):
        return EVERYTHING
    return Wants(senses=True, vectors=True, tree=True)


def analysis_inputs(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    return tuple(d for d in decisions if isinstance(d, AnalysisInput))


class ProjectAnalyses:
    """The cache of a project's analyses, with each sentence's key in it and job for it."""

    def __init__(self, project: Project, settings: Settings) -> None:
        settings = replace(settings, inventory=project.inventory)
        self._project, self.settings = project, settings
        self.cache = SuggestionCache(project.id, fingerprint(settings))
        self._passages: dict[int, tuple[DocumentEntry, list[range]]] = {}

    @property
    def layers(self) -> Layers:
        return self._project.layers if self.settings.links else "trees"

    def _passage(self, sentence: int) -> tuple[DocumentEntry, range, int]:
        """A sentence's document, the indexes of its passage there, and its own."""
        entry, index = self._project.place(sentence)
        known, by_sentence = self._passages.get(entry.id, (None, []))
        if known is not entry:
            by_sentence = [passage for passage in passages(entry.lengths) for _ in passage]
            self._passages[entry.id] = entry, by_sentence
        return entry, by_sentence[index], index

    def neighbours(self, sentence: int) -> tuple[int, ...]:
        """The sentences of its passage, itself among them."""
        entry, passage, _ = self._passage(sentence)
        return entry.sentences[passage.start : passage.stop]

    def inputs(self, sentence: int, decisions: Iterable[Decision]) -> bytes:
        """The hash of all that the sentence's analysis depends on."""
        entry, passage, index = self._passage(sentence)
        context = b"".join(entry.digests[passage.start : passage.stop])
        own = repr((index - passage.start, analysis_inputs(decisions), self.layers)).encode()
        return hashlib.blake2b(context + own, digest_size=16).digest()

    def target(self, sentence: int, token: int) -> Target | None:
        """The model's own target at a token, if the sentence is analysed under its decisions."""
        if sentence not in self._project:
            return None
        inputs = self.inputs(sentence, self._project.decisions(sentence))
        return self.cache.any_target(inputs, token)

    def job(self, wanted: Mapping[int, tuple[Decision, ...]], wants: Wants) -> Job:
        """The job for some sentences of one passage, given by id with their decisions."""
        passage = self.neighbours(next(iter(wanted)))
        decisions = {passage.index(id_): analysis_inputs(found) for id_, found in wanted.items()}
        wants = replace(wants, layers=self.layers)
        return Job(tuple(map(self._project.sentence, passage)), decisions, wants)

    def request(self, wanted: Mapping[int, tuple[Decision, ...]], wants: Wants) -> Request:
        """`job` for a window's worker, with the keys that its results go under."""
        suffix = b"" if wants.parse else WITHOUT_PARSE
        inputs = {id_: self.inputs(id_, decisions) + suffix for id_, decisions in wanted.items()}
        return Request(self.job(wanted, wants), inputs, self.settings.inventory)

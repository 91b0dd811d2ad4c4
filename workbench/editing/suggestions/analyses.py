"""A project's analyses: what each depends on, where it is cached, and how to ask for it."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace

from workbench.analysis.jobs import EVERYTHING, Job, Settings, Wants
from workbench.analysis.taggers.catalogue import choose
from workbench.editing.project import Project
from workbench.execution.fingerprint import fingerprint
from workbench.execution.suggestion_cache import INPUTS_BYTES, WITHOUT_PARSE, SuggestionCache
from workbench.execution.worker_handle import Request
from workbench.model.analysis import Analysis, Target
from workbench.model.decisions import AnalysisInput, Decision, ParseDecision
from workbench.model.tagging import Summary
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
        by_model = settings.tree_from == "model" and settings.ranker == "learned"
        self._shares = by_model and choose(settings.model).neural
        """Whether senses and trees owe nothing to links, so that all layers share an analysis."""
        named = replace(settings, links=True) if self._shares else settings
        self.cache = SuggestionCache(project.id, fingerprint(named))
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
        apart = self.layers == "trees" and not self._shares
        own = repr((index - passage.start, analysis_inputs(decisions), apart)).encode()
        return hashlib.blake2b(context + own, digest_size=INPUTS_BYTES).digest()

    def keys(self, inputs: bytes, parse: bool = True) -> tuple[bytes, ...]:
        """Where an analysis that will do may be cached. A new one goes under the last."""
        return (inputs,) if parse and self.layers != "trees" else (inputs, inputs + WITHOUT_PARSE)

    def summary(self, inputs: bytes, parse: bool = True) -> Summary | None:
        found = (self.cache.summary(key, self.layers) for key in self.keys(inputs, parse))
        return next(filter(None, found), None)

    def analysis(self, sentence: int, inputs: bytes, parse: bool = True) -> Analysis | None:
        """The cached one, with the project's layers. Unless `parse`, it may lack the links."""
        found = next(filter(None, map(self.cache.analysis, self.keys(inputs, parse))), None)
        if not (found and found.parse and self.layers == "trees"):
            return found
        from workbench.analysis.contexts import with_contexts
        from workbench.lexicon.wordnet import load_wordnet

        words = self._project.sentence(sentence), found.lemmas, found.tags
        targets = with_contexts(load_wordnet(), *words, None, found.tree or (), found.targets or ())
        return replace(found, parse=None, phrases=None, targets=targets)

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
        inputs = {
            id_: self.keys(self.inputs(id_, decisions), wants.parse)[-1]
            for id_, decisions in wanted.items()
        }
        return Request(self.job(wanted, wants), inputs, self.settings.inventory)

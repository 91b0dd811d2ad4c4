"""From sentences and decisions to suggestions: the encoder, the parser and WordNet, joined.

Each part is imported and loaded when a job first needs it, as each takes a moment.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from threadpoolctl import ThreadpoolController

from workbench.analysis.attachments import other_attachments
from workbench.analysis.collocations import collocations_by_count, find_collocations
from workbench.analysis.contexts import with_contexts
from workbench.analysis.dependencies import dependency_tree
from workbench.analysis.frames import with_frames
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.analysis.learning import with_vectors
from workbench.analysis.lemmas import lemmatise
from workbench.analysis.parts_of_speech import following_linkage, model_tags, with_own_tags
from workbench.analysis.taggers.catalogue import choose
from workbench.analysis.taggers.features import content_words
from workbench.analysis.taggers.given import given_scores, with_given_lemmas
from workbench.analysis.taggers.loading import load_tagger
from workbench.analysis.taggers.tagger import Entry, Tagger, TaggerInput
from workbench.analysis.targets import find_targets
from workbench.data.steps import numbered
from workbench.lexicon.wordnet import WordNet, load_wordnet
from workbench.model.analysis import Analysis, Collocation
from workbench.model.decisions import (
    Decision,
    LemmaDecision,
    LinkageDecision,
    LinkDecision,
    PosDecision,
)
from workbench.model.errors import interruptible
from workbench.model.linkage import Linkage
from workbench.model.progress import Progress, silent
from workbench.model.text import Sentence

if TYPE_CHECKING:
    from workbench.neural.model import Model
    from workbench.neural.output import EncoderOutput
    from workbench.parsing.parser import Chart, Parser


class _Case(NamedTuple):
    """One sentence of a job."""

    sentence: Sentence
    reading: "EncoderOutput | None"
    decisions: Sequence[Decision]
    wants: Wants


class Analyser:
    """It keeps the latest passage's readings and sentence's forests, so a decision is quick."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._choice = choose(settings.model)
        self._progress: Progress = silent
        self._thread_pools = ThreadpoolController()
        self.readings = lru_cache(1)(self._read)
        self._chart = lru_cache(1)(self._new_chart)
        self._undecided = lru_cache(1)(self._best_undecided)

    @cached_property
    def wordnet(self) -> WordNet:
        return load_wordnet(self._progress)

    @cached_property
    def model(self) -> "Model":
        from workbench.neural.model import load_model

        return load_model(self._choice.encoder, progress=self._progress)

    @cached_property
    def parser(self) -> "Parser":
        from workbench.parsing.parser import load_parser

        return load_parser(self._progress)

    @cached_property
    def tagger(self) -> Tagger:
        return load_tagger(self.wordnet, self._choice, lambda: self.model, self._progress)

    def prepare(
        self, wants: Wants, progress: Progress = silent, passage: Sequence[Sentence] = ()
    ) -> None:
        """Load what such jobs need now, fetching and compiling it if this is its first use."""
        self._progress = progress
        wants = self._widened(wants)
        needed = {"wordnet": True, "model": self._reads(wants, passage), "parser": wants.parse}
        parts = list(filter(needed.get, needed))
        for step, part in enumerate(parts, 1):
            self._progress = numbered(progress, step, len(parts))
            getattr(self, part)
        self._progress = progress

    def _widened(self, wants: Wants) -> Wants:
        needs_contexts = wants.senses and self.tagger.parses
        return replace(wants, parse=True, tree=True) if needs_contexts else wants

    def _reads(self, wants: Wants, passage: Sequence[Sentence]) -> bool:
        if not wants.senses:
            return self.settings.ranker == "learned"
        given = bool(passage) and all(sentence.given for sentence in passage)
        return self.tagger.reads or wants.vectors or not given

    def _read(self, passage: tuple[Sentence, ...]) -> list["EncoderOutput"]:
        return self.model.read([sentence.forms for sentence in passage])

    def _new_chart(
        self, sentence: Sentence, reading: "EncoderOutput | None", given: bool
    ) -> "Chart":
        if given:
            from workbench.parsing.scores import Scores

            tags = [tag for _, tag in sentence.given]
            return self.parser.chart(sentence.tokens, Scores(given_scores(sentence)), tags)
        if reading is None or self.settings.ranker == "cost":
            return self.parser.chart(sentence.tokens)
        from workbench.analysis.ranking import link_scores

        scores = link_scores(reading, self.parser, self._choice.encoder)
        return self.parser.chart(sentence.tokens, scores, model_tags(reading.upos, ()))

    def _best_undecided(self, chart: "Chart") -> Linkage:
        return chart.parse().linkages[0]

    def analyse(self, job: Job) -> list[list[Analysis]]:
        """For each sentence asked for, an analysis of each linkage asked for."""
        # On arrays this small, a script's BLAS threads would only spin, and take twice the time.
        with self._thread_pools.limit(limits=1, user_api="blas"), interruptible():
            return self._analyse(job)

    def _analyse(self, job: Job) -> list[list[Analysis]]:
        passage, wants = job.passage, self._widened(job.wants)
        readings: Sequence[EncoderOutput | None] = (
            self.readings(passage) if self._reads(wants, passage) else [None] * len(passage)
        )
        topic = self._topic(passage, readings) if wants.senses and not self._choice.neural else ()
        cases = (_Case(passage[i], readings[i], job.decisions[i], wants) for i in job.decisions)
        return [
            [self._tagged(case, a, topic) for a in self._analyses(case, job.one_attachment)]
            for case in cases
        ]

    def _topic(
        self, passage: Sequence[Sentence], readings: Sequence["EncoderOutput | None"]
    ) -> tuple[Entry, ...]:
        """The content words, with no decisions: one sentence's must not change another's senses."""
        topic = []
        for sentence, reading in zip(passage, readings, strict=True):
            tags = model_tags(reading.upos if reading else given_scores(sentence), ())
            topic += content_words(self._lemmas(_Case(sentence, reading, (), Wants()), tags), tags)
        return tuple(topic)

    def _lemmas(self, case: _Case, tags: Sequence[str]) -> tuple[str, ...]:
        sentence, reading, decisions, _ = case
        lemmas = lemmatise(self.wordnet, sentence.forms, tags, decisions)
        if reading or not sentence.given:
            return lemmas
        own = {d.token for d in decisions if isinstance(d, LemmaDecision | PosDecision)}
        return with_given_lemmas(sentence, lemmas, own)

    def _tagged(self, case: _Case, analysis: Analysis, topic: tuple[Entry, ...]) -> Analysis:
        sentence, reading, decisions, _ = case
        if analysis.targets is None:
            return analysis
        tagger, model = self.tagger, analysis.model
        line = TaggerInput(
            sentence, analysis.lemmas, analysis.tags, analysis.targets, topic, reading
        )
        targets = tagger.tag(line)
        if decisions and analysis.tree and self._choice.neural:
            targets = with_frames(self.wordnet, targets, decisions)
        if tagger.fingerprint:
            model = f"{tagger.method} {tagger.fingerprint[:12]} {model}".strip()
        return replace(analysis, targets=targets, tagger=tagger.method, model=model)

    def _analyses(self, case: _Case, one_attachment: bool) -> list[Analysis]:
        sentence, reading, decisions, wants = case
        filtered = any(
            isinstance(d, LinkDecision | LinkageDecision | PosDecision) for d in decisions
        )
        given = wants.senses and reading is None
        scores = reading.upos if reading else given_scores(sentence) if given else None
        suggested = None if scores is None else model_tags(scores, decisions)
        if suggested and not wants.parse and not filtered:
            return [self._words(case, suggested)]

        chart = self._chart(sentence, reading, given)
        # In this order, as the chart keeps only its latest survey.
        undecided = self._undecided(chart) if filtered and suggested else None
        implied = other_attachments(decisions) if one_attachment else []
        parse = chart.parse([*decisions, *implied], wants.linkages.stop, wants.checkers)
        if implied and parse.conflict:  # Only what a person decided can be in conflict.
            parse = chart.parse(decisions, wants.linkages.stop, wants.checkers)
        analyses = []
        for index in range(min(wants.linkages.start, len(parse.linkages) - 1), len(parse.linkages)):
            linkage = parse.linkages[index]
            tags: Sequence[str] = linkage.tags
            if suggested:
                tags = following_linkage(
                    suggested, linkage, undecided or parse.linkages[0], decisions
                )
            words = self._words(case, tags)
            analysis = replace(words, parse=parse, linkage=index)
            analyses.append(self._syntax(case, analysis, linkage))
        return analyses

    def _words(self, case: _Case, tags: Sequence[str]) -> Analysis:
        sentence, reading, decisions, wants = case
        wordnet = self.wordnet
        tags = with_own_tags(tags, decisions)
        lemmas = self._lemmas(case, tags)
        model = f"{self.model.name} {self.model.fingerprint[:12]}" if reading else ""
        if not wants.senses:
            return Analysis(lemmas, tags, model=model)
        collocations: tuple[Collocation, ...] = ()
        if sentence.instances is None and reading:
            collocations = find_collocations(wordnet, sentence, tags, reading)
        elif sentence.instances is None:
            collocations = collocations_by_count(wordnet, sentence, tags)
        found = find_targets(wordnet, sentence, tags, lemmas, collocations, decisions, reading)
        if wants.vectors and reading:
            found = with_vectors(found, reading)
        return Analysis(lemmas, tags, targets=found, collocations=collocations, model=model)

    def _syntax(self, case: _Case, analysis: Analysis, linkage: Linkage) -> Analysis:
        """`analysis` with what follows from the linkage: tree, local contexts and phrases."""
        sentence, reading, decisions, wants = case
        lemmas, tags, targets = analysis.lemmas, analysis.tags, analysis.targets
        tree = phrases = None
        if wants.tree or wants.phrases:
            arcs = reading if self.settings.ranker == "learned" else None
            tree = dependency_tree(sentence, linkage, tags, decisions, arcs)
            if targets:
                targets = with_contexts(
                    self.wordnet, sentence, lemmas, tags, linkage, tree, targets
                )
        if wants.phrases:
            from workbench.analysis.phrases import phrase_structure

            phrases = phrase_structure(sentence, linkage, tags, tree or ())
        return replace(analysis, tree=tree, targets=targets, phrases=phrases)

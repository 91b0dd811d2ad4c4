"""From sentences and decisions to suggestions: the encoder, the parser and WordNet, joined.

Each part is imported and loaded when a job first needs it, as each takes a moment.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from workbench.analysis.collocations import find_collocations
from workbench.analysis.contexts import with_contexts
from workbench.analysis.dependencies import dependency_tree
from workbench.analysis.frames import with_frames
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.analysis.learning import with_vectors
from workbench.analysis.lemmas import lemmatise
from workbench.analysis.parts_of_speech import following_linkage, model_tags, with_own_tags
from workbench.analysis.targets import find_targets, score_senses
from workbench.lexicon.wordnet import WordNet, load_wordnet
from workbench.model.analysis import Analysis
from workbench.model.decisions import Decision, LinkageDecision, LinkDecision, PosDecision
from workbench.model.linkage import Linkage
from workbench.model.progress import Progress, silent
from workbench.model.text import Sentence

if TYPE_CHECKING:
    from workbench.neural.model import Model
    from workbench.neural.reading import Reading
    from workbench.parsing.parser import Chart, Parser

NEURAL_TAGGER = "model"


class Analyser:
    """It keeps the latest passage's readings and sentence's forests, so a decision is quick."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._progress: Progress = silent
        self._readings = lru_cache(1)(self._read)
        self._chart = lru_cache(1)(self._new_chart)
        self._undecided = lru_cache(1)(self._best_undecided)

    @cached_property
    def wordnet(self) -> WordNet:
        return load_wordnet(self._progress)

    @cached_property
    def model(self) -> "Model":
        from workbench.neural.model import load_model

        return load_model(self.settings.model, progress=self._progress)

    @cached_property
    def parser(self) -> "Parser":
        from workbench.parsing.parser import load_parser

        return load_parser(self._progress)

    def prepare(self, wants: Wants, progress: Progress = silent) -> None:
        """Load what such jobs need now, fetching and compiling it if this is its first use."""
        self._progress = progress
        parts = {"wordnet": True, "model": self._reads(wants), "parser": wants.parse}
        for part in filter(parts.get, parts):
            getattr(self, part)

    def _reads(self, wants: Wants) -> bool:
        return wants.senses or self.settings.ranker == "learned"

    def _read(self, passage: tuple[Sentence, ...]) -> list["Reading"]:
        return self.model.read([sentence.forms for sentence in passage])

    def _new_chart(self, sentence: Sentence, reading: "Reading | None") -> "Chart":
        if reading is None or self.settings.ranker == "cost":
            return self.parser.chart(sentence.tokens)
        from workbench.analysis.ranking import link_scores

        return self.parser.chart(sentence.tokens, link_scores(reading))

    def _best_undecided(self, chart: "Chart") -> Linkage:
        return chart.parse().linkages[0]

    def analyse(self, job: Job) -> list[list[Analysis]]:
        """For each sentence asked for, an analysis of each linkage asked for."""
        readings = self._readings(job.passage) if self._reads(job.wants) else None
        return [
            self._sentence(job.passage[i], readings[i] if readings else None, decisions, job.wants)
            for i, decisions in job.decisions.items()
        ]

    def _sentence(
        self,
        sentence: Sentence,
        reading: "Reading | None",
        decisions: Sequence[Decision],
        wants: Wants,
    ) -> list[Analysis]:
        filtered = any(
            isinstance(d, LinkDecision | LinkageDecision | PosDecision) for d in decisions
        )
        suggested = model_tags(reading.upos, decisions) if reading else None
        if suggested and not wants.parse and not filtered:
            return [self._words(sentence, reading, decisions, wants, suggested)]

        chart = self._chart(sentence, reading)
        parse = chart.parse(decisions, wants.linkages.stop, wants.checkers)
        undecided = self._undecided(chart) if filtered and suggested else parse.linkages[0]
        analyses = []
        for index in range(min(wants.linkages.start, len(parse.linkages) - 1), len(parse.linkages)):
            linkage = parse.linkages[index]
            tags: Sequence[str] = linkage.tags
            if suggested:
                tags = following_linkage(suggested, linkage, undecided, decisions)
            words = self._words(sentence, reading, decisions, wants, tags)
            analysis = replace(words, parse=parse, linkage=index)
            analyses.append(self._syntax(sentence, reading, decisions, wants, analysis, linkage))
        return analyses

    def _words(
        self,
        sentence: Sentence,
        reading: "Reading | None",
        decisions: Sequence[Decision],
        wants: Wants,
        tags: Sequence[str],
    ) -> Analysis:
        wordnet = self.wordnet
        tags = with_own_tags(tags, decisions)
        lemmas = lemmatise(wordnet, sentence.forms, tags, decisions)
        model = f"{self.model.name} {self.model.fingerprint[:12]}" if reading else ""
        if reading is None or not wants.senses:
            return Analysis(lemmas, tags, model=model)
        given = sentence.instances is not None
        collocations = () if given else tuple(find_collocations(wordnet, sentence, tags, reading))
        found = find_targets(wordnet, sentence, tags, lemmas, collocations, decisions, reading)
        if wants.vectors:
            found = with_vectors(found, reading)
        return Analysis(
            lemmas,
            tags,
            targets=score_senses(wordnet, found, reading),
            collocations=collocations,
            tagger=NEURAL_TAGGER,
            model=model,
        )

    def _syntax(
        self,
        sentence: Sentence,
        reading: "Reading | None",
        decisions: Sequence[Decision],
        wants: Wants,
        analysis: Analysis,
        linkage: Linkage,
    ) -> Analysis:
        """`analysis` with what follows from the linkage: tree, local contexts and phrases."""
        lemmas, tags, targets = analysis.lemmas, analysis.tags, analysis.targets
        tree = phrases = None
        if wants.tree or wants.phrases:
            arcs = reading if self.settings.ranker == "learned" else None
            tree = dependency_tree(sentence, linkage, tags, decisions, arcs)
            if targets:
                targets = with_contexts(
                    self.wordnet, sentence, lemmas, tags, linkage, tree, targets
                )
                targets = with_frames(self.wordnet, targets, decisions) if decisions else targets
        if wants.phrases:
            from workbench.analysis.phrases import phrase_structure

            phrases = phrase_structure(sentence, linkage, tags, tree or ())
        return replace(analysis, tree=tree, targets=targets, phrases=phrases)

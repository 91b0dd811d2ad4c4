"""From sentences and decisions to suggestions: the encoder, the parser and WordNet, joined.

Each part is imported and loaded when a job first needs it, as each takes a moment.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from threadpoolctl import ThreadpoolController

from workbench.analysis.attachments import other_attachments
from workbench.analysis.collocations import collocations_by_count, find_collocations
from workbench.analysis.contexts import with_contexts
from workbench.analysis.dependencies import dependency_tree
from workbench.analysis.entries import EntryChooser
from workbench.analysis.frames import with_frames
from workbench.analysis.jobs import EVERYTHING, Job, Settings, Wants
from workbench.analysis.learning import with_vectors
from workbench.analysis.lemmas import Entries, lemmatise
from workbench.analysis.morphology import with_morphology
from workbench.analysis.morphology.upos import tag_scores
from workbench.analysis.parts_of_speech import following_linkage, model_tags, with_own_tags
from workbench.analysis.senses.trained_senses import TrainedSenses
from workbench.analysis.steering import SteeredChart
from workbench.analysis.taggers.catalogue import choose, usable_inventory
from workbench.analysis.taggers.features import content_words
from workbench.analysis.taggers.given import given_scores, with_given_lemmas
from workbench.analysis.taggers.loading import load_tagger
from workbench.analysis.taggers.tagger import Entry, Tagger, TaggerInput
from workbench.analysis.targets import find_targets, with_entry_doubt
from workbench.data.steps import numbered
from workbench.lexicon.inventory import Inventory, load_inventory
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Analysis, Collocation
from workbench.model.decisions import (
    Decision,
    LemmaDecision,
    LinkageDecision,
    LinkDecision,
    PosDecision,
)
from workbench.model.errors import interruptible
from workbench.model.inventory import InventorySpec
from workbench.model.progress import Progress, silent
from workbench.model.text import Sentence

if TYPE_CHECKING:
    import numpy as np

    from workbench.analysis.dependencies.builder import BestLinkage, TreeBuilder
    from workbench.analysis.dependencies.evidence import Evidence
    from workbench.analysis.dependencies.rescoring import Weights
    from workbench.neural.model import Model
    from workbench.neural.output import EncoderOutput
    from workbench.parsing.parser import Parser

Encodings = Sequence["EncoderOutput | None"]
"""For each sentence of a passage. They are None where the job needs no encoder."""

_STEERING = 0.999
"""How sure the ranker is told to be of a decided arc."""


class _SentenceJob(NamedTuple):
    """One sentence of a job."""

    sentence: Sentence
    encoded: "EncoderOutput | None"
    decisions: Sequence[Decision]
    wants: Wants


class Analyser:
    """The analysis pipeline. It caches the latest encoder outputs and chart, for quick clicks."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._spec = choose(settings.model)
        self._progress: Progress = silent
        self._thread_pools = ThreadpoolController()
        self.encode = lru_cache(1)(self._encode)
        self._chart = lru_cache(1)(self._new_chart)

    def with_inventory(self, inventory: InventorySpec) -> "Analyser":
        """Another analyser, which shares this one's encoder and parser."""
        other = copy(self)
        other.settings = replace(self.settings, inventory=inventory)
        for part in "inventory", "wordnet", "tagger":
            vars(other).pop(part, None)
        return other

    @cached_property
    def inventory(self) -> Inventory:
        return load_inventory(usable_inventory(self._spec, self.settings.inventory), self._progress)

    @cached_property
    def wordnet(self) -> WordNet:
        """With the words and keys of the inventory's tables."""
        return self.inventory.lexicon

    @cached_property
    def model(self) -> "Model":
        from workbench.neural.model import load_model
        from workbench.neural.weights import check_inventory

        check_inventory(self._spec.encoder, self.inventory.wordnet30.identity)
        return load_model(self._spec.encoder, progress=self._progress)

    @cached_property
    def _senses(self) -> TrainedSenses:
        return TrainedSenses(self.model.heads, self.inventory.wordnet30)

    @cached_property
    def _rescorer(self) -> "Weights | None":
        from workbench.analysis.dependencies.rescoring import load_rescorer

        return load_rescorer(self._spec.encoder, self.model.relations)

    @cached_property
    def parser(self) -> "Parser":
        from workbench.parsing.parser import load_parser

        return load_parser(self._progress)

    @cached_property
    def tagger(self) -> Tagger:
        return load_tagger(self.inventory, self._spec, lambda: self.model, self._progress)

    def prepare(
        self, wants: Wants, progress: Progress = silent, passage: Sequence[Sentence] = ()
    ) -> None:
        """Load what such jobs need now, fetching and compiling it if this is its first use."""
        self._progress = progress
        wants = self._with_prerequisites(wants)
        needed = {
            "wordnet": True,
            "model": self._needs_encoder(wants, passage),
            "parser": wants.parse,
        }
        parts = list(filter(needed.get, needed))
        for step, part in enumerate(parts, 1):
            self._progress = numbered(progress, step, len(parts))
            getattr(self, part)
        self._progress = progress

    def _with_prerequisites(self, wants: Wants) -> Wants:
        needs_contexts = wants.senses and self.tagger.parses
        wants = replace(wants, parse=True, tree=True) if needs_contexts else wants
        if wants.layers == "trees" or not self.settings.links:
            return replace(wants, layers="trees", parse=False, phrases=False)
        from_linkage = self.settings.tree_from == "linkage" or self.settings.ranker == "cost"
        return replace(wants, parse=wants.parse or wants.phrases or (wants.tree and from_linkage))

    def _needs_encoder(self, wants: Wants, passage: Sequence[Sentence]) -> bool:
        if not wants.senses:
            return self.settings.ranker == "learned"
        given = bool(passage) and all(sentence.given for sentence in passage)
        return self.tagger.reads or wants.vectors or not given or (wants.tree and not wants.parse)

    def _encode(self, passage: tuple[Sentence, ...]) -> list["EncoderOutput"]:
        return self.model.read([sentence.forms for sentence in passage])

    def _new_chart(
        self, sentence: Sentence, encoded: "EncoderOutput | None", given: bool
    ) -> SteeredChart:
        from workbench.parsing.scores import Scores

        if given:
            tags = [tag for _, tag in sentence.given]
            return SteeredChart(
                self.parser.chart(sentence.tokens, Scores(given_scores(sentence)), tags)
            )
        if encoded is None or self.settings.ranker == "cost":
            return SteeredChart(self.parser.chart(sentence.tokens))
        from workbench.analysis.dependencies.evidence import MixedOutput
        from workbench.analysis.ranking import link_scores

        def scores(steering: "Evidence") -> Scores:
            arcs = MixedOutput(encoded, steering, _STEERING) if steering else encoded
            return link_scores(arcs, self.parser, self._spec.encoder)

        chart = self.parser.chart(sentence.tokens, None, model_tags(encoded.upos, ()))
        return SteeredChart(chart, scores)

    def encodings(self, job: Job) -> Encodings:
        """All of a job's work that another thread may do, once the analyser is prepared."""
        if self._needs_encoder(self._with_prerequisites(job.wants), job.passage):
            return self.encode(job.passage)
        return [None] * len(job.passage)

    def analyse(self, job: Job, encodings: Encodings = ()) -> list[list[Analysis]]:
        """For each sentence asked for, an analysis of each linkage asked for."""
        # On arrays this small, a script's BLAS threads would only spin, and take twice the time.
        with self._thread_pools.limit(limits=1, user_api="blas"), interruptible():
            return self._analyse(job, encodings or self.encodings(job))

    def _analyse(self, job: Job, encodings: Encodings) -> list[list[Analysis]]:
        passage, wants = job.passage, self._with_prerequisites(job.wants)
        topic = self._topic(passage, encodings) if wants.senses and not self._spec.neural else ()
        items = (
            _SentenceJob(passage[i], encodings[i], job.decisions[i], wants) for i in job.decisions
        )
        return [
            [self._tagged(item, a, topic) for a in self._analyses(item, job.one_attachment)]
            for item in items
        ]

    def _topic(self, passage: Sequence[Sentence], encodings: Encodings) -> tuple[Entry, ...]:
        """The content words, with no decisions: one sentence's must not change another's senses."""
        topic = []
        for sentence, encoded in zip(passage, encodings, strict=True):
            tags = model_tags(encoded.upos if encoded else given_scores(sentence), ())
            topic += content_words(
                self._lemmas(_SentenceJob(sentence, encoded, (), Wants()), tags), tags
            )
        return tuple(topic)

    def _lemmas(
        self, item: _SentenceJob, tags: Sequence[str], entries: Entries | None = None
    ) -> tuple[str, ...]:
        sentence, encoded, decisions, _ = item
        lemmas = lemmatise(self.wordnet, sentence.forms, tags, decisions, entries)
        if encoded or not sentence.given:
            return lemmas
        own = {d.token for d in decisions if isinstance(d, LemmaDecision | PosDecision)}
        return with_given_lemmas(sentence, lemmas, own)

    def _tagged(self, item: _SentenceJob, analysis: Analysis, topic: tuple[Entry, ...]) -> Analysis:
        sentence, encoded, decisions, _ = item
        if analysis.targets is None:
            return analysis
        tagger, model = self.tagger, analysis.model
        tagger_input = TaggerInput(
            sentence, analysis.lemmas, analysis.tags, analysis.targets, topic, encoded
        )
        targets = tagger.tag(tagger_input)
        if decisions and analysis.tree and self._spec.neural:
            targets = with_frames(self.wordnet, targets, decisions)
        if self._spec.neural:
            targets = with_entry_doubt(targets, analysis.collocations, decisions)
        if tagger.fingerprint:
            model = f"{tagger.method} {tagger.fingerprint[:12]} {model}".strip()
        return replace(analysis, targets=targets, tagger=tagger.method, model=model)

    def _analyses(self, item: _SentenceJob, one_attachment: bool) -> list[Analysis]:
        sentence, encoded, decisions, wants = item
        # Even where no links are shown, only the parser can tell what these mean for the tree.
        filtered = any(
            isinstance(d, LinkDecision | LinkageDecision | PosDecision) for d in decisions
        )
        given = wants.senses and encoded is None
        scores = given_scores(sentence) if given else None
        if encoded:
            scores = tag_scores(sentence, encoded, self._spec.encoder)
        suggested = None if scores is None else model_tags(scores, decisions)
        trees = self._tree_builder(item, scores)
        if suggested and not wants.parse and not filtered:
            return [self._syntax(item, self._words(item, suggested), trees, None)]

        chart = self._chart(sentence, encoded, given)
        steering: Evidence = ()
        if trees and suggested:
            steering = trees.steering(lambda: self._words(item._replace(wants=Wants()), suggested))
        # In this order, as the chart keeps only its latest linkage statistics.
        undecided = chart.best((), steering) if filtered and suggested else None
        implied = other_attachments(decisions) if one_attachment else []
        if decisions or wants.tallies or wants.checkers or wants.linkages.stop > 1:
            parse = chart.parse(
                [*decisions, *implied], steering, wants.linkages.stop, wants.checkers
            )
        else:
            parse = chart.first()
        if implied and parse.conflict:  # Only what a person decided can be in conflict.
            parse = chart.parse(decisions, steering, wants.linkages.stop, wants.checkers)
        analyses = []
        for index in range(min(wants.linkages.start, len(parse.linkages) - 1), len(parse.linkages)):
            linkage = parse.linkages[index]
            tags: Sequence[str] = linkage.tags
            if suggested:
                tags = following_linkage(
                    suggested, linkage, undecided or parse.linkages[0], decisions
                )
            analysis = replace(self._words(item, tags), parse=parse, linkage=index)
            analysis = self._syntax(item, analysis, trees, lambda made: chart.best(made, ()))
            analyses.append(replace(analysis, parse=None) if wants.layers == "trees" else analysis)
        return analyses

    def _tree_builder(
        self, item: _SentenceJob, tag_scores: "np.ndarray | None"
    ) -> "TreeBuilder | None":
        """None where the tree is read off the linkage by the rules alone, or is not needed."""
        sentence, encoded, decisions, wants = item
        needed = wants.tree or wants.phrases or decisions
        if encoded is None or tag_scores is None or self.settings.ranker == "cost" or not needed:
            return None
        from workbench.analysis.dependencies.builder import TreeBuilder

        return TreeBuilder(sentence, encoded, tag_scores, decisions, self._rescorer)

    def _words(self, item: _SentenceJob, tags: Sequence[str]) -> Analysis:
        sentence, encoded, decisions, wants = item
        wordnet = self.wordnet
        tags = with_own_tags(tags, decisions)
        entries = None
        if encoded:
            name = self._spec.encoder
            entries = EntryChooser(wordnet, self._senses, sentence, tags, encoded, name).entries()
        lemmas = self._lemmas(item, tags, entries)
        model = f"{self.model.name} {self.model.fingerprint[:12]}" if encoded else ""
        if not wants.senses:
            return Analysis(lemmas, tags, model=model)
        collocations: tuple[Collocation, ...] = ()
        if sentence.instances is None and encoded:
            collocations = find_collocations(wordnet, self._senses, sentence, tags, encoded)
        elif sentence.instances is None:
            collocations = collocations_by_count(wordnet, sentence, tags)
        found = find_targets(
            wordnet, sentence, tags, lemmas, collocations, decisions, encoded, entries
        )
        if wants.vectors and encoded:
            found = with_vectors(found, encoded)
        return Analysis(lemmas, tags, targets=found, collocations=collocations, model=model)

    def _syntax(
        self,
        item: _SentenceJob,
        analysis: Analysis,
        trees: "TreeBuilder | None",
        best: "BestLinkage | None",
    ) -> Analysis:
        """`analysis` with its tree, and all that follows from that."""
        sentence, encoded, decisions, wants = item
        if not (wants.tree or wants.phrases):
            return analysis
        if trees:
            build = trees.tree if self.settings.tree_from == "model" else trees.read_off
            tree = build(analysis, best, wants.checkers)
        else:
            assert analysis.parse
            linkage = analysis.parse.linkages[analysis.linkage]
            tree = dependency_tree(sentence, linkage, analysis.tags, decisions)
        analysis = replace(analysis, tree=tree)
        analysis = with_morphology(analysis, sentence, decisions, encoded, self._spec.encoder)
        return self._contexts_and_phrases(sentence, analysis, wants)

    def _contexts_and_phrases(
        self, sentence: Sentence, analysis: Analysis, wants: Wants
    ) -> Analysis:
        """The parts that are read off the tree and the linkage together."""
        parse = None if wants.layers == "trees" else analysis.parse
        linkage = parse.linkages[analysis.linkage] if parse else None
        tags, tree, targets, phrases = analysis.tags, analysis.tree or (), analysis.targets, None
        if targets:
            targets = with_contexts(
                self.inventory.wordnet30, sentence, analysis.lemmas, tags, linkage, tree, targets
            )
        if wants.phrases and linkage:
            from workbench.analysis.phrases import phrase_structure

            phrases = phrase_structure(sentence, linkage, tags, tree)
        return replace(analysis, targets=targets, phrases=phrases)

    def with_links(
        self, sentence: Sentence, encoded: "EncoderOutput", analysis: Analysis
    ) -> Analysis:
        """`EVERYTHING` of an undecided sentence, from its analysis that lacks only the links."""
        wants = self._with_prerequisites(EVERYTHING)
        if wants.parse:
            analysis = replace(analysis, parse=self._chart(sentence, encoded, False).parse(()))
        return self._contexts_and_phrases(sentence, analysis, wants)

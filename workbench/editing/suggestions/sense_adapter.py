"""What a project's own work adds to suggestions: its confirmed uses, and its own senses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from workbench.analysis.learning import NO_FIT, Exemplar, Exemplars
from workbench.editing.project import Project
from workbench.editing.suggestions.analyses import ProjectAnalyses
from workbench.editing.suggestions.own_senses import OwnSenseScorer
from workbench.model.analysis import Analysis, OwnSense, Target
from workbench.model.decisions import Decision, SenseDecision
from workbench.model.tagging import with_senses

HIDDEN = "suggestions hidden"
"""The project setting under which an annotator sees no probabilities."""

ELSEWHERE = 0
"""The id of a document that is not in the project."""

_LATEST = 1000
_PER_SENSE = 40
"""Of a lemma's latest decisions, this many for each sense are kept as examples."""


class SenseAdapter:
    """Adapts suggested senses to a project, by exemplars of confirmed uses, and own senses."""

    def __init__(self, project: Project, analyses: ProjectAnalyses) -> None:
        self._project, self._analyses = project, analyses
        self._examples: dict[str, dict[str, Exemplars]] = {}
        self._targets: dict[tuple[int, SenseDecision], Target] = {}
        self._own: dict[tuple[str, str], list[OwnSense]] = {}
        self.scorer = OwnSenseScorer(analyses)
        self.version = 0
        """Rises whenever `apply` may give something else."""
        self.groups = True
        """Whether senses are given at the project's grain."""
        self.hidden = bool(project.recall(HIDDEN))
        self.lemmas = project.file.decisions.tagged_lemmas()
        """Those that the project may have something to add to."""
        self.invalidate(sense.lemma for sense in project.own_senses.values())

    def invalidate(self, lemmas: Iterable[str]) -> None:
        """Look at these again when next asked: their decisions changed, or were analysed."""
        for lemma in lemmas:
            self.version += 1
            self.lemmas.add(lemma)
            self._examples.pop(lemma, None)
        before, self._own = self._own, {}
        for sense in self._project.own_senses.values():
            self._own.setdefault((sense.lemma, sense.pos), []).append(sense)
        self.version += self._own != before

    def has_read(self, sentence: int, decision: SenseDecision) -> bool:
        return (sentence, decision) in self._targets

    def _target(self, sentence: int, decision: SenseDecision) -> Target | None:
        """The model's view of the decided word, once the sentence has been analysed."""
        key = sentence, decision
        if key not in self._targets and (
            target := self._analyses.target(sentence, decision.tokens[0])
        ):
            self._targets[key] = target
        return self._targets.get(key)

    def _read_examples(self, lemma: str) -> dict[str, Exemplars]:
        found: dict[str, list[Exemplar]] = {}
        seen: Counter[str] = Counter()
        for sentence, signed in self._project.file.decisions.senses_of(lemma, _LATEST):
            decision = signed.decision
            # A tag confirmed in bulk is the model's own guess, and teaches it nothing.
            if (
                isinstance(decision, SenseDecision)
                and not decision.bulk
                and sentence in self._project
            ):
                keys = (NO_FIT,) if decision.verdict == "no-sense" else decision.keys
                seen.update(keys)
                for key in (key for key in keys if seen[key] <= _PER_SENSE):
                    if target := self._target(sentence, decision):
                        document, added = self._project.place(sentence)[0].id, self._added(target)
                        example = Exemplar.of(key, self._offer(target), document, key in added)
                        found.setdefault(decision.pos, []).append(example)
        return {pos: Exemplars(examples) for pos, examples in found.items()}

    def _added(self, target: Target) -> set[str]:
        """The keys of the senses that the project offers beside its inventory's base."""
        added, spec = {sense.key for sense in self.own_senses(target)}, self._project.inventory
        if names := {source.name for source in spec.additions}:
            from workbench.lexicon.inventory import load_inventory

            senses = load_inventory(spec).senses(target.lemma, target.pos)
            added.update(sense.key for sense in senses if sense.source in names)
        return added

    def own_senses(self, target: Target) -> Sequence[OwnSense]:
        return self._own.get((target.lemma, target.pos), ())

    def offered(self, analysis: Analysis) -> tuple[OwnSense, ...]:
        return tuple(
            {s: None for target in analysis.targets or () for s in self.own_senses(target)}
        )

    def grouped(self, target: Target) -> Target:
        """At the project's grain."""
        project = self._project
        if not (project.grain and self.groups):
            return target
        from workbench.lexicon.grouping import load_grouping

        return load_grouping(project.inventory, project.grain).coarsened(target)

    def _offer(self, target: Target) -> Target:
        """A target with the project's own senses beside WordNet's, and nothing learnt."""
        if self.hidden:
            return replace(target, senses=())
        return self.scorer.offer(target, self.own_senses(target))

    def offer(self, target: Target) -> Target:
        return self.grouped(self._offer(target))

    def adapt(self, targets: Sequence[Target], documents: Sequence[int]) -> Sequence[Target]:
        """Undecided targets of one lemma and part of speech, each with its document's id."""
        return list(map(self.grouped, self._adapt(targets, documents)))

    def _adapt(self, targets: Sequence[Target], documents: Sequence[int]) -> Sequence[Target]:
        lemma, targets = targets[0].lemma, list(map(self._offer, targets))
        if self.hidden or lemma not in self.lemmas:
            return targets
        if lemma not in self._examples:
            self._examples[lemma] = self._read_examples(lemma)
        examples = self._examples[lemma].get(targets[0].pos)
        return examples.adapt(targets, documents) if examples else targets

    def apply(self, analysis: Analysis, decisions: Sequence[Decision], document: int) -> Analysis:
        """`analysis` as the user sees it: with their senses, and with what those teach."""
        analysis = with_senses(analysis, decisions)
        if not analysis.targets or not (self.lemmas or self.hidden or self._project.grain):
            return analysis
        targets = (
            self.offer(target) if target.decision else self.adapt([target], [document])[0]
            for target in analysis.targets
        )
        return replace(analysis, targets=tuple(targets))

"""Seven partial taggers in a row. Each narrows a word's senses, the most precise first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from workbench.analysis.lemmas import bases
from workbench.analysis.taggers.catalogue import STAGES
from workbench.analysis.taggers.features import collocations
from workbench.analysis.taggers.pipeline.restrictions import ruled_out
from workbench.analysis.taggers.tagger import (
    Entry,
    Explanation,
    Reason,
    Tagger,
    TaggerInput,
    with_probabilities,
)
from workbench.analysis.taggers.trained import TaggerParameters, TrainedTagger, outcome
from workbench.analysis.taggers.weights import FeatureWeights, unpack_strings
from workbench.lexicon.wordnet import WordNet, split_key
from workbench.model.analysis import Target
from workbench.model.tags import WORDNET_POS

_DOUBT = 0.1
"""A sense that was ruled out keeps at most this much of the winner's probability."""


class StageResult(NamedTuple):
    """The senses that one stage of the pipeline left, and why."""

    stage: int
    left: tuple[str, ...]
    reason: str


@dataclass(slots=True)
class PipelineTarget:
    """A target on its way through the stages."""

    tagger_input: TaggerInput
    target: Target
    left: tuple[str, ...]
    steps: list[StageResult] = field(default_factory=list)

    def keep(self, stage: int, senses: Iterable[str], reason: str) -> None:
        """Narrow the senses to these, unless that would leave none or overrule a person."""
        kept = tuple(filter(set(senses).__contains__, self.left))
        if kept and kept != self.left and not self.target.decision:
            self.left = kept
            self.steps.append(StageResult(stage, kept, reason))


def other_entries(wordnet: WordNet, tagger_input: TaggerInput, target: Target) -> list[Entry]:
    """What the word would be as each other part of speech."""
    form = "_".join(tagger_input.sentence.tokens[token - 1].form.lower() for token in target.tokens)
    others = (pos for pos in WORDNET_POS if pos != target.pos)
    return [(lemma, pos) for pos in others for lemma in bases(wordnet, form, pos)[:1]]


class Pipeline(TrainedTagger):
    """A cascade of partial taggers. `tag` is the statistical one, and `revise` runs them all."""

    revises = True

    def __init__(
        self,
        wordnet: WordNet,
        parameters: TaggerParameters,
        statistical: Tagger,
        off: frozenset[int],
    ) -> None:
        super().__init__(wordnet, parameters)
        self._arguments = FeatureWeights.from_arrays(parameters.arrays, "arguments")
        self._exempt_from_discourse = frozenset(unpack_strings(parameters.arrays["wandering"]))
        self._statistical, self._off = statistical, off
        self.reads = statistical.reads
        self.parses = statistical.parses or 4 not in off

    def without(self, stages: Iterable[int]) -> "Pipeline":
        """The same pipeline with only these stages off."""
        other = copy(self)
        other._off = frozenset(stages)
        return other

    def _as_entry(self, tagger_input: TaggerInput, target: Target, entry: Entry) -> Target:
        senses = tuple((key, 1.0) for key in self.wordnet.keys(*entry))
        other = replace(target, lemma=entry[0], pos=entry[1], senses=senses)
        return self._statistical.tag(replace(tagger_input, targets=(other,)))[0]

    def _any_part_of_speech(self, tagger_input: TaggerInput, target: Target) -> Target:
        """The senses of every entry that the word could be, weighed by how common each is."""
        others = other_entries(self.wordnet, tagger_input, target)
        senses = {
            key: p * (1 + self.wordnet.frequency(variant.lemma, variant.pos))
            for variant in (
                target,
                *(self._as_entry(tagger_input, target, entry) for entry in others),
            )
            for key, p in variant.senses
        }
        return with_probabilities(target, list(senses), np.array(list(senses.values())))

    def tag(self, tagger_input: TaggerInput) -> tuple[Target, ...]:
        targets = self._statistical.tag(tagger_input)
        if 1 in self._off:
            return tuple(self._any_part_of_speech(tagger_input, target) for target in targets)
        return targets

    def _collocation(self, word: PipelineTarget) -> None:
        features = collocations(word.tagger_input, word.target)
        rules = self.weights.of([outcome(word.target, key) for key in word.left], features)
        if rules.any():
            sense, feature = np.unravel_index(rules.argmax(), rules.shape)
            reason = f"{features[feature]}, right {rules.max():.0%} of the time across genres"
            word.keep(2, [word.left[sense]], reason)

    def _restrict(self, word: PipelineTarget) -> None:
        found = ruled_out(self.wordnet, self._arguments, word.tagger_input, word.target, word.left)
        for senses, reason in found:
            names = ", ".join(self.name(key) for key in word.left if key in senses)
            word.keep(4, set(word.left) - senses, f"{names}: {reason}")

    def _discourse(self, stage: int, words: Sequence[PipelineTarget]) -> None:
        """Give a word the sense that most of its settled uses have. The last stage overrules."""
        entries: defaultdict[str, list[PipelineTarget]] = defaultdict(list)
        for word in words:
            entries[f"{word.target.lemma} {word.target.pos}"].append(word)
        for entry, uses in entries.items():
            votes = Counter(use.left[0] for use in uses if len(use.left) == 1)
            if entry in self._exempt_from_discourse or not votes:
                continue
            ((sense, count),) = votes.most_common(1)
            reason = f"{count} of its {votes.total()} settled uses here have {self.name(sense)}"
            for use in uses if 2 * count > votes.total() else ():
                use.keep(stage, [sense], reason)
                outlier = use.left != (sense,) and sense in dict(use.target.senses)
                if stage == 7 and outlier and not use.target.decision:
                    use.left = (sense,)
                    use.steps.append(StageResult(stage, use.left, reason))

    def run(self, document: Sequence[TaggerInput]) -> list[list[PipelineTarget]]:
        """Each sentence's words, with the steps that narrowed them."""

        def start(tagger_input: TaggerInput, target: Target) -> PipelineTarget:
            keys = target.decision.keys if target.decision else tuple(dict(target.senses))
            return PipelineTarget(tagger_input, target, keys)

        sentences = [
            [start(tagger_input, target) for target in tagger_input.targets]
            for tagger_input in document
        ]
        words = [word for sentence in sentences for word in sentence]
        for stage in sorted({2, 3, 4, 5, 6, 7} - self._off):
            if stage in (3, 5, 7):
                self._discourse(stage, words)
                continue
            for word in words:
                if len(word.left) < 2 or word.target.decision:
                    continue
                if stage == 6:
                    best = max(word.left, key=dict(word.target.senses).__getitem__)
                    reason = f"the likeliest of {len(word.left)} by {self._statistical.method}"
                    word.keep(6, [best], reason)
                else:
                    (self._collocation if stage == 2 else self._restrict)(word)
        return sentences

    def _settled(self, word: PipelineTarget) -> Target:
        target = word.target
        if target.decision or not word.left:
            return target
        keys, weights = list(dict(target.senses)), np.array([p for _, p in target.senses]) + 1e-9
        narrowed = [step.left for step in word.steps if step.stage != 6] or [tuple(keys)]
        left = np.array([key in narrowed[-1] for key in keys])
        if 6 in self._off:
            weights[left] = weights[left].mean()
        weights[~left] *= min(1, _DOUBT * weights[left].max() / weights.max())
        target = with_probabilities(target, keys, weights)
        best = keys[weights.argmax()]
        if 1 in self._off and self.wordnet.ordinal(best) is not None:
            lemma, pos = split_key(best)
            target = replace(target, lemma=lemma, pos=pos)
        return target

    def revise(self, document: Sequence[TaggerInput]) -> list[tuple[Target, ...]]:
        return [tuple(map(self._settled, words)) for words in self.run(document)]

    def explain(self, document: Sequence[TaggerInput], index: int, target: Target) -> Explanation:
        if len(target.senses) < 2:
            return super().explain(document, index, target)
        tagger_input = document[index]
        (word,) = (w for w in self.run(document)[index] if w.target.tokens == target.tokens)
        first = [StageResult(1, tuple(dict(target.senses)), f"it is a {target.pos}")]
        steps = first * (1 not in self._off) + word.steps
        reasons = [
            Reason(f"{stage}. {STAGES[stage - 1]} left {len(left)}: {reason}")
            for stage, left, reason in steps
        ]
        if len(word.left) > 1 or not steps:
            return Explanation(
                "No stage settled it, so the lowest number left wins.", tuple(reasons)
            )
        last = steps[-1].stage
        summary = f"Stage {last}, {STAGES[last - 1].lower()}, chose {self.name(word.left[0])}."
        if last == 6:
            settled = self._settled(word)
            alone = self._as_entry(tagger_input, target, (settled.lemma, settled.pos))
            if alone.likeliest and alone.likeliest[0] == word.left[0]:
                inner = self._statistical.explain(document, index, alone)
                return Explanation(f"{summary} {inner.summary}", (*reasons, *inner.reasons))
        return Explanation(summary, tuple(reasons))

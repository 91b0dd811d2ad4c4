"""The neural model as a tagger."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from workbench.analysis.taggers.catalogue import NEURAL
from workbench.analysis.taggers.tagger import Explanation, Reason, Tagger, TaggerInput, ranked
from workbench.analysis.targets import score_senses
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Target

if TYPE_CHECKING:
    from workbench.neural.model import Model

_REACH = 15
"""How many tokens on each side are tried."""


class NeuralTagger(Tagger):
    method = NEURAL
    reads = True

    def __init__(self, wordnet: WordNet, model: Callable[[], "Model"]) -> None:
        super().__init__(wordnet)
        self._model = model

    def tag(self, line: TaggerInput) -> tuple[Target, ...]:
        assert line.reading is not None
        return score_senses(self.wordnet, line.targets, line.reading)

    def why(self, line: TaggerInput, target: Target) -> Explanation:
        """The model has no features to show, so each word is left out in turn."""
        forms, best = line.sentence.forms, ranked(target)[0]
        near = range(
            max(target.tokens[0] - _REACH, 1), min(target.tokens[-1] + _REACH, len(forms)) + 1
        )

        def chance(without: int) -> float:
            kept = [n for n in near if n != without]
            (reading,) = self._model().read([[forms[n - 1] for n in kept]])
            moved = replace(target, tokens=tuple(kept.index(n) + 1 for n in target.tokens))
            return dict(score_senses(self.wordnet, [moved], reading)[0].senses)[best]

        whole = chance(0)
        reasons = [
            Reason(f"“{forms[n - 1]}”", 100 * (whole - chance(n)))
            for n in near
            if n not in target.tokens and any(map(str.isalnum, forms[n - 1]))
        ]
        return Explanation(
            f"From this sentence alone the model gives {self.name(best)} {whole:.0%}. "
            "Leaving out each of these words takes off this many points.",
            tuple(sorted(reasons, key=lambda reason: -abs(reason.weight or 0))[:8]),
        )

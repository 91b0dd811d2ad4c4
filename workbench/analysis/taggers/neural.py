"""The neural model as a tagger."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from workbench.analysis.senses.scorer import SenseScorer, load_sense_heads
from workbench.analysis.taggers.catalogue import NEURAL
from workbench.analysis.taggers.tagger import Explanation, Reason, Tagger, TaggerInput, ranked
from workbench.lexicon.inventory import Inventory
from workbench.model.analysis import Target

if TYPE_CHECKING:
    from workbench.neural.model import Model

_REACH = 15
"""How many tokens on each side are tried."""


class NeuralTagger(Tagger):
    """Scores each sense by the encoder's contextual embedding of the word."""

    method = NEURAL
    reads = True

    def __init__(self, inventory: Inventory, model: Callable[[], "Model"], name: str) -> None:
        super().__init__(inventory.lexicon)
        self._inventory, self._model, self._name = inventory, model, name

    @cached_property
    def scorer(self) -> SenseScorer:
        return SenseScorer(self._inventory, self._model(), load_sense_heads(self._name))

    def tag(self, tagger_input: TaggerInput) -> tuple[Target, ...]:
        assert tagger_input.encoded is not None
        return self.scorer.score(tagger_input.targets, tagger_input.encoded)

    def why(self, tagger_input: TaggerInput, target: Target) -> Explanation:
        """Occlusion: the model has no features to show, so each word is left out in turn."""
        forms, best = tagger_input.sentence.forms, ranked(target)[0]
        near = range(
            max(target.tokens[0] - _REACH, 1), min(target.tokens[-1] + _REACH, len(forms)) + 1
        )

        def probability(without: int) -> float:
            kept = [n for n in near if n != without]
            (encoded,) = self._model().read([[forms[n - 1] for n in kept]])
            moved = replace(target, tokens=tuple(kept.index(n) + 1 for n in target.tokens))
            return dict(self.scorer.score([moved], encoded)[0].confidences)[best]

        whole = probability(0)
        reasons = [
            Reason(f"“{forms[n - 1]}”", 100 * (whole - probability(n)))
            for n in near
            if n not in target.tokens and any(map(str.isalnum, forms[n - 1]))
        ]
        return Explanation(
            f"From this sentence alone the model gives {self.name(best)} {whole:.0%}. "
            "Leaving out each of these words takes off this many points.",
            tuple(sorted(reasons, key=lambda reason: -abs(reason.weight or 0))[:8]),
        )

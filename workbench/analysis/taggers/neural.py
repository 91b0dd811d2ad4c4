"""The neural model as a tagger."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from workbench.analysis.taggers.catalogue import NEURAL
from workbench.analysis.taggers.tagger import Explanation, Reason, Tagger, TaggerInput, ranked
from workbench.analysis.targets import score_senses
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

    def __init__(self, inventory: Inventory, model: Callable[[], "Model"]) -> None:
        super().__init__(inventory.lexicon)
        self._inventory, self._model = inventory, model

    def tag(self, tagger_input: TaggerInput) -> tuple[Target, ...]:
        assert tagger_input.encoded is not None
        inventory, targets = self._inventory, tagger_input.targets
        trained = [t for t in targets if inventory.is_wordnet(t.lemma, t.pos)]
        scored = {
            t.tokens: t for t in score_senses(inventory.wordnet30, trained, tagger_input.encoded)
        }
        return tuple(scored.get(target.tokens, target) for target in targets)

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
            return dict(score_senses(self.wordnet, [moved], encoded)[0].senses)[best]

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

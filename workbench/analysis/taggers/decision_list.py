"""A decision list: of the rules that apply, the one with the highest log-likelihood ratio wins."""

from collections.abc import Iterator

import numpy as np

from workbench.analysis.taggers.features import ALWAYS, window_features
from workbench.analysis.taggers.first_sense import prior
from workbench.analysis.taggers.tagger import Explanation, FeatureRow, Floats, Reason, TaggerInput
from workbench.analysis.taggers.trained import TrainedTagger
from workbench.model.analysis import Target


class DecisionList(TrainedTagger):
    """A decision-list tagger. The senses' counts, under `ALWAYS`, make the default rule."""

    def _table(self, tagger_input: TaggerInput, target: Target) -> tuple[list[str], Floats, Floats]:
        features = window_features(tagger_input, target)
        table = self.weights.of(self.outcomes(target), [ALWAYS, *features])
        counts = table[:, 0]
        default = counts + 0.1 if counts.any() else prior(self.wordnet, target)
        return features, table[:, 1:], default / default.sum()

    def probabilities(self, tagger_input: TaggerInput, target: Target) -> Floats:
        _, rules, weights = self._table(tagger_input, target)
        if rules.any():
            sense = rules.max(axis=1).argmax()
            weights[sense] = 0
            weights[sense] = weights.sum() * np.exp(rules.max())
        return weights

    def why(self, tagger_input: TaggerInput, target: Target) -> Explanation:
        features, rules, _ = self._table(tagger_input, target)
        if not rules.any():
            return Explanation("No rule applies, so the commonest sense wins.")
        keys = self.senses(target)
        cells = sorted(zip(*rules.nonzero(), strict=True), key=lambda cell: -rules[cell])[:6]
        return Explanation(
            "The first of these rules decided. Each has its log-likelihood ratio.",
            tuple(
                Reason(f"{features[f]} ⇒ {self.name(keys[s])}", float(rules[s, f]))
                for s, f in cells
            ),
        )

    def features(self) -> Iterator[FeatureRow]:
        return (row for row in super().features() if row[1] != ALWAYS)

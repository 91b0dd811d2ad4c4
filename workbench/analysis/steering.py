"""A sentence's chart, whose ranking follows what a person has decided about the tree."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from workbench.model.decisions import Decision
from workbench.model.linkage import Linkage, Parse

if TYPE_CHECKING:
    from workbench.analysis.dependencies.evidence import Evidence
    from workbench.parsing.chart import Chart
    from workbench.parsing.scores import Scores


class SteeredChart:
    """The ranker scores links by the model's arcs. Here it sees the decided arcs in their place."""

    def __init__(
        self, chart: "Chart", scores: "Callable[[Evidence], Scores] | None" = None
    ) -> None:
        self._chart, self._scores = chart, scores and lru_cache(2)(scores)
        self._best: dict[tuple[tuple[Decision, ...], Evidence], Linkage] = {}

    def parse(
        self,
        decisions: Sequence[Decision],
        steering: "Evidence" = (),
        top: int = 1,
        checkers: bool = False,
    ) -> Parse:
        parse = self._steered(steering).parse(decisions, top, checkers)
        self._best[tuple(decisions), steering] = parse.linkages[0]
        return parse

    def first(self) -> Parse:
        return self._steered(()).first()

    def _steered(self, steering: "Evidence") -> "Chart":
        if self._scores:
            self._chart.rescore(self._scores(steering))
        return self._chart

    def best(self, decisions: tuple[Decision, ...], steering: "Evidence") -> Linkage:
        known = self._best.get((decisions, steering))
        return known or self.parse(decisions, steering).linkages[0]

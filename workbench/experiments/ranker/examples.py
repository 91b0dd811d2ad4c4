"""Treebank sentences, each with the model's reading, its chart and its best reachable linkage."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.analysis.parts_of_speech import model_tags
from workbench.experiments.ranker.gold import GoldTree
from workbench.model.linkage import Linkage
from workbench.neural.model import Model
from workbench.neural.passages import passages
from workbench.neural.reading import Reading
from workbench.parsing.chart import Chart
from workbench.parsing.parser import Parser
from workbench.parsing.scores import Scores

_SHORTLIST = 12


@dataclass
class Example:
    gold: GoldTree
    reading: Reading
    parser: Parser

    @cached_property
    def tags(self) -> list[str]:
        return model_tags(self.reading.upos, ())

    @cached_property
    def chart(self) -> Chart:
        return self.parser.chart(self.gold.sentence.tokens, expected=self.tags)

    @cached_property
    def target(self) -> Linkage:
        """The whole forest is searched with gold link scores, and its best few are compared."""
        labels = self.parser.labels

        def links(left: np.ndarray, right: np.ndarray, numbers: np.ndarray) -> np.ndarray:
            return self.gold.link_scores(left, right, [labels[k] for k in numbers.tolist()])

        self.chart.rescore(Scores(0.04 * self.gold.upos, links=links, cost_weight=0.05))
        return max(self.chart.parse(top=_SHORTLIST).linkages, key=self.gold.closeness)


def read_examples(
    documents: Iterable[list[GoldTree]], model: Model, parser: Parser
) -> Iterator[Example]:
    """Read in the same passages as the product reads them."""
    for document in documents:
        for passage in passages([len(gold.tags) for gold in document]):
            golds = document[passage.start : passage.stop]
            readings = model.read([gold.sentence.forms for gold in golds])
            for gold, reading in zip(golds, readings, strict=True):
                yield Example(gold, reading, parser)

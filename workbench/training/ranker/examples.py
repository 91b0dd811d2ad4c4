"""Treebank sentences, each with the encoder's output, its chart and its oracle linkages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from workbench.analysis.parts_of_speech import model_tags
from workbench.model.linkage import Linkage
from workbench.neural.model import Model
from workbench.neural.output import EncoderOutput
from workbench.parsing.chart import Chart
from workbench.parsing.parser import Parser
from workbench.parsing.scores import Scores
from workbench.training.ranker.gold import closeness, oracle_scores
from workbench.training.treebank import GoldTree, encode_treebank

_SHORTLIST = 16


@dataclass
class RankerExample:
    """A treebank sentence, whose `targets` are its oracle linkages, closest to the gold tree."""

    gold: GoldTree
    output: EncoderOutput
    parser: Parser

    @cached_property
    def tags(self) -> list[str]:
        return model_tags(self.output.upos, ())

    @cached_property
    def chart(self) -> Chart:
        return self.parser.chart(self.gold.sentence.tokens, expected=self.tags)

    @cached_property
    def targets(self) -> list[Linkage]:
        """The linkages closest to the gold tree. They differ in what the treebank cannot judge.

        The whole forest is searched with gold link scores, and its best few are compared.
        """
        self.chart.rescore(self.gold_scores())
        shortlist = self.chart.parse(top=_SHORTLIST).linkages
        links = list({link for linkage in shortlist for link in linkage.links})
        ends = np.array([(link.left, link.right) for link in links], np.intp).reshape(-1, 2).T
        scores = oracle_scores(self.gold, ends[0], ends[1], [link.label for link in links])
        unsupported = set(compress(links, scores < 0))
        merits = [(closeness(self.gold, k), -len(unsupported & set(k.links))) for k in shortlist]
        return [k for k, merit in zip(shortlist, merits, strict=True) if merit == max(merits)]

    def gold_scores(self) -> Scores:
        def links(left: np.ndarray, right: np.ndarray, numbers: np.ndarray) -> np.ndarray:
            labels = [self.parser.labels[number] for number in numbers.tolist()]
            return oracle_scores(self.gold, left, right, labels)

        return Scores(0.04 * self.gold.upos, links=links, cost_weight=0.05)

    @property
    def target(self) -> Linkage:
        return self.targets[0]


def read_examples(
    documents: Sequence[list[GoldTree]], model: Model, parser: Parser
) -> Iterator[RankerExample]:
    return (RankerExample(*pair, parser) for pair in encode_treebank(model, documents))

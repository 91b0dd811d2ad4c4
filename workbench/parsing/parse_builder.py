"""Turns a clause's linkage statistics into a `Parse`, in tokens and labels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.model.linkage import Link, Linkage, LinkTally, Parse, ParsedWord, TagTally
from workbench.model.tags import UPOS
from workbench.parsing.dictionary import Dictionary
from workbench.parsing.grammar.notation import COST_UNIT
from workbench.parsing.grammar.tag_table import ALL_TAGS
from workbench.parsing.kernels.arrays import PART_OF_LAST, PART_OF_NEXT, UNLINKED
from workbench.parsing.kernels.k_best import list_best
from workbench.parsing.kernels.tallying import read_off, sum_tags, tabulate
from workbench.parsing.linkage_statistics import LinkageStatistics
from workbench.parsing.lookup import usual_tags
from workbench.parsing.scores import Scores
from workbench.parsing.weighted_forest import WeightedForest
from workbench.parsing.words import ParserWord

_THOROUGH, _PATIENCE = 10, 200
_RIVALS = 150
"""The checkers show so many of the likeliest links, and so many of the most frequent."""


class ParseBuilder(NamedTuple):
    """Builds a clause's `Parse` from its weighted forest and linkage statistics."""

    dictionary: Dictionary
    forms: Sequence[str]
    words: Sequence[ParserWord]
    scores: Scores
    token_tags: dict[int, int]
    """The tags that the decisions leave to tokens, as bits."""

    def unlinked(self, checkers: bool) -> Parse:
        """The one linkage of a clause in which nothing links."""
        linkage = self._linkage((), [[UNLINKED, 0, -1]] * (len(self.words) + 2), 1.0)
        tags = [TagTally(t, tag, 1, 1.0) for t, tag in enumerate(linkage.tags, self.words[0].first)]
        return Parse(
            1, True, (linkage,), (), tuple(tags) if checkers else (), level=len(self.words) + 1
        )

    def parse(
        self,
        level: int,
        weights: WeightedForest,
        statistics: LinkageStatistics,
        top: int,
        checkers: bool,
    ) -> Parse:
        forest, (items, losses) = weights.forest, statistics.best(top)
        readings, has = read_off(forest, weights.readings, weights.keys, items, len(weights.heads))
        count = max(statistics.count, len(losses))
        counts, p = statistics.link_sums(statistics.by_count), statistics.link_sums(statistics.by_p)
        if not statistics.exact:
            # The draws miss rare links, but whether a link is possible is for the forest to say.
            counts = np.maximum(counts, 1)
        shown = (
            _with_rivals(forest.links, has, counts * (weights.keys != 0), p) if checkers else has
        )
        tallies = self._tallies(weights, has[0], shown, count, counts, p)
        linkages = tuple(
            self._linkage(
                tuple(tallies[k].link for k in tallies if own[k]), chosen, statistics.p(loss)
            )
            for own, chosen, loss in zip(has.tolist(), readings.tolist(), losses, strict=True)
        )
        tags = self._tag_tallies(weights, statistics, count, linkages[0]) if checkers else ()
        return Parse(
            count, statistics.exact, linkages, tuple(tallies.values()), tags,
            level=level, error=statistics.error / count,
        )  # fmt: skip

    def counted(self, level: int, weights: WeightedForest, statistics: LinkageStatistics) -> Parse:
        """Only the count and the best linkage, whose `p` is left at 1."""
        best, count = self._first(weights, statistics.best(1)[0]), statistics.count
        return Parse(
            count, statistics.exact, (best,), (), level=level, error=statistics.error / count
        )

    def best(self, weights: WeightedForest) -> Linkage | None:
        """The forest's best valid linkage, if a short search finds one. Its `p` is left at 1."""
        _, (items, *_), _ = list_best(
            self.dictionary.rules, weights.forest, weights.regret, weights.tags, weights.keys,
            np.zeros(0, np.int64), len(weights.heads), 1, _THOROUGH, _PATIENCE,
        )  # fmt: skip
        return self._first(weights, items) if len(items) else None

    def _first(self, weights: WeightedForest, items: np.ndarray) -> Linkage:
        forest, heads, labels = weights.forest, weights.heads, self.dictionary.labels
        readings, has = read_off(forest, weights.readings, weights.keys, items, len(heads))
        rows = sorted(forest.links[has[0]].tolist())
        links = tuple(Link(heads[i], heads[j], labels[k]) for i, j, k in rows)
        return self._linkage(links, readings[0].tolist(), 1.0)

    def _tallies(
        self,
        weights: WeightedForest,
        best: np.ndarray,
        shown: np.ndarray,
        count: int,
        counts: np.ndarray,
        p: np.ndarray,
    ) -> dict[int, LinkTally]:
        """By the links' numbers in the forest, in the order of the links."""
        dictionary, heads = self.dictionary, weights.heads
        whole, real = tabulate(
            dictionary.spellings, weights.forest.links, weights.keys, counts, p, best, shown
        )
        tallies, everything = {}, count * (1 - 1e-9)
        for (left, right, label, number, length), (total, own, probability, kind_p) in sorted(
            zip(whole.tolist(), real.tolist(), strict=True)
        ):
            link = Link(heads[left], heads[right], dictionary.labels[label])
            share = own / count if own < everything else 1.0
            kept = round(total) if total < everything else count
            tallies[number] = LinkTally(link, share, probability, link.label[:length], kept, kind_p)
        return tallies

    def _linkage(self, links: tuple[Link, ...], readings: list[list[int]], p: float) -> Linkage:
        words: list[ParsedWord] = []
        unlinked: list[int] = []
        tags, start, name = [], 0, self.dictionary.name
        total = readings[0][1] + readings[-1][1]
        for (first, last, head, _, _, _), (entry, cost, tag) in zip(
            self.words, readings[1:-1], strict=True
        ):
            total += cost
            if entry >= 0:
                words.append(ParsedWord(start or first, last, head, name(entry)))
            elif entry == UNLINKED:
                words.append(ParsedWord(first, last, head, ""))
                unlinked += range(first, last + 1)
            elif entry == PART_OF_LAST:
                words[-1] = replace(words[-1], last=last)
            start = (start or first) if entry == PART_OF_NEXT else 0
            for token in range(first, last + 1):
                tags.append(UPOS[tag if tag >= 0 and token == head else self._free_tag(token)])
        return Linkage(links, tuple(unlinked), tuple(words), tuple(tags), total / COST_UNIT, p)

    def _free_tag(self, token: int) -> int:
        """The best tag for a token that the linkage says nothing about."""
        allowed = self.token_tags.get(token, ALL_TAGS)
        usual = usual_tags(self.dictionary, self.forms[token - 1])
        tags = (tag for tag in (*usual, *range(len(UPOS))) if allowed >> tag & 1)
        if self.scores.tags is None:
            return next(tags)
        return max(tags, key=self.scores.tags[token - 1].tolist().__getitem__)

    def _tag_tallies(
        self, weights: WeightedForest, statistics: LinkageStatistics, count: int, best: Linkage
    ) -> tuple[TagTally, ...]:
        """A token is offered the tags that its disjuncts allow, or else those of its entries."""
        forest, heads = weights.forest, weights.heads
        offered = np.zeros(len(heads), np.int32)
        np.bitwise_or.at(offered, forest.disjuncts[:, 0], weights.tags)
        odds, first = np.full((len(heads), len(UPOS)), 1e-300), self.words[0].first
        shown: dict[int, list[int]] = {}
        for word, token in enumerate(heads[1:-1], 1):
            mask = int(offered[word])
            if mask in (0, ALL_TAGS):
                usual = usual_tags(self.dictionary, self.forms[token - 1])
                mask = sum(1 << tag for tag in usual) & self.token_tags.get(token, ALL_TAGS)
            mask |= 1 << UPOS.index(best.tags[token - first]) | 1 << self._free_tag(token)
            shown[token] = tags = [tag for tag in range(len(UPOS)) if mask >> tag & 1]
            scores = self.scores.tags
            row = (
                np.zeros(len(tags)) if scores is None else np.maximum(scores[token - 1, tags], -50)
            )
            odds[word, tags] = np.exp(row - row.max())
        counts = sum_tags(statistics.by_count[0].tags, statistics.by_count[1], odds, False)
        p = sum_tags(statistics.by_p[0].tags, statistics.by_p[1], odds, True)
        if not statistics.exact:
            counts = np.maximum(counts, offered[:, None] >> np.arange(len(UPOS)) & 1)
        tallies = []
        for word, (start, last, head, _, _, _) in enumerate(self.words, 1):
            for token in range(start, last + 1):
                if token != head:
                    tallies.append(TagTally(token, best.tags[token - first], count, 1.0))
                    continue
                tallies += [
                    TagTally(token, UPOS[tag], min(number, count), min(float(p[word, tag]), 1.0))
                    for tag in shown[token]
                    if (number := round(counts[word, tag]))
                ]
        return tuple(tallies)


def _with_rivals(
    links: np.ndarray, has: np.ndarray, counts: np.ndarray, p: np.ndarray
) -> np.ndarray:
    pairs = links[:, 0] * 256 + links[:, 1]
    shown = np.isin(pairs, pairs[has.any(axis=0)])
    shown[np.lexsort((-counts, -p))[:_RIVALS]] = True
    shown[np.argsort(-counts, kind="stable")[:_RIVALS]] = True
    return (shown & (counts > 0))[None]

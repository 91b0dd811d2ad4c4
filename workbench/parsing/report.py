"""Turns a clause's survey into a `Parse`, in tokens and labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.model.linkage import Link, Linkage, LinkTally, Parse, ParsedWord, TagTally
from workbench.model.tags import UPOS
from workbench.parsing.dictionary import Dictionary
from workbench.parsing.kernels.tallying import sum_tags, tell_apart
from workbench.parsing.kernels.weighing import TAGS
from workbench.parsing.lookup import usual_tags
from workbench.parsing.notation import COST_UNIT
from workbench.parsing.scores import Scores
from workbench.parsing.survey import Survey
from workbench.parsing.tag_table import ALL_TAGS
from workbench.parsing.weights import Weights
from workbench.parsing.words import Word

_RIVALS = 150
"""The checkers show so many of the likeliest links, and so many of the most frequent."""


@dataclass(frozen=True)
class Report:
    dictionary: Dictionary
    forms: Sequence[str]
    words: Sequence[Word]
    scores: Scores
    token_tags: dict[int, int]
    """The tags that the decisions leave to tokens, as bits."""

    def unlinked(self, checkers: bool) -> Parse:
        """The one linkage of a clause in which nothing links."""
        linkage = self._linkage((), {}, 0, 1.0)
        tags = [TagTally(t, tag, 1, 1.0) for t, tag in enumerate(linkage.tags, self.words[0].first)]
        return Parse(
            1, True, (linkage,), (), tuple(tags) if checkers else (), level=len(self.words) + 1
        )

    def parse(
        self, level: int, weights: Weights, survey: Survey, top: int, checkers: bool
    ) -> Parse:
        forest, best = weights.forest, survey.best(top)
        disjuncts = len(forest.disjuncts)
        derivations = []
        for items in best.items:
            items = items[: items.tolist().index(-1)]
            links = forest.joints[items[items >= disjuncts] - disjuncts, 0]
            derivations.append((items[items < disjuncts], links[weights.visible[links]]))

        count = max(survey.count, len(derivations))
        counts, p = survey.link_sums(survey.by_count), survey.link_sums(survey.by_p)
        if not survey.exact:
            # The draws miss rare links, but whether a link is possible is for the forest to say.
            counts = np.maximum(counts, 1)
        chosen = np.unique(np.concatenate([links for _, links in derivations]))
        if checkers:
            chosen = _with_rivals(forest.links, chosen, counts * weights.visible, p)
        tallies = self._tallies(weights, chosen, count, counts, p)

        linkages = []
        for (items, links), chance in zip(derivations, survey.p(best.value).tolist(), strict=True):
            rows = zip(
                forest.disjuncts[items, 0].tolist(), weights.readings[items].tolist(), strict=True
            )
            readings = dict(rows)
            own = set(links.tolist())
            found = tuple(tally.link for number, tally in tallies.items() if number in own)
            cost = sum(reading[1] for reading in readings.values())
            linkages.append(self._linkage(found, readings, cost, min(chance, 1.0)))
        tags = self._tag_tallies(weights, survey, count, linkages[0]) if checkers else ()
        return Parse(
            count, survey.exact, tuple(linkages), tuple(tallies.values()), tags,
            level=level, error=survey.error / count,
        )  # fmt: skip

    def _tallies(
        self, weights: Weights, chosen: np.ndarray, count: int, counts: np.ndarray, p: np.ndarray
    ) -> dict[int, LinkTally]:
        """By the links' numbers in the forest, in the order of the links."""
        dictionary, links, heads = self.dictionary, weights.forest.links, weights.heads.tolist()
        lengths, totals = tell_apart(
            dictionary.letters, dictionary.type_length, links, counts, chosen
        )
        columns = (links[chosen], chosen, lengths, totals, counts[chosen] / float(count), p[chosen])
        tallies = {}
        for (left, right, label), number, length, total, share, chance in sorted(
            zip(*(column.tolist() for column in columns), strict=True)
        ):
            link = Link(heads[left], heads[right], dictionary.labels[label])
            share = 1.0 if share > 1 - 1e-9 else share
            kept = count if share == 1 else min(round(total), count)
            tallies[number] = LinkTally(link, share, min(chance, 1.0), link.label[:length], kept)
        return tallies

    def _linkage(
        self, links: tuple[Link, ...], readings: dict[int, list[int]], cost: int, p: float
    ) -> Linkage:
        words, tags, unlinked = [], [], []
        for number, (first, last, head, _, _) in enumerate(self.words, 1):
            if reading := readings.get(number):
                words.append(ParsedWord(first, last, head, self.dictionary.name(reading[0])))
            else:
                words.append(ParsedWord(first, last, head, ""))
                unlinked += range(first, last + 1)
            for token in range(first, last + 1):
                told = reading[2] if reading and token == head else -1
                tags.append(UPOS[told if told >= 0 else self._free_tag(token)])
        return Linkage(links, tuple(unlinked), tuple(words), tuple(tags), cost / COST_UNIT, p)

    def _free_tag(self, token: int) -> int:
        """The best tag for a token that the linkage says nothing about."""
        allowed = self.token_tags.get(token, ALL_TAGS)
        usual = usual_tags(self.dictionary, self.forms[token - 1])
        tags = (tag for tag in (*usual, *range(len(UPOS))) if allowed >> tag & 1)
        if self.scores.tags is None:
            return next(tags)
        return max(tags, key=self.scores.tags[token - 1].tolist().__getitem__)

    def _tag_tallies(
        self, weights: Weights, survey: Survey, count: int, best: Linkage
    ) -> tuple[TagTally, ...]:
        """A token is offered the tags that its word's disjuncts allow, of those that it could have."""
        forest, heads = weights.forest, weights.heads.tolist()
        offered = np.zeros(len(heads), np.int32)
        np.bitwise_or.at(offered, forest.disjuncts[:, 0], weights.readings[:, TAGS])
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
        counts = sum_tags(survey.by_count[0].tags, survey.by_count[1], odds, False)
        p = sum_tags(survey.by_p[0].tags, survey.by_p[1], odds, True)
        if not survey.exact:
            counts = np.maximum(counts, offered[:, None] >> np.arange(len(UPOS)) & 1)
        tallies = []
        for word, (start, last, head, _, _) in enumerate(self.words, 1):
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
    links: np.ndarray, drawn: np.ndarray, counts: np.ndarray, p: np.ndarray
) -> np.ndarray:
    pairs = links[:, 0] * 256 + links[:, 1]
    shown = np.isin(pairs, pairs[drawn])
    shown[np.lexsort((-counts, -p))[:_RIVALS]] = True
    shown[np.argsort(-counts, kind="stable")[:_RIVALS]] = True
    return np.flatnonzero(shown & (counts > 0))

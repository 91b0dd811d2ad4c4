"""The best partial linkage, where unlinked words and fragments beat linking every word."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.model.decisions import LinkDecision
from workbench.model.linkage import Link, Linkage, LinkTally, Parse, label_matches, link_type
from workbench.parsing.clause import Clause
from workbench.parsing.contradictions import contradict
from workbench.parsing.link_prices import ABSURD, LinkPrices
from workbench.parsing.own_links import with_links
from workbench.parsing.scores import Scores

_DOUBTFUL = 0.3
"""A less probable link starts a search for a better linkage, as does an unlinked word."""
_SEARCHED = 0.1
"""The search takes in no new link that is less probable."""
_MORE_UNLINKED = 2
_RANKER_WEIGHT = 0.03
"""The ranker's own scores choose among labels that the verifier finds equally right."""
_NEGLIGIBLE = 0.01
_SHARPNESS = 4.0
"""The log-odds of a linkage for each unit that it gains."""


class PartialLinkage(NamedTuple):
    """A sentence's best linkage, when unlinked words and fragments have a price."""

    linkage: Linkage
    p: float
    """Its probability beside the grammar's linkages. 0 if it is the best of those."""
    own: tuple[LinkDecision, ...]
    """The accepted links that it does better without."""
    whole: Linkage
    """The connected linkage that it is a part of."""
    troubled: frozenset[int]
    """The words that could borrow entries for it, as their own gave them no sensible links."""


class PartialSearch(NamedTuple):
    """The search for a better linkage than the grammar's best."""

    clauses: Sequence[Clause]
    scores: Scores
    prices: LinkPrices

    def best(
        self, best: Linkage, undecided: PartialLinkage | None, invalid: Collection[tuple[Link, ...]]
    ) -> PartialLinkage:
        """`undecided` is this search's result with no decisions, if there are any now."""
        prices, candidates = self.prices, [best]
        if undecided:
            troubled, search = undecided.troubled, not self._obeys(undecided.linkage)
            candidates += [undecided.whole] * prices.keeps_tags(undecided.whole)
        else:
            unlinked = (token for token in best.unlinked if best.tags[token - 1] != "PUNCT")
            doubted = (end for link in self._doubts(best) for end in (link.left, link.right))
            troubled = frozenset([*unlinked, *doubted])
            search = bool(troubled)
        if search and len(self.clauses) == 1:
            known = [*best.links, *(undecided.whole.links if undecided else ())]
            candidates += self._by_level(known, troubled)
        if invalid:
            candidates = [k for k in candidates if prices.worth_drawing(k.links) not in invalid]
        whole = candidates[0] if candidates else best
        if candidates[1:]:
            whole = max(candidates, key=lambda linkage: prices.value(linkage.links))
        links = prices.worth_drawing(whole.links)
        if links == best.links or not links or not candidates:
            return PartialLinkage(best, 0.0, (), best, troubled)
        absurdity = sum(max(ABSURD - p, 0) for p in prices.probabilities(best.links))
        lead = max(prices.value(links) - prices.value(best.links) + absurdity, 0)
        p = 1 / (1 + math.exp(-_SHARPNESS * lead))
        linkage = replace(with_links(whole, links), p=p)
        return PartialLinkage(linkage, p, tuple(prices.missing(links)), whole, troubled)

    def _obeys(self, linkage: Linkage) -> bool:
        prices = self.prices
        rejected = any(prices.verdict(link) is False for link in linkage.links)
        return prices.keeps_tags(linkage) and not (rejected or prices.missing(linkage.links))

    def _doubts(self, linkage: Linkage) -> list[Link]:
        chances = zip(linkage.links, self.prices.probabilities(linkage.links), strict=True)
        return [link for link, p in chances if p < _DOUBTFUL]

    def _by_level(self, known: Sequence[Link], troubled: frozenset[int]) -> Iterator[Linkage]:
        """Leaves more and more words unlinked, until no link is in doubt or nothing is gained."""
        [clause], prices, most = self.clauses, self.prices, -1.0
        assert self.scores.verifier
        tokens = [0, *(word.head for word in clause.words)]
        plausible = self.scores.verifier.plausible(tokens, _SEARCHED)
        for linkage in clause.best_by_level(
            prices.fixed_tags, self._gains(), plausible, known, troubled, _MORE_UNLINKED
        ):
            yield linkage
            if not self._doubts(linkage) or (value := prices.value(linkage.links)) <= most:
                return
            most = value

    def _gains(self) -> Scores:
        scores = self.scores

        def links(left: np.ndarray, right: np.ndarray, labels: np.ndarray) -> np.ndarray:
            gains = self.prices.forest_gains(left, right, labels)
            ranked = scores.links(left, right, labels).clip(-3, 3) if scores.links else 0
            return gains + _RANKER_WEIGHT * ranked * (gains > 0)

        tags = None if scores.tags is None else _RANKER_WEIGHT * scores.tags
        cost = _RANKER_WEIGHT * scores.cost_weight
        return replace(scores, tags=tags, links=links, cost_weight=cost)


def with_first(parse: Parse, first: Linkage, top: int) -> Parse:
    """The parse with a partial linkage before the grammar's, which it counts as one more."""
    others = [linkage for linkage in parse.linkages if linkage.links != first.links]
    tallies = {tally.link: tally for tally in parse.links}
    drawn = {(link.left, link.right): link.label for link in first.links}
    for link in set(first.links).difference(tallies):
        tallies[link] = LinkTally(link, 0.0, 0.0, _click_label(link, parse), 0, 0.0)
    is_new = len(others) == len(parse.linkages)

    def counted(tally: LinkTally) -> LinkTally:
        link, label = tally.link, drawn.get((tally.link.left, tally.link.right))
        same, covered = label == link.label, bool(label and label_matches(tally.label, label))
        share = (tally.share * parse.count + (is_new and same)) / (parse.count + is_new)
        count = tally.count + (is_new and covered)
        p, kind_p = 1.0 if same else tally.p, 1.0 if covered else tally.kind_p
        return LinkTally(link, share, p, tally.label, count, kind_p)

    return replace(
        parse,
        count=parse.count + is_new,
        linkages=(first, *(replace(k, p=k.p * (1 - first.p)) for k in others))[:top],
        links=tuple(counted(tallies[link]) for link in sorted(tallies)),
        tags=tuple(
            replace(t, count=t.count + (is_new and t.pos == first.tags[t.token - 1]))
            for t in parse.tags
        ),
    )


def _click_label(link: Link, parse: Parse) -> str:
    """Its type, unless another link between the same words is of that type too."""
    kind = LinkDecision(link.left, link.right, link_type(link.label), True)
    return link.label if any(kind.covers(tally.link) for tally in parse.links) else kind.label


def verified(parse: Parse, prices: LinkPrices) -> Parse:
    """The parse with no link more probable than the verifier, or a drawn rival, allows.

    Links to punctuation are left alone, as a tree says little about them.
    """
    links = [tally.link for tally in parse.links]
    tallies = [
        t if link_type(t.link.label) == "X" and t.link.label != "Xx" else _at_most(t, p)
        for t, p in zip(parse.links, prices.probabilities(links), strict=True)
    ]
    first = set(parse.linkages[0].links)
    pairs = {(link.left, link.right) for link in first}
    drawn = [(t.link, t.kind_p) for t in tallies if t.link in first]
    for at, t in enumerate(tallies):
        if t.kind_p > _NEGLIGIBLE and (t.link.left, t.link.right) not in pairs:
            left, right = t.link.left, t.link.right
            near = [(k, p) for k, p in drawn if k.left <= right and left <= k.right]
            rivals = (p for other, p in near if contradict(t.link, other))
            tallies[at] = _at_most(t, 1 - max(rivals, default=0))
    return replace(parse, links=tuple(tallies))


def _at_most(t: LinkTally, p: float) -> LinkTally:
    if t.p <= p >= t.kind_p:
        return t
    return LinkTally(t.link, t.share, min(t.p, p), t.label, t.count, min(t.kind_p, p))

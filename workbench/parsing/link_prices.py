"""What a link is worth to a linkage, by its probability and by the person's decisions.

A link gains its probability less `ABSURD`. So leaving it out, which makes an unlinked word or a
fragment, has a price, and only a link that is less likely than that is not worth drawing.
"""

from collections.abc import Sequence

import numpy as np

from workbench.model.decisions import LinkDecision, PosDecision, of_kind
from workbench.model.linkage import Link, Linkage
from workbench.parsing.constraints import Constraint
from workbench.parsing.contradictions import contradict
from workbench.parsing.dictionary import Dictionary
from workbench.parsing.scores import Verifier

ABSURD = 0.25
_MISLABELLED = 0.3
"""A link between the right words counts as so probable under any label: it can be relabelled."""
_LEFT_OUT = -0.05
"""A link that only holds the grammar's linkage together, and is not drawn."""
_INERTIA = 0.3
"""A link that was drawn before any decision gains so much more, so that a click moves little."""
_ACCEPTED = 1.2
"""What the other links may lose so that the grammar, and not the person, supplies a link."""
_DISCREDITED = 0.25
"""The part of its gain that a link keeps at a word that a decision reads anew."""
_UNJUDGED_GAIN, _UNJUDGED_P = 0.05, 0.5
"""Of a link that answers a decision against the model, which therefore cannot judge it."""


class LinkPrices:
    """The probability and the gain of each link, under one set of decisions."""

    def __init__(
        self,
        dictionary: Dictionary,
        verifier: Verifier,
        decisions: Sequence[Constraint],
        best: Linkage,
        before: Linkage | None,
    ) -> None:
        """`best` is the grammar's answer to the decisions, and `before` was drawn with none."""
        self._dictionary, self._verifier = dictionary, verifier
        self._judged: dict[Link, list[float]] = {}
        self._before = frozenset(before.links if before else ())
        self._decided = bool(decisions)
        self.fixed_tags = of_kind(decisions, PosDecision)
        self._on_links = of_kind(decisions, LinkDecision)
        self._by_pair: dict[tuple[int, int], list[LinkDecision]] = {}
        for decision in self._on_links:
            self._by_pair.setdefault((decision.left, decision.right), []).append(decision)
        self._reread = self._reread_words(before) if before else set()
        lost = [link for link in self._before if self.verdict(link) is False]
        self._unjudged = {
            link
            for link in best.links
            if not self._reread.isdisjoint((link.left, link.right))
            or any(contradict(link, other) for other in lost)
        } - self._before

    def _reread_words(self, before: Linkage) -> set[int]:
        """The words that a decision reads otherwise than the model, with their dependents."""
        words = {end for d in self.missing(before.links) for end in (d.left, d.right) if end}
        words.update(d.token for d in self.fixed_tags if not _obeys(before, d))
        return words | self._verifier.dependents(words) if words else words

    def verdict(self, link: Link) -> bool | None:
        """Whether the person accepted the link, if they decided on it."""
        near = self._by_pair.get((link.left, link.right))
        return min((d.accepted for d in near if d.covers(link)), default=None) if near else None

    def missing(self, links: Sequence[Link]) -> list[LinkDecision]:
        """The accepted links that are not among these."""
        return [d for d in self._on_links if d.accepted and not any(map(d.covers, links))]

    def keeps_tags(self, linkage: Linkage) -> bool:
        return all(_obeys(linkage, decision) for decision in self.fixed_tags)

    def _judge(self, links: Sequence[Link]) -> list[list[float]]:
        """Each link's probability and gain, by the verifier alone."""
        found = list(map(self._judged.get, links))
        if new := [link for link, known in zip(links, found, strict=True) if known is None]:
            numbers = self._dictionary.label_numbers
            rows = np.array([(k.left, k.right, numbers[k.label]) for k in new])
            self._judged.update(zip(new, self._verify(*rows.T).T.tolist(), strict=True))
        return [known or self._judged[link] for link, known in zip(links, found, strict=True)]

    def _verify(self, *links: np.ndarray) -> np.ndarray:
        p, joined = self._verifier.judge(*links)
        return np.array([p, np.maximum(p, _MISLABELLED * joined) - ABSURD])

    def probabilities(self, links: Sequence[Link]) -> list[float]:
        """That each link is right."""
        found = [p for p, _ in self._judge(links)]
        for at, link in enumerate(links if self._on_links or self._unjudged else ()):
            if (verdict := self.verdict(link)) is not None:
                found[at] = float(verdict)
            elif link in self._unjudged:
                found[at] = max(found[at], _UNJUDGED_P)
        return found

    def gains(self, links: Sequence[Link]) -> list[float]:
        """Not above 0 for a link that is better left out."""
        gains = [gain for _, gain in self._judge(links)]
        return list(map(self._under_decisions, links, gains)) if self._decided else gains

    def forest_gains(self, left: np.ndarray, right: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """For a search, in which a link that is left out costs the same however absurd it is."""
        gains = self._verify(left, right, labels)[1]
        if self._decided:
            names = (self._dictionary.labels[label] for label in labels.tolist())
            links = map(Link, left.tolist(), right.tolist(), names)
            gains = np.array(list(map(self._under_decisions, links, gains.tolist())))
        return np.where(gains > 0, gains, _LEFT_OUT)

    def _under_decisions(self, link: Link, gain: float) -> float:
        if (verdict := self.verdict(link)) is not None:
            return _ACCEPTED * verdict
        if link in self._before:
            gain = max(gain, 0) + _INERTIA
        if not self._reread.isdisjoint((link.left, link.right)):
            gain *= _DISCREDITED
        return max(gain, _UNJUDGED_GAIN) if link in self._unjudged else gain

    def worth_drawing(self, links: Sequence[Link]) -> tuple[Link, ...]:
        return tuple(k for k, gain in zip(links, self.gains(links), strict=True) if gain > 0)

    def value(self, links: Sequence[Link]) -> float:
        """Of those worth drawing. One that the person's own link would replace is worth nothing."""
        for decision in self.missing(links):
            links = [link for link in links if not contradict(link, decision.link)]
        return sum(gain for gain in self.gains(links) if gain > 0)


def _obeys(linkage: Linkage, decision: PosDecision) -> bool:
    return (linkage.tags[decision.token - 1] == decision.pos) == decision.accepted

"""A clause's decisions as constraints on its linkages, in the parser's words and labels."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from workbench.model.decisions import LinkageDecision, LinkDecision, PosDecision
from workbench.model.linkage import Link, label_matches
from workbench.model.tags import UPOS
from workbench.parsing.dictionary import Dictionary
from workbench.parsing.grammar.tag_table import ALL_TAGS
from workbench.parsing.kernels.arrays import CROSSES, HIDDEN, REQUIRED, ConstraintMasks
from workbench.parsing.kernels.inside_outside import link_keys

Constraint = LinkDecision | LinkageDecision | PosDecision
"""The kinds of decision that rule linkages out."""

_NO_LABEL = 1
"""The row of `ConstraintMasks.labels` that allows only hidden links. Row 0 allows all."""


def allowed_tags(decisions: Sequence[Constraint]) -> dict[int, int]:
    """For each token with a decision on its part of speech, the tags left to it, as bits."""
    allowed: dict[int, int] = {}
    for decision in decisions:
        if isinstance(decision, PosDecision):
            bit = 1 << UPOS.index(decision.pos)
            mask = bit if decision.accepted else ~bit
            allowed[decision.token] = allowed.get(decision.token, ALL_TAGS) & mask
    return allowed


@lru_cache(1000)
def _covered(dictionary: Dictionary, prefix: str) -> np.ndarray:
    covered = np.array([label_matches(prefix, label) for label in dictionary.labels])
    covered[HIDDEN] = False
    return covered


@lru_cache(200)
def unconstrained(dictionary: Dictionary, words: int) -> ConstraintMasks:
    labels = np.ones((2, len(dictionary.labels)), bool)
    labels[_NO_LABEL] = ~_covered(dictionary, "")
    pairs = (words + 1, words + 1)
    return ConstraintMasks(
        np.zeros(pairs, np.uint8), np.zeros(pairs, np.int32), labels, np.zeros(words + 1, np.int32)
    )


class LinkConstraints:
    """A clause's decisions, compiled to the masks that constrained parsing obeys."""

    def __init__(
        self, dictionary: Dictionary, heads: Sequence[int], decisions: Sequence[Constraint]
    ) -> None:
        """`heads` has the token of each word: 0 for the left wall, and -1 for the right."""
        self._dictionary, self.heads = dictionary, heads
        self.token_tags = allowed_tags(decisions)
        self.tags = np.array([self.token_tags.get(token, ALL_TAGS) for token in heads], np.int32)
        self.possible = all(self.token_tags.values())
        """False where the decisions are seen at once to be at odds."""
        self.wants_links = False
        self.masks = unconstrained(dictionary, len(heads))
        self.rejected = np.zeros(0, np.int64)
        """The keys of linkages to skip."""
        if decisions:
            self._limit(decisions)

    def allow_only(self, pairs: np.ndarray, labels: np.ndarray, also: Sequence[Link]) -> None:
        """Leaves each of the pairs of words its row of `labels`, and others only `also`'s links."""
        words = {token: word for word, token in enumerate(self.heads)}
        rows = np.full_like(self.masks.label_row, _NO_LABEL)
        rows[:, words[-1]] = 0
        spare = np.zeros((len(also), labels.shape[1]), bool)
        table = np.concatenate([self.masks.labels[:2], labels, spare])
        table[:, HIDDEN] = True
        rows[pairs[:, 0], pairs[:, 1]] = 2 + np.arange(len(pairs))
        for row, link in enumerate(also, 2 + len(pairs)):
            pair = words[link.left], words[link.right]
            if rows[pair] == _NO_LABEL:
                rows[pair] = row
            table[rows[pair], self._dictionary.label_numbers[link.label]] = True
        self.masks = self.masks._replace(label_row=rows, labels=table)

    def _limit(self, decisions: Sequence[Constraint]) -> None:
        dictionary, rejected = self._dictionary, []
        self._words = {token: word for word, token in enumerate(self.heads)}
        self._span, self._label_row, labels, self._linked = map(np.copy, self.masks)
        self._labels = list(labels)
        for decision in decisions:
            if isinstance(decision, LinkDecision):
                covered = _covered(dictionary, decision.label)
                self._decide(decision.left, decision.right, covered, decision.accepted)
            elif isinstance(decision, LinkageDecision) and not decision.accepted:
                rejected.append(self._key(decision.links))
        for decision in decisions:
            if isinstance(decision, LinkageDecision) and decision.accepted:
                self._accept_linkage(decision.links)
        self.rejected = np.array([key for key in rejected if key], np.int64)
        self.masks = ConstraintMasks(
            self._span, self._label_row, np.array(self._labels), self._linked.cumsum(dtype=np.int32)
        )

    def _decide(self, left_token: int, right_token: int, covered: np.ndarray, accept: bool) -> None:
        self.wants_links |= accept
        if left_token not in self._words or right_token not in self._words:
            self.possible &= not accept
            return
        left, right = self._words[left_token], self._words[right_token]
        labels = self._labels[self._label_row[left, right]] & (covered if accept else ~covered)
        self._label_row[left, right] = len(self._labels)
        self._labels.append(labels)
        if accept:
            self.possible &= self._span[left, right] != CROSSES
            self._span[:left, left + 1 : right] = CROSSES
            self._span[left + 1 : right, right + 1 :] = CROSSES
            self._span[left, right] = REQUIRED
            self._linked[[left + 1, right + 1]] = 1

    def _accept_linkage(self, links: Sequence[Link]) -> None:
        numbers = np.arange(len(self._dictionary.labels))
        others = np.ones(self._span.shape, bool)
        others[:, self._words[-1]] = False
        for link in links:
            exactly = numbers == self._dictionary.label_numbers.get(link.label, -1)
            self._decide(link.left, link.right, exactly, True)
            others[self._words.get(link.left, 0), self._words.get(link.right, 0)] = False
        self._label_row[others] = _NO_LABEL

    def _key(self, links: Sequence[Link]) -> int:
        """0 for a linkage that this clause cannot have."""
        words, labels = self._words, self._dictionary.label_numbers
        try:
            rows = [(words[link.left], words[link.right], labels[link.label]) for link in links]
        except KeyError:
            return 0
        return int(link_keys(np.array(rows, np.int32).reshape(-1, 3), -1).sum(initial=1))

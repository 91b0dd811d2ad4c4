"""Reads one well-formed dependency tree off a linkage, under a person's decisions.

Arcs come in four ranks, and any number of a lower rank is given up for one of a higher: heads that
the person set, arcs of links that they accepted or drew, arcs of other links, and guesses. Only
the first are the person's: the rules, not they, turn a link into a head and a relation.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from workbench.analysis.dependencies.candidates import CandidateArc, LinkageReader
from workbench.analysis.dependencies.constraints import is_possible
from workbench.analysis.dependencies.punctuation import punctuation_heads
from workbench.analysis.dependencies.scorers import (
    WORST,
    ArcScorer,
    ArcScores,
    ModelArcScorer,
    RuleArcScorer,
)
from workbench.analysis.dependencies.spanning_tree import maximum_spanning_tree
from workbench.model.analysis import Dependency
from workbench.model.decisions import (
    Decision,
    HeadDecision,
    LinkageDecision,
    LinkDecision,
    RejectedHeadDecision,
    head_decisions,
    of_kind,
)
from workbench.model.linkage import Link, Linkage
from workbench.model.text import Sentence

_FUNCTION_RELATIONS = ("aux", "aux:pass", "case", "cc", "cop", "fixed", "mark", "punct")


class LinkedArc(NamedTuple):
    """An arc that an accepted link stands for."""

    token: int
    head: int
    relation: str
    relations: tuple[str, ...]
    """All that the link allows."""
    links: frozenset[Link]
    """Every link of the linkage that can be read as this arc, accepted or not."""


def dependency_tree(
    sentence: Sentence,
    linkage: Linkage,
    tags: Sequence[str],
    decisions: Sequence[Decision] = (),
    arcs: ArcScores | None = None,
) -> tuple[Dependency, ...]:
    """Each token's head and relation.

    `arcs`, a model's scores, choose among the readings that the rules allow for a link, and attach
    what the linkage leaves open. Accepted links that the linkage lacks are the person's own, and
    count as its links. Of head decisions that cannot all hold in one tree, the latest do.
    """
    return _read(sentence, linkage, tags, decisions, arcs)[0] if tags else ()


def linked_arcs(
    sentence: Sentence,
    linkage: Linkage,
    tags: Sequence[str],
    decisions: Sequence[Decision],
    arcs: ArcScores,
) -> list[LinkedArc]:
    """The arcs of `dependency_tree` that come from accepted links."""
    tree, candidates, confirmed = _read(sentence, linkage, tags, decisions, arcs)
    readings: dict[int, list[CandidateArc]] = {}
    for c in candidates:
        arc = tree[c.dependent - 1]
        in_list = arc.relation == "conj" and "conj" in c.relations  # Whose head has been moved.
        if c.link and arc.source == "linkage" and (c.head == arc.head or in_list):
            readings.setdefault(c.dependent, []).append(c)
    found = []
    for token, its in sorted(readings.items()):
        if relations := [r for c in its if c.link in confirmed for r in c.relations]:
            arc, links = tree[token - 1], frozenset(c.link for c in its if c.link and not c.loose)
            allowed = tuple(dict.fromkeys(relations))
            found.append(LinkedArc(token, arc.head, arc.relation, allowed, links))
    return found


def _read(
    sentence: Sentence,
    linkage: Linkage,
    tags: Sequence[str],
    decisions: Sequence[Decision],
    arcs: ArcScores | None,
) -> tuple[tuple[Dependency, ...], list[CandidateArc], set[Link]]:
    """The tree, the arcs that it was chosen from, and the accepted links."""
    scorer = RuleArcScorer(tags) if arcs is None else ModelArcScorer(arcs)
    link_decisions = [d for d in of_kind(decisions, LinkDecision) if d.right <= len(tags)]
    set_heads = [d for d in head_decisions(decisions) if is_possible(d, len(tags))]
    drawn = [
        Link(d.left, d.right, d.label)
        for d in link_decisions
        if d.accepted and not any(map(d.covers, linkage.links))
    ]
    clicked = {k for d in link_decisions if d.accepted for k in linkage.links if d.covers(k)}
    clicked.update(drawn)
    whole = LinkageDecision(linkage.links, True) in decisions
    confirmed = clicked | set(linkage.links) if whole else clicked
    content_words = {d.token for d in set_heads if d.relation not in ("", *_FUNCTION_RELATIONS)}
    links = [*drawn, *linkage.links]
    reader = LinkageReader(sentence.forms, tags, links, linkage.words, confirmed, content_words)
    found = reader.candidates(strict=arcs is not None)
    candidates = [c for c in found if not (c.loose and c.link in clicked)]
    for link in drawn:
        if all(candidate.link != link for candidate in candidates):
            candidates += _direct_arcs(link, scorer)

    rejected = [d for d in of_kind(decisions, RejectedHeadDecision) if is_possible(d, len(tags))]
    candidates = [kept for c in candidates if (kept := _without(c, rejected)).relations]

    decoder = _TreeDecoder(sentence.forms, tags, scorer)
    if arcs is not None:
        decoder.open_heads(reader.unlinked, {candidate.dependent for candidate in candidates})
    for d in link_decisions:
        if not d.accepted:
            ends = ({end, *reader.content[end]} for end in (d.left, d.right))
            decoder.rejected.update(map(frozenset, product(*ends)))
    decoder.add_candidates(candidates, confirmed, drawn)
    decoder.reject_heads(rejected)
    decoder.set_heads(set_heads)
    return decoder.tree(), candidates, confirmed


def _without(candidate: CandidateArc, rejected: list[RejectedHeadDecision]) -> CandidateArc:
    against = [d for d in rejected if d.token == candidate.dependent]

    def left(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(n for n in names if not any(d.covers(candidate.head, n) for d in against))

    if not against:
        return candidate
    return candidate._replace(relations=left(candidate.relations), fits=left(candidate.fits))


class _TreeDecoder:
    """Scores for every arc, by dependent and head, and what each arc that is no guess would be."""

    def __init__(self, forms: list[str], tags: Sequence[str], scorer: ArcScorer) -> None:
        self._forms, self._scorer = forms, scorer
        self._marks = [token for token, tag in enumerate(tags, 1) if tag == "PUNCT"]
        self._scores = scorer.fallback_scores().astype(np.float64)
        self._scores[:, self._marks] = 2 * WORST
        self._size = len(self._scores)
        self._linked = -3 * WORST * self._size
        self._labelled_arcs: dict[tuple[int, int], Dependency] = {}
        self._rejected_heads: set[tuple[int, int]] = set()
        self.rejected: set[frozenset[int]] = set()
        """Pairs of tokens that no guess or loose reading may join."""

    def open_heads(self, unlinked: list[int], dependents: set[int]) -> None:
        """No link can reach an unlinked word, so no link is evidence against it as a head."""
        if unlinked:
            self._scores[np.ix_(list(dependents), unlinked)] += self._linked

    def add_candidates(
        self, candidates: list[CandidateArc], confirmed: set[Link], drawn: list[Link]
    ) -> None:
        for pair in self.rejected:
            self._scores[min(pair), max(pair)] = self._scores[max(pair), min(pair)] = 2 * WORST
        held = {candidate.dependent for candidate in candidates if candidate.link in confirmed}
        for c, (score, relation) in zip(candidates, self._scorer.score(candidates), strict=True):
            if c.loose and {c.head, c.dependent} in self.rejected:
                continue
            # Inner arcs rise with an accepted link, or each word of a name would take that link.
            rises = c.link in confirmed or (c.inner and c.dependent in held)
            score += self._linked * (self._size * (1 + (c.link in drawn)) if rises else 1)
            arc = c.dependent, c.head
            if score > self._scores[arc] or arc not in self._labelled_arcs:
                self._scores[arc] = score
                self._labelled_arcs[arc] = Dependency(
                    c.head, relation, "linkage" if c.link else "guess"
                )

    def reject_heads(self, decisions: list[RejectedHeadDecision]) -> None:
        """No guess gives a token a head that was rejected, even by one relation."""
        for d in decisions:
            if (d.token, d.head) not in self._labelled_arcs:
                self._scores[d.token, d.head] = -self._linked * self._size**2
                self._rejected_heads.add((d.token, d.head))

    def set_heads(self, decisions: list[HeadDecision]) -> None:
        for order, d in enumerate(decisions, 2):
            self._scores[d.token, d.head] = self._linked * self._size**2 * order
            arc = Dependency(d.head, d.relation, "human")
            if not d.relation:
                arc = Dependency(d.head, self._arc(d.token, d.head).relation, "human-head")
            self._labelled_arcs[d.token, d.head] = arc

    def tree(self) -> tuple[Dependency, ...]:
        heads = maximum_spanning_tree(self._scores)
        _flatten_lists(self._forms, heads, self._labelled_arcs)
        self._attach_marks(heads)
        return tuple(self._arc(token, head) for token, head in enumerate(heads[1:], 1))

    def _attach_marks(self, heads: list[int]) -> None:
        in_use = set(heads)
        free = {
            m for m in self._marks if heads[m] and (m, heads[m]) not in self._labelled_arcs
        } - in_use
        words = [token for token in range(1, self._size) if token not in free]
        for mark in free:
            possible = punctuation_heads(mark, self._forms[mark - 1], heads, words)
            if possible := [h for h in possible if (mark, h) not in self._rejected_heads]:
                heads[mark] = self._scorer.choose_head(mark, possible)

    def _arc(self, token: int, head: int) -> Dependency:
        """Its relation is `root` if and only if its head is 0."""
        arc = self._labelled_arcs.get((token, head))
        if arc is None:
            is_mark = token in self._marks
            relation = "punct" if is_mark else self._scorer.guess_relation(head, token)
            arc = Dependency(head, relation, "guess")
        if (head == 0) == (arc.relation == "root"):
            return arc
        source = "guess" if arc.source == "human" else arc.source
        return Dependency(head, "dep" if head else "root", source)


def _direct_arcs(link: Link, scorer: ArcScorer) -> list[CandidateArc]:
    """A drawn link that no rule can read still joins its own two words."""
    found = []
    for head, dependent in ((link.left, link.right), (link.right, link.left)):
        if dependent:
            relation = scorer.guess_relation(head, dependent)
            found.append(CandidateArc(head, dependent, (relation,), (), 0, link))
    return found


def _flatten_lists(
    forms: list[str], heads: list[int], labelled_arcs: dict[tuple[int, int], Dependency]
) -> None:
    """The grammar nests `a, b and c` as `a, (b and c)`. In the tree all depend on the first."""
    arcs = {
        token: labelled_arcs[token, h]
        for token, h in enumerate(heads)
        if (token, h) in labelled_arcs
    }
    joiners = {arc.head: forms[token - 1] for token, arc in arcs.items() if arc.relation == "cc"}
    conjuncts = [t for t, arc in arcs.items() if (arc.relation, arc.source) == ("conj", "linkage")]
    for token in conjuncts:
        if heads[token] in conjuncts and joiners.get(heads[token]) in (None, joiners.get(token)):
            heads[token] = heads[heads[token]]
            labelled_arcs[token, heads[token]] = Dependency(heads[token], "conj", "linkage")

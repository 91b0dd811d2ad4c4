"""One well-formed tree from a linkage and a person's decisions.

Arcs come in four ranks, and any number of a lower rank is given up for one of a higher: heads that
the person set, arcs of links that they accepted or drew, arcs of other links, and guesses.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from workbench.analysis.dependencies.candidates import Candidate, LinkageReader
from workbench.analysis.dependencies.preferences import (
    WORST,
    ArcScores,
    ModelPreferences,
    TablePreferences,
)
from workbench.analysis.dependencies.punctuation import mark_heads
from workbench.analysis.dependencies.spanning import best_tree
from workbench.model.analysis import Dependency
from workbench.model.decisions import (
    Decision,
    HeadDecision,
    LinkageDecision,
    LinkDecision,
    of_kind,
)
from workbench.model.linkage import Link, Linkage
from workbench.model.text import Sentence

_FUNCTION_RELATIONS = ("aux", "aux:pass", "case", "cc", "cop", "fixed", "mark", "punct")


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
    if not tags:
        return ()
    forms = sentence.forms
    preferences = TablePreferences(tags) if arcs is None else ModelPreferences(arcs)
    link_decisions = [d for d in of_kind(decisions, LinkDecision) if d.right <= len(tags)]
    set_heads = [d for d in of_kind(decisions, HeadDecision) if _possible(d, len(tags))]
    drawn = [
        Link(d.left, d.right, d.label)
        for d in link_decisions
        if d.accepted and not any(map(d.covers, linkage.links))
    ]
    confirmed = _accepted_links(linkage, decisions) | set(drawn)
    content_words = {d.token for d in set_heads if d.relation not in _FUNCTION_RELATIONS}
    links = [*drawn, *linkage.links]
    reader = LinkageReader(forms, tags, links, linkage.words, confirmed, content_words)
    candidates = reader.candidates()
    for link in drawn:
        if all(candidate.link != link for candidate in candidates):
            candidates += _direct_arcs(link, preferences)

    scores = preferences.guesses().astype(np.float64)
    marks = [token for token, tag in enumerate(tags, 1) if tag == "PUNCT"]
    scores[:, marks] = 2 * WORST
    for decision in link_decisions:
        if not decision.accepted:
            ends = ({end, *reader.content(end)} for end in (decision.left, decision.right))
            for one, other in product(*ends):
                scores[one, other] = scores[other, one] = 2 * WORST

    size = len(scores)
    linked = -3 * WORST * size
    held = {candidate.dependent for candidate in candidates if candidate.link in confirmed}
    offers: dict[tuple[int, int], Dependency] = {}
    for c, (score, relation) in zip(candidates, preferences.judge(candidates), strict=True):
        # Inner arcs rise with an accepted link, or each word of a name would take that link.
        rises = c.link in confirmed or (c.inner and c.dependent in held)
        score += linked * (size * (1 + (c.link in drawn)) if rises else 1)
        if score > scores[c.dependent, c.head]:
            scores[c.dependent, c.head] = score
            offers[c.dependent, c.head] = Dependency(
                c.head, relation, "human" if c.link in drawn else "linkage" if c.link else "guess"
            )
    for order, d in enumerate(set_heads, 2):
        scores[d.token, d.head] = linked * size * size * order
        offers[d.token, d.head] = Dependency(d.head, d.relation, "human")

    heads = best_tree(scores)
    _flatten_lists(forms, heads, offers)
    in_use = set(heads)
    loose = {m for m in marks if heads[m] and m not in in_use and (m, heads[m]) not in offers}
    words = [token for token in range(1, size) if token not in loose]
    for mark in loose:
        heads[mark] = preferences.choose_head(mark, mark_heads(mark, forms[mark - 1], heads, words))
    tree = []
    for token, head in enumerate(heads[1:], 1):
        if (dependency := offers.get((token, head))) is None:
            relation = "punct" if token in marks else preferences.guess_relation(head, token)
            dependency = Dependency(head, relation, "guess")
        tree.append(_rooted(dependency))
    return tuple(tree)


def _possible(decision: HeadDecision, length: int) -> bool:
    within = 0 < decision.token <= length and 0 <= decision.head <= length
    return within and decision.token != decision.head


def _accepted_links(linkage: Linkage, decisions: Sequence[Decision]) -> set[Link]:
    if any(d.accepted and d.links == linkage.links for d in of_kind(decisions, LinkageDecision)):
        return set(linkage.links)
    accepted = [d for d in of_kind(decisions, LinkDecision) if d.accepted]
    return {link for d in accepted for link in linkage.links if d.covers(link)}


def _direct_arcs(link: Link, preferences: TablePreferences | ModelPreferences) -> list[Candidate]:
    """A drawn link that no rule can read still joins its own two words."""
    found = []
    for head, dependent in ((link.left, link.right), (link.right, link.left)):
        if dependent:
            relation = preferences.guess_relation(head, dependent)
            found.append(Candidate(head, dependent, (relation,), relation, 0, link, False))
    return found


def _flatten_lists(
    forms: list[str], heads: list[int], offers: dict[tuple[int, int], Dependency]
) -> None:
    """The grammar nests `a, b and c` as `a, (b and c)`. In the tree all depend on the first."""
    arcs = {token: offers[token, h] for token, h in enumerate(heads) if (token, h) in offers}
    joiners = {arc.head: forms[token - 1] for token, arc in arcs.items() if arc.relation == "cc"}
    conjuncts = [t for t, arc in arcs.items() if (arc.relation, arc.source) == ("conj", "linkage")]
    for token in conjuncts:
        if heads[token] in conjuncts and joiners.get(heads[token]) in (None, joiners.get(token)):
            heads[token] = heads[heads[token]]
            offers[token, heads[token]] = Dependency(heads[token], "conj", "linkage")


def _rooted(dependency: Dependency) -> Dependency:
    """The relation is `root` if and only if the head is 0."""
    if (dependency.head == 0) == (dependency.relation == "root"):
        return dependency
    return Dependency(dependency.head, "dep" if dependency.head else "root", dependency.source)

"""Whether a treebank's tree bears out a single link."""

from workbench.analysis.dependencies.relations import WALL
from workbench.analysis.dependencies.rules import LinkRule, WordSelector, rules_for
from workbench.analysis.ranking.features import SoftTree
from workbench.model.linkage import Link, link_type
from workbench.training.ranker.gold import reach_matrices, reach_of
from workbench.training.treebank import GoldTree

_QUESTION_WORDS = frozenset(["what", "who", "which"])
_AS_GOOD = frozenset(["expl", "iobj", "nsubj:outer", "nmod:desc", "cop", "aux", "aux:pass", "case"])
"""Relations that rules give only as a second choice, though no other link suits them better."""


class LinkJudge:
    """A link is right if a rule that fits its words reads it as a gold arc, in a usual relation."""

    def __init__(self, gold: GoldTree) -> None:
        ends = reach_matrices(SoftTree(gold))
        self._reached = {name: rows.argmax(axis=1).tolist() for name, rows in ends.items()}
        words = zip(gold.tags, gold.sentence.forms, strict=True)
        self._kinds = [{WALL}, *({tag, form.lower()} for tag, form in words)]
        self._arcs = [(-1, ""), *gold.arcs]

    def __call__(self, link: Link) -> bool:
        kind, left, right = link_type(link.label), self._arcs[link.left], self._arcs[link.right]
        if kind == "S" and self._kinds[link.left] & _QUESTION_WORDS and right == (link.left, "cop"):
            return True  # The grammar's subject is the tree's predicate.
        if kind in ("ID", "G") and left[0] == right[0]:
            return True  # The grammar chains the words that the tree hangs on one head.
        for _, rule in rules_for(link.label):
            # A condition on other links is taken to hold, and one on unlinked words to fail.
            plain = [c for c in rule.conditions if not (c.end.steps or c.links)]
            if any(
                c.end.start == "U"
                or c.kinds.isdisjoint(self._kinds[_token(link, c.end)]) == c.wanted
                for c in plain
            ):
                continue
            if self._reads_as_gold(link, rule):
                return True
            if len(plain) == len(rule.conditions) and not (rule.stand_in and rule.arcs):
                break
        return False

    def _reads_as_gold(self, link: Link, rule: LinkRule) -> bool:
        def word(end: WordSelector) -> int:
            token = _token(link, end)
            return self._reached[reach_of(end)][token] if token else 0

        for arc in rule.arcs:
            head, relation = self._arcs[word(arc.dependent)]
            allowed = arc.relations if relation in _AS_GOOD else arc.usual
            if head == word(arc.head) and relation in allowed:
                return True
        tie = rule.unit or (None if rule.arcs else rule.stand_in)
        return tie is not None and word(tie[0]) == word(tie[1])


def _token(link: Link, end: WordSelector) -> int:
    return {"L": link.left, "R": link.right}.get(end.start, 0)

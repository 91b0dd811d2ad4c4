"""The model's best tree among those that obey a person's decisions and the rules of UD."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from workbench.analysis.dependencies.marginals import IMPOSSIBLE
from workbench.analysis.dependencies.posterior import ArcPosterior
from workbench.analysis.dependencies.punctuation import punctuation_heads
from workbench.analysis.dependencies.spanning_tree import maximum_spanning_tree
from workbench.analysis.ud_rules import universal
from workbench.analysis.validation import Violation, broken_rules
from workbench.model.analysis import Analysis, Dependency
from workbench.model.text import Sentence

_REPAIRS = 12
_UNSCORED = -25.0
"""What a head costs that is not among a token's candidates."""
_BANNED, _FIXED = -300.0, 1e7
"""A rule yields to a decision that rules an arc out, and that to one which fixes an arc."""
_NOT_OF_ARCS = ("aux-lemma", "invalid-word-with-space", "goeswith-missing-typo", "goeswith-lemma")
"""Rules that only a lemma or a feature can mend."""
_OF_WORDS = ("rel-upos", "upos-rel", "cop-lemma", "goeswith-upos")
"""Rules that a relation breaks whatever its head."""


class _Ban(NamedTuple):
    """A relation that a token must not have, with some heads or, if none are named, with any."""

    token: int
    heads: tuple[int, ...]
    relation: str


class _Decoded(NamedTuple):
    bans: tuple[_Ban, ...]
    tree: tuple[Dependency, ...]
    score: float


class _Decoder:
    """Finds the maximum spanning tree, and bans arcs that break a rule until none does."""

    def __init__(self, sentence: Sentence, words: Analysis, posterior: ArcPosterior) -> None:
        self._sentence, self._words, self._posterior = sentence, words, posterior
        self._fixed = posterior.constraints.fixed
        marginals = posterior.marginals
        self._unscored = np.log(marginals.after + 1e-12, dtype=np.float64) + _UNSCORED
        self._unscored[1:][~marginals.allowed] = IMPOSSIBLE
        self._candidates = posterior.heads.tolist()
        self._unbanned = posterior.scores.max(axis=2), posterior.scores.argmax(axis=2)
        self._arc = cache(Dependency)  # Most arcs are the same in each attempt.

    def best(self) -> tuple[Dependency, ...]:
        found = self._decode(())
        tried = []
        for _ in range(_REPAIRS):
            choices = [bans for v in self._violations(found.tree) if (bans := self._bans(v, found))]
            tried.append((len(choices), -found.score, found.tree))
            if not choices:
                break
            forced = (*found.bans, *(bans[0] for bans in choices if len(bans) == 1))
            if forced == found.bans:  # Of two arcs at odds, the one that costs less gives way.
                options = [self._decode((*forced, ban)) for ban in choices[0]]
                found = max(options, key=lambda option: option.score)
            else:
                found = self._decode(forced)
        return min(tried, key=lambda attempt: attempt[:2])[2]

    def _violations(self, tree: tuple[Dependency, ...]) -> list[Violation]:
        found = broken_rules(self._sentence, replace(self._words, tree=tree))
        # A fixed expression has a part of speech of its own, which its features give.
        idioms = {arc.head for arc in tree if arc.relation == "fixed"}
        found = [
            v
            for v in found
            if v.rule not in _NOT_OF_ARCS
            and not (v.rule.startswith("rel-upos") and v.tokens[0] in idioms)
        ]
        names = [token for token in idioms if self._words.tags[token - 1] == "PROPN"]
        parts = (
            t for t, arc in enumerate(tree, 1) if arc.relation == "fixed" and arc.head in names
        )
        found += [Violation("fixed-name", (token,), "") for token in parts]
        # Marks wait for the words, whose arcs they have to keep clear of.
        return [v for v in found if not v.rule.startswith("punct-")] or found

    def _bans(self, violation: Violation, found: _Decoded) -> list[_Ban]:
        """The ways to mend it that the decisions leave."""
        bans = []
        for token in violation.tokens:
            arc, fixed = found.tree[token - 1], self._fixed.get(token)
            heads: tuple[int, ...] = () if violation.rule.startswith(_OF_WORDS) else (arc.head,)
            if violation.rule.startswith("punct-"):
                heads += self._crossing_heads(token, found.tree)
            ban = _Ban(token, heads, arc.relation)
            if not (fixed and len(fixed.relations) == 1) and ban not in found.bans:
                bans.append(ban)
        return bans

    def _crossing_heads(self, mark: int, tree: tuple[Dependency, ...]) -> tuple[int, ...]:
        words = [token for token, arc in enumerate(tree, 1) if arc.relation != "punct"]
        heads = [0, *(arc.head for arc in tree)]
        clear = punctuation_heads(mark, self._sentence.forms[mark - 1], heads, words)
        return tuple(head for head in range(len(heads)) if head not in clear)

    def _labels(self, ban: _Ban) -> list[bool]:
        if not ban.heads:
            return [universal(name) == universal(ban.relation) for name in self._posterior.names]
        # A mark has no other relation, so it needs another head.
        return [ban.relation in (name, "punct") for name in self._posterior.names]

    def _decode(self, bans: tuple[_Ban, ...]) -> _Decoded:
        posterior = self._posterior
        best, labels = map(np.copy, self._unbanned)
        scores = self._unscored.copy()
        labelled = {ban.token: posterior.scores[ban.token - 1].copy() for ban in bans}
        for ban in bans:
            banned = [
                head in ban.heads or not ban.heads for head in self._candidates[ban.token - 1]
            ]
            labelled[ban.token] += _BANNED * np.outer(banned, self._labels(ban))
            scores[ban.token, list(ban.heads)] += _BANNED
        for token, row in labelled.items():
            best[token - 1], labels[token - 1] = row.max(axis=1), row.argmax(axis=1)
        scores[posterior.marginals.tokens[:, None], posterior.heads] = best
        favoured = scores.copy()
        for arc in self._fixed.values():
            favoured[arc.token, arc.head] += _FIXED
        heads = maximum_spanning_tree(favoured)[1:]
        candidates, names = self._candidates, labels.tolist()
        tree = []
        for token, head in enumerate(heads, 1):
            fixed, own = self._fixed.get(token), candidates[token - 1]
            if not head:
                relation = "root"
            elif fixed and len(fixed.relations) == 1:
                relation = fixed.relations[0]
            elif head in own:
                relation = posterior.names[names[token - 1][own.index(head)]]
            else:
                relation = self._unscored_relation(token, head, bans)
            relation = "dep" if head and relation == "root" else relation
            tree.append(self._arc(head, relation, fixed.source if fixed else "model"))
        return _Decoded(bans, tuple(tree), scores[posterior.marginals.tokens, heads].sum())

    def _unscored_relation(self, token: int, head: int, bans: Sequence[_Ban]) -> str:
        scores = self._posterior.marginals.relation_scores(np.array([token]), np.array([head]))[0]
        for ban in bans:
            if ban.token == token and head in (ban.heads or (head,)):
                scores[self._labels(ban)] += _BANNED
        return self._posterior.names[scores.argmax()]


def best_tree(
    sentence: Sentence, lemmas: Sequence[str], tags: Sequence[str], posterior: ArcPosterior
) -> tuple[Dependency, ...]:
    """A rule is broken only where the decisions demand it, or no repair was found."""
    return _Decoder(sentence, Analysis(tuple(lemmas), tuple(tags)), posterior).best()


def with_probabilities(
    tree: Sequence[Dependency], posterior: ArcPosterior, rivals: bool = False
) -> tuple[Dependency, ...]:
    return tuple(
        Dependency(
            arc.head,
            arc.relation,
            arc.source,
            None if arc.source == "human" else posterior.p(token, arc.head, arc.relation),
            posterior.rivals(token, arc.head, arc.relation) if rivals else (),
        )
        for token, arc in enumerate(tree, 1)
    )

"""A sentence's chart: its linkages under any set of decisions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from workbench.model.decisions import (
    Decision,
    LinkageDecision,
    LinkDecision,
    PosDecision,
    check_fits,
    of_kind,
)
from workbench.model.linkage import Link, Linkage, LinkTally, Parse
from workbench.model.text import Token
from workbench.parsing.chunks import best_cut, combine, decisions_within, initial_chunks
from workbench.parsing.clause import Clause, ClauseSolution
from workbench.parsing.constraints import Constraint
from workbench.parsing.dictionary import Dictionary
from workbench.parsing.forests import OverBudgetError
from workbench.parsing.fragments import PartialLinkage, PartialSearch, verified, with_first
from workbench.parsing.link_prices import LinkPrices
from workbench.parsing.own_links import accepted_parse, with_edits
from workbench.parsing.scores import Marginals, Scores
from workbench.parsing.words import ParserWord, group_words, in_usual_case

_LONGEST_NAME, _LONGEST_AS_LIBRARY = 3, 20
"""A line of so many words in capitals is read as a name: with a model's tags, and with the
dictionary alone, where we follow the C library as far as that is quick."""

_Solution = list[tuple[Clause, ClauseSolution]]


class Chart:
    """A sentence's parse chart. It caches its forests, so ask it again after each decision."""

    def __init__(
        self,
        dictionary: Dictionary,
        tokens: Sequence[Token],
        scores: Scores | None,
        expected: Sequence[str],
    ) -> None:
        self._dictionary, self._expected = dictionary, expected
        self._forms = [token.form or "?" for token in tokens]
        self._scores = scores or Scores()
        words = group_words(tokens, dictionary)
        fewest = _LONGEST_NAME + 1 if expected else _LONGEST_AS_LIBRARY + 1
        self._words = in_usual_case(words, self._forms, dictionary, fewest)
        self._undecided: PartialLinkage | None = None

    @cached_property
    def _clauses(self) -> list[Clause]:
        """The cuts are made with no decisions, so that a decision never moves one."""
        return [
            clause
            for words in initial_chunks(self._words)
            for clause, _ in self._fit(self._clause(words), []) or []
        ]

    def rescore(self, scores: Scores | None) -> None:
        """Ranks the same forests by other scores."""
        if scores is not self._scores:
            self._scores, self._undecided = scores or Scores(), None

    def parse(
        self, decisions: Sequence[Decision] = (), top: int = 1, checkers: bool = False
    ) -> Parse:
        """The `top` best linkages that the decisions leave. Give the decisions oldest first."""
        if not self._words:
            return Parse(1, True, (Linkage((), (), (), (), 0.0, 1.0),), ())
        given = list(dict.fromkeys(d for d in decisions if isinstance(d, Constraint)))
        for decision in given:
            check_fits(decision, len(self._forms))
        top, wholes = max(top, 1), of_kind(given, LinkageDecision)
        whole = next((d for d in wholes if d.accepted), None)
        if whole and not (
            self._solve([whole]) or self._solve([whole, *of_kind(given, PosDecision)])
        ):
            return self._own_linkage(whole, given, checkers)
        edits = [d for d in of_kind(given, LinkDecision) if d.by_hand]
        constraints = [d for d in given if d not in edits]
        parse = self._parse(constraints, top + len(wholes), checkers)
        if not whole and (edits or parse.own_links):
            parse = with_edits(parse, given)
        if wholes:
            parse = replace(parse, linkages=parse.linkages[:top])
        return replace(parse, question=_question(parse.links, parse.count)) if checkers else parse

    def first(self) -> Parse:
        """The count and first linkage of `parse()`, sooner, without tallies or probabilities."""
        return self._parse([], 1, False, tallies=False) if self._words else self.parse()

    def _own_linkage(
        self, whole: LinkageDecision, decisions: list[Constraint], checkers: bool
    ) -> Parse:
        """The words are read as they were before the person accepted these links."""
        others = [d for d in decisions if not (isinstance(d, LinkageDecision) and d.accepted)]
        accepted = [d for d in of_kind(others, LinkDecision) if d.accepted]
        own = sorted(d.link for d in accepted if not any(map(d.covers, whole.links)))
        parse = self.parse(others, 1, checkers)
        return accepted_parse(parse, whole.links, own, self._expected)

    def _parse(
        self, decisions: list[Constraint], top: int, checkers: bool, tallies: bool = True
    ) -> Parse:
        verifier = self._scores.verifier
        if verifier and decisions and not self._undecided:
            self._parse([], 1, False)
        solution, kept, own_links, conflict = self._settle(decisions)
        wholes = of_kind(kept, LinkageDecision)
        rejected = {d.links for d in wholes if not d.accepted}
        if len(solution) == 1:
            [(clause, found)] = solution
            parse = clause.parse(found, self._scores, top, checkers, tallies)
        else:
            parses = [
                clause.parse(found, self._scores, top + len(rejected), checkers, tallies)
                for clause, found in solution
            ]
            parse = combine(parses, rejected, top)
        if verifier and not any(d.accepted for d in wholes):
            best, before = parse.linkages[0], self._undecided if kept else None
            prices = LinkPrices(
                self._dictionary, verifier, kept, best, before.linkage if before else None
            )
            clauses = [clause for clause, _ in solution]
            search = PartialSearch(clauses, self._scores, prices)
            partial = (not kept and self._undecided) or search.best(best, before, rejected)
            self._undecided = self._undecided or partial
            if partial.own:
                parse = self._parse([d for d in kept if d not in partial.own], top, checkers)
                own_links += (*parse.own_links, *(d.link for d in partial.own))
            elif tallies:
                parse = verified(
                    with_first(parse, partial.linkage, top) if partial.p else parse, prices
                )
            elif partial.p:
                parse = replace(parse, count=parse.count + 1, linkages=(partial.linkage,))
        return replace(parse, own_links=tuple(sorted(own_links)), conflict=conflict)

    def marginals(self, decisions: Sequence[Decision] = ()) -> Marginals:
        parts = [
            clause.marginals(found, self._scores) for clause, found in self._settle(decisions)[0]
        ]
        left, right, label, p, costs, totals = zip(*parts, strict=True)
        return Marginals(
            np.concatenate(left), np.concatenate(right), np.concatenate(label), np.concatenate(p),
            sum(costs), sum(totals),
        )  # fmt: skip

    def _settle(
        self, decisions: Sequence[Decision]
    ) -> tuple[_Solution, list[Constraint], tuple[Link, ...], tuple[str, ...]]:
        """A solution, the decisions that it obeys, the user's own links, and the first conflict."""
        kept = list(dict.fromkeys(d for d in decisions if isinstance(d, Constraint)))
        own: list[Link] = []
        conflict: tuple[str, ...] = ()
        while (solution := self._solve(kept)) is None:
            clash = self._clash(kept)
            last = clash[-1]
            kept.remove(last)
            if isinstance(last, LinkDecision) and len(clash) == 1:
                own.append(last.link)
            elif not conflict:
                conflict = tuple(decision.subject for decision in clash)
        return solution, kept, tuple(sorted(own)), conflict

    def _clash(self, decisions: list[Constraint]) -> list[Constraint]:
        """Decisions that cannot all hold, none of them needlessly, ending as early as they can."""
        clash: list[Constraint] = []
        while not clash or self._solve(clash) is not None:
            fine, failing = 0, len(decisions)
            while failing - fine > 1:
                middle = (fine + failing) // 2
                if self._solve(decisions[:middle] + clash) is None:
                    failing = middle
                else:
                    fine = middle
            if not failing:
                break
            clash.insert(0, decisions[fine])
            decisions = decisions[:fine]
        return clash

    def _solve(self, decisions: list[Constraint]) -> _Solution | None:
        if any(isinstance(d, LinkageDecision) and d.accepted for d in decisions):
            linkages = [d.links for d in set(decisions) if isinstance(d, LinkageDecision)]
            if len(set(linkages)) < len(linkages):
                return None
        solution: _Solution = []
        for clause in self._clauses:
            part = self._fit(clause, decisions)
            if part is None:
                return None
            solution += part
        return solution

    def _fit(self, clause: Clause, decisions: list[Constraint]) -> _Solution | None:
        words = clause.words
        if len(words) < len(self._words):
            decisions = decisions_within(decisions, words)
        try:
            found = clause.find(decisions, self._scores)
            return [(clause, found)] if found else None
        except OverBudgetError:
            cut = best_cut(words)
        first = self._fit(self._clause(words[:cut]), decisions)
        second = first and self._fit(self._clause(words[cut:]), decisions)
        return first + second if first and second else None

    def _clause(self, words: list[ParserWord]) -> Clause:
        return Clause(self._dictionary, self._forms, words, self._expected)


def _question(tallies: Sequence[LinkTally], count: int) -> Link | None:
    """The link whose answer is least certain. Where the ranker is sure, the counts decide."""
    open_ = [tally for tally in tallies if tally.count < count]
    if not open_ or all(tally.kind_p > 1 - 1e-9 for tally in tallies):
        return None
    return min(
        open_, key=lambda t: (round(abs(t.kind_p - 0.5), 6), abs(t.count / count - 0.5))
    ).link

"""Applies the rules to a linkage, to find every arc that it allows."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from workbench.analysis.dependencies.relations import WALL, fitting_relations, known_kinds
from workbench.analysis.dependencies.rules import (
    ArcRule,
    Condition,
    LinkRule,
    WordSelector,
    link_rules,
    rules_for,
    steps_along,
)
from workbench.model.linkage import Link, ParsedWord

_INSIDE = (
    "compound", "advmod", "aux", "amod", "nummod", "case", "mark", "det", "flat", "conj", "cc",
    "nmod", "obl", "obl:unmarked", "nmod:unmarked", "compound:prt", "nsubj", "obj", "cop", "fixed",
)  # fmt: skip
"""The relations between the tokens of one parser word."""


class CandidateArc(NamedTuple):
    """An arc that a link allows."""

    head: int
    dependent: int
    relations: tuple[str, ...]
    fits: tuple[str, ...]
    """Those of the relations that fit the two words."""
    rank: int
    """0 for the link's usual reading, and more for each step away from it."""
    link: Link | None
    """None between the tokens of one parser word."""
    inner: bool = False
    """It lies inside a name, an idiom or a parser word."""
    loose: bool = False

    @property
    def usual(self) -> str:
        return (self.fits or self.relations)[0]


class LinkageReader:
    """Finds the content word behind each link end, and then the arcs between content words."""

    def __init__(
        self,
        forms: Sequence[str],
        tags: Sequence[str],
        links: Sequence[Link],
        words: Sequence[ParsedWord],
        confirmed: Collection[Link] = (),
        content_words: Collection[int] = (),
    ) -> None:
        """`confirmed` links come first, and are read even where the tags do not fit them.

        Nothing stands in for `content_words`.
        """
        self._confirmed = confirmed
        self._kinds = [{WALL}] + [{t, f.lower()} for f, t in zip(forms, tags, strict=True)]
        self._neighbours: list[dict[str, list[int]]] = [{} for _ in self._kinds]
        """For each token, where each step of the rules leads."""
        for link in links:
            for step in steps_along(link.label, ">"):
                self._neighbours[link.left].setdefault(step, []).append(link.right)
            for step in steps_along(link.label, "<"):
                self._neighbours[link.right].setdefault(step, []).append(link.left)
        self.unlinked = [w.head for w in words if not w.entry and tags[w.head - 1] != "PUNCT"]
        self._stand_ins: dict[int, int] = {}
        self._deputies: dict[int, int] = {}
        self._content_words = content_words
        self._units = [[token] for token in range(len(self._kinds))]
        self._split_words = [word for word in words if word.first < word.last and word.entry]
        for word in self._split_words:
            for token in range(word.first, word.last + 1):
                if self._kinds[token].isdisjoint(("PUNCT", "PART")):
                    self._join(word.head, token)
        self.rules = self._choose_rules(links)
        self.content = list(map(self._content, range(len(self._kinds))))
        """For each token, the words that may take a link to it, the usual one first."""

    def _choose_rules(self, links: Sequence[Link]) -> dict[Link, LinkRule]:
        """Each link takes its first rule that applies. A word has one stand-in: the earliest."""
        queue = [(link, self._matching(link)) for link in links]
        firsts = [(next(rules), link, rules) for link, rules in queue]
        firsts.sort(key=lambda first: (first[1] not in self._confirmed, first[0][0]))
        chosen = {}
        for (_, rule), link, later in firsts:
            while not self._tie(link, rule):
                _, rule = next(later)
            chosen[link] = rule
        return chosen

    def _matching(self, link: Link) -> Iterator[tuple[int, LinkRule]]:
        for place, rule in rules_for(link.label):
            for condition in rule.conditions:
                if self._finds(link, condition) != condition.wanted:
                    break
            else:
                yield place, rule
        yield len(link_rules()), LinkRule((), (), (), (), None, None, None)

    def _finds(self, link: Link, condition: Condition) -> bool:
        kinds, steps = condition.kinds, condition.links
        for token in self._reach(link, condition.end):
            if not (kinds or steps) or not kinds.isdisjoint(self._kinds[token]):
                return True
            if steps and not self._neighbours[token].keys().isdisjoint(steps):
                return True
        return False

    def _reach(self, link: Link, end: WordSelector) -> list[int]:
        if end.start == "U":
            unlinked = self.unlinked if self.unlinked and link not in self._confirmed else ()
            return [token for token in unlinked if link.left < token < link.right]
        tokens = [link.left if end.start == "L" else link.right if end.start == "R" else 0]
        for step in end.steps:
            tokens = [other for token in tokens for other in self._neighbours[token].get(step, ())]
        return tokens

    def _pair(
        self, link: Link, ends: tuple[WordSelector, WordSelector] | None
    ) -> tuple[int, int] | None:
        first, second = (self._reach(link, end) for end in ends) if ends else ([], [])
        return (first[0], second[0]) if first and second else None

    def _tie(self, link: Link, rule: LinkRule) -> bool:
        """Records the rule's stand-in and unit. False if the word cannot have that stand-in."""
        if rule.stand_in:
            if not (pair := self._pair(link, rule.stand_in)):
                return False
            word, stand_in = pair
            if word in self._content_words or word in self._stand_ins:
                return False
            if word in self._chain(stand_in):
                return False
            self._stand_ins[word] = stand_in
        if rule.unit and (pair := self._pair(link, rule.unit)) and all(pair):
            self._join(*pair)
        if rule.deputy and (pair := self._pair(link, rule.deputy)):
            self._deputies[pair[0]] = pair[1]
        return True

    def _join(self, first: int, second: int) -> None:
        unit = self._units[first]
        if second not in unit:
            for token in self._units[second]:
                unit.append(token)
                self._units[token] = unit

    def _chain(self, token: int) -> list[int]:
        """The word, its stand-in, that word's stand-in, and so on."""
        chain = [token]
        while chain[-1] in self._stand_ins:
            chain.append(self._stand_ins[chain[-1]])
        return chain

    def _content(self, token: int) -> list[int]:
        if not (self._units[token][1:] or token in self._stand_ins or token in self._deputies):
            return [token]
        reached = [member for word in self._chain(token)[::-1] for member in self._units[word]]
        for word in reached:
            others = (self._stand_ins.get(word), self._deputies.get(word))
            reached += [m for k in others if k for m in self._units[k] if m not in reached]
        return [word for word in reached if word not in self._stand_ins]

    def _words_at(self, link: Link, end: WordSelector) -> list[int]:
        words, tokens = self._units if end.itself else self.content, self._reach(link, end)
        return words[tokens[0]] if len(tokens) == 1 else [w for t in tokens for w in words[t]]

    def candidates(self, strict: bool) -> list[CandidateArc]:
        """If `strict`, a link whose relations do not fit its words' tags gives no arc."""
        kinds = self._kinds_with_function_words()
        found = []
        for link, rule in self.rules.items():
            if not (rule.arcs or rule.loose_arcs):
                continue
            fitting: list[CandidateArc] = []
            unfit: list[CandidateArc] = []
            for arc, head, dependent, rank in self._arcs(link, rule):
                fits = fitting_relations(arc.relations, kinds[head], kinds[dependent])
                if not fits and "PUNCT" in kinds[head] | kinds[dependent]:
                    continue
                inner, loose = rule.unit is not None, arc in rule.loose_arcs
                (fitting if fits and fits[0] in arc.usual else unfit).append(
                    CandidateArc(head, dependent, arc.relations, fits, rank, link, inner, loose)
                )
            found += fitting
            if unfit and (not strict or link in self._confirmed):
                settled = {c.dependent for c in fitting if not c.loose}
                joined = {(c.head, c.dependent) for c in fitting}
                found += [
                    c
                    for c in unfit
                    if not (c.loose or c.dependent in settled or (c.dependent, c.head) in joined)
                ]
        return found + list(self._inside_words(kinds))

    def _arcs(self, link: Link, rule: LinkRule) -> Iterator[tuple[ArcRule, int, int, int]]:
        """Each reading's heads and dependents, with their rank."""
        for alternative, arc in enumerate(rule.arcs + rule.loose_arcs):
            dependents = self._words_at(link, arc.dependent)
            for i, head in enumerate(self._words_at(link, arc.head)):
                for j, dependent in enumerate(dependents):
                    if dependent not in (0, head) and (head == 0) == ("root" in arc.usual):
                        yield arc, head, dependent, alternative + i + 4 * j * (not rule.unit)

    def _kinds_with_function_words(self) -> list[frozenset[str]]:
        """A noun that has a preposition is of the kind `+case`, and so on."""
        kinds = [set(own) for own in self._kinds]
        for link, rule in self.rules.items():
            if rule.arcs and rule.arcs[0].dependent.itself and not rule.unit:
                for word in self._words_at(link, rule.arcs[0].head):
                    kinds[word].add("+" + rule.arcs[0].usual[0])
        return [known_kinds() & own for own in kinds]

    def _inside_words(self, kinds: list[frozenset[str]]) -> Iterator[CandidateArc]:
        """A token of a parser word depends on another of them, or on the word's stand-in."""
        for word in self._split_words:
            for token in range(word.first, word.last + 1):
                if "PUNCT" in kinds[token] or token in self._stand_ins:
                    continue
                for rank, head in enumerate(self.content[word.head]):
                    if head != token:
                        fits = fitting_relations(_INSIDE, kinds[head], kinds[token])
                        yield CandidateArc(head, token, _INSIDE, fits, rank, None, True)

"""The phrases of a linkage, as labelled spans of tokens."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.analysis.phrases.branches import SUBJECT_LINKS, Branch, downwards
from workbench.analysis.phrases.domains import CONJUNCT, domain_of, phrases_of

_AFTER_NOUN = frozenset({"M", "MX", "MG", "MF", "R", "B", "OF", "WN", "WY"})
_AFTER_WH = frozenset({"R", "Rw", "RS", "B", "BW", "C", "CV", "Q", "TO", "AF", "PF", "WR"})
_WH_WORD = re.compile("(whom?|wh(at|ich|en|ere)|how)(ever)?|whose|why")
_WH_PHRASES = {"ADV": "WHADVP", "SCONJ": "WHADVP", "ADJ": "WHADJP", "ADP": "WHPP"}


class Constituent(NamedTuple):
    """A labelled span of tokens: one node of a constituent tree."""

    first: int
    last: int
    label: str


def _clauses_after(branch: Branch) -> list[Branch]:
    """The clauses that a word could be fronted from."""
    return [child for child in branch.children if child.type in _AFTER_WH and not child.leftward]


class ConstituentBuilder:
    """Gives a branch's phrases, each before those inside it."""

    def __init__(self, forms: Sequence[str], tags: Sequence[str]) -> None:
        self._forms = forms
        self._tags = ["", *tags]
        self._spans: dict[Branch, tuple[int, int]] = {}
        self._inherited: dict[Branch, tuple[str, ...]] = {}
        """The phrases that a branch takes from the one above it, and not from its own link."""

    def under(self, root: Branch) -> Iterator[Constituent]:
        order = list(downwards(root))
        for branch in reversed(order):
            self._spans[branch] = self._span(branch, branch.children)
        for branch in order:
            if branch.word:
                yield from self._of(branch)

    def _span(self, branch: Branch, children: Sequence[Branch]) -> tuple[int, int]:
        """From the first to the last token of a word and some of its children."""
        first, last = branch.first, branch.last
        for child in children:
            start, end = self._spans[child]
            first, last = min(first, start), max(last, end)
        return first, last

    def _conjuncts(self, branch: Branch) -> list[Branch]:
        return [c for c in branch.children if domain_of(c.label, c.leftward) == CONJUNCT]

    def _tag(self, branch: Branch) -> str:
        """A coordination is of the same kind as its first conjunct."""
        while self._tags[branch.word] in ("CCONJ", "PUNCT") and (c := self._conjuncts(branch)):
            branch = min(c, key=lambda conjunct: conjunct.word)
        return self._tags[branch.word]

    def _labels(self, branch: Branch) -> tuple[str, ...]:
        if branch in self._inherited:
            return self._inherited[branch]
        if any(child.type in ("YS", "YP") for child in branch.children):
            return ("NP",)
        head = frozenset((self._tag(branch), *(f">{child.type}" for child in branch.children)))
        return phrases_of(domain_of(branch.label, branch.leftward), head)

    def _of(self, branch: Branch) -> Iterator[Constituent]:
        labels = self._labels(branch)
        subject = next((c for c in branch.children if c.type in SUBJECT_LINKS and c.leftward), None)
        clauses = _clauses_after(branch)
        if subject:
            yield from self._clause(branch, subject, labels)
        elif clauses and self._is_wh(branch):
            yield Constituent(*self._spans[branch], "SBARQ" if "SBARQ" in labels else "SBAR")
            yield self._before(branch, clauses, self._wh_label(branch))
            for clause in clauses:
                self._inherited[clause] = tuple(p for p in self._labels(clause) if p != "SBAR")
        elif inverted := [clause for clause in clauses if clause.type == "PF"]:
            yield Constituent(*self._spans[branch], "SINV")
            yield from (self._before(branch, inverted, label) for label in labels)
            self._inherited[inverted[0]] = ()
        else:
            yield from self._phrase(branch, labels)

    def _phrase(self, branch: Branch, labels: tuple[str, ...]) -> Iterator[Constituent]:
        first, last = self._spans[branch]
        for label in labels:
            if first < last or not label.endswith("?"):
                yield Constituent(first, last, label.rstrip("?"))
        # A noun's modifiers adjoin to it: (NP (NP the man) (PP ...)).
        after = [c for c in branch.children if c.type in _AFTER_NOUN and not c.leftward]
        if after and labels[-1:] == ("NP",):
            yield self._before(branch, after, "NP")
        self._share(branch, labels[-1:])

    def _before(self, branch: Branch, following: list[Branch], label: str) -> Constituent:
        """The part of a branch that stands before some of its children."""
        end = min(child.word for child in following)
        inner = [child for child in branch.children if child.word < end and child.type != "CO"]
        return Constituent(*self._span(branch, inner), label)

    def _is_wh(self, branch: Branch) -> bool:
        """Whether a branch opens with a question phrase or a relative pronoun."""
        if branch.type == "R" or branch.label[:2] in ("Mj", "Mr"):
            return True
        own = [self._spans[child][0] for child in branch.children if child.type != "CO"]
        start = min((branch.first, *own))
        words = [word for word in self._forms[start - 1 : start + 2] if word[:1].isalpha()]
        opening = words[: 2 if self._tags[branch.word] == "ADP" else 1]
        return any(_WH_WORD.fullmatch(word.lower()) for word in opening)

    def _wh_label(self, branch: Branch) -> str:
        return "WHNP" if branch.type == "R" else _WH_PHRASES.get(self._tag(branch), "WHNP")

    def _clause(
        self, verb: Branch, subject: Branch, labels: Sequence[str]
    ) -> Iterator[Constituent]:
        """A verb with its subject before it. The subject link's own domain is the VP."""
        whole = self._spans[verb]
        predicate = self._span(
            verb, [child for child in verb.children if child.word > subject.word]
        )
        if self._is_wh(subject) and not _clauses_after(subject):
            yield Constituent(*whole, "SBARQ" if "SBARQ" in labels else "SBAR")
            yield Constituent(*predicate, "SQ" if "SBARQ" in labels else "S")
            self._inherited[subject] = ("WHNP",)
        elif verb.type != "CP":
            if labels[:1] == ("SBAR",):
                yield Constituent(*whole, "SBAR")
            yield Constituent(*whole, "S")
        yield Constituent(*predicate, "VP")
        self._share(verb, ("VP",))

    def _share(self, branch: Branch, labels: tuple[str, ...]) -> None:
        """Conjuncts are phrases of their coordination's kind, unless all are single words."""
        conjuncts = self._conjuncts(branch)
        members = []
        while conjuncts:
            conjunct = conjuncts.pop()
            listed = "PUNCT" in (self._tags[branch.word], self._tags[conjunct.word])
            if listed and (inner := self._conjuncts(conjunct)):
                self._inherited[conjunct] = ()
                conjuncts += inner
            elif conjunct not in self._inherited:
                members.append(conjunct)
        flat = all(self._spans[member] == (member.first, member.last) for member in members)
        for member in members:
            self._inherited[member] = () if flat else labels

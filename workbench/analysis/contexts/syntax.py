"""A sentence's tree and linkage, indexed for the questions that local contexts ask."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.analysis.english import word_lists
from workbench.analysis.ud_rules import universal
from workbench.model.analysis import Dependency
from workbench.model.linkage import Link, link_type

NOUNS = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "X", "DET"})
VERBS = frozenset({"VERB", "AUX"})

_RELATIVE_PRONOUNS = word_lists("contexts")["relatives"]["pronouns"]
_FUNCTION_RELATIONS = frozenset({"aux", "cop", "mark", "case", "cc", "fixed"})
_COORDINATING_LINKS = frozenset({"SJ", "VJ", "AJ", "MJ", "RJ", "QJ", "XJ", "X"})


class Tie(NamedTuple):
    """Two related tokens. `kind` and `preposition` choose a row of the table of relations."""

    kind: str
    head: int
    other: int
    preposition: str = ""


def _relations(forms: list[str], tags: list[str], tree: Sequence[Dependency]) -> list[str]:
    """The tree's relations, but for three slips that would each give a word the wrong role."""
    relations = ["", *(arc.relation for arc in tree)]
    # Verbs that have a subject, or as infinitives need none.
    complete = {
        arc.head
        for token, arc in enumerate(tree, 1)
        if "subj" in arc.relation or arc.relation == "expl" or forms[token] == "to"
    }
    for token, arc in enumerate(tree, 1):
        if not arc.head or tree[arc.head - 1].source == "human":
            continue
        above = tree[arc.head - 1]
        if arc.relation == "case" and tags[token] == "ADP":
            # The object of a preposition is not the verb's own.
            if above.relation in ("nsubj", "obj", "iobj"):
                relations[arc.head] = "obl"
        elif arc.relation in ("nsubj", "nsubj:pass", "obj") and token < arc.head:
            # A clause that hangs on a noun and opens with `which` is a relative clause.
            after_noun = tags[above.head] in NOUNS and above.head < token
            if after_noun and forms[token] in _RELATIVE_PRONOUNS and above.relation != "conj":
                relations[arc.head] = "acl:relcl"
            # In `who do you think left`, what is fronted is the missing subject.
            lacks_subject = arc.head not in complete and arc.source != "human"
            if lacks_subject and relations[arc.head] in ("ccomp", "advcl", "acl:relcl"):
                relations[token] = "nsubj"
    return relations


class SyntaxIndex:
    """A dependency tree and its linkage. Lists are by token number, with the root at 0."""

    def __init__(
        self,
        forms: Sequence[str],
        lemmas: Sequence[str],
        tags: Sequence[str],
        links: Sequence[Link],
        tree: Sequence[Dependency],
    ) -> None:
        self.forms = ["", *map(str.lower, forms)]
        self.lemmas = ["", *map(str.lower, lemmas)]
        self.tags = ["", *tags]
        self.links = links
        self.decided = {token for token, arc in enumerate(tree, 1) if arc.source == "human"}
        self.heads = [0, *(arc.head for arc in tree)]
        self.subtypes = _relations(self.forms, self.tags, tree)
        self.relations = list(map(universal, self.subtypes))
        self.dependents: list[dict[str, list[int]]] = [{} for _ in self.heads]
        """By head, then by relation without its subtype, in sentence order."""
        for token in range(1, len(self.heads)):
            self.dependents[self.heads[token]].setdefault(self.relations[token], []).append(token)
        self.downwards = [0]
        """The tokens, each after its head."""
        for head in self.downwards:
            for tokens in self.dependents[head].values():
                self.downwards += tokens
        self.antecedents: dict[int, int] = {}
        """The noun that each relative pronoun stands for."""
        self.opened: set[int] = set()
        """The relative clauses that have such a pronoun."""
        if "acl:relcl" in self.subtypes:
            self._find_antecedents()

    def _find_antecedents(self) -> None:
        for token, form in enumerate(self.forms):
            if form in _RELATIVE_PRONOUNS and (
                self.relations[token] not in ("mark", "det") or form == "whose"
            ):
                clause = token
                while clause and self.subtypes[clause] != "acl:relcl":
                    clause = self.heads[clause]
                if clause and self.heads[clause] < token and self._opens(token, clause):
                    self.antecedents[token] = self.heads[clause]
                    self.opened.add(clause)

    def _opens(self, pronoun: int, clause: int) -> bool:
        """Whether a word is its clause's relative pronoun, unlike `that` in `who likes that`."""
        if self.forms[pronoun] != "that":
            return clause not in self.opened or "conj" in self.dependents[clause]
        subjects = self.of(clause, "nsubj")
        return pronoun <= min((clause, *subjects))

    def of(self, head: int, relation: str) -> Sequence[int]:
        return self.dependents[head].get(relation, ())

    def content(self, token: int) -> int:
        """The content word behind a function word. Behind a conjunction is its first conjunct."""
        while self.relations[token] in _FUNCTION_RELATIONS:
            conjunction = self.relations[token] == "cc"
            token = self.heads[token]
            if conjunction and self.relations[token] == "conj":
                token = self.heads[token]
        return token

    def verb(self, predicate: int) -> int:
        """The verb of a clause: its head, or else the copula. 0 where it has neither."""
        if self.tags[predicate] in VERBS:
            return predicate
        return copulas[-1] if (copulas := self.of(predicate, "cop")) else 0

    def is_clause(self, token: int) -> bool:
        return "cop" in self.dependents[token] or "nsubj" in self.dependents[token]

    def conjuncts(self, token: int) -> list[int]:
        """A word and those that are joined to it as its like, leaving out whole clauses."""
        found = [token]
        for first in found:
            for other in self.of(first, "conj"):
                alike = self.tags[other] not in VERBS or self.tags[token] in ("VERB", "ADJ")
                if alike and not self.is_clause(other):
                    found.append(other)
        return found

    def referents(self, token: int) -> list[int]:
        """The words that a dependent stands for: its conjuncts, or its antecedent."""
        token = self.antecedents.get(token, token)
        if "conj" not in self.dependents[token]:
            return [token]
        return [token] if self.is_clause(token) else self.conjuncts(token)

    def sharers(self, head: int, dependent: int) -> list[int]:
        """A dependent's head, and the head's conjuncts if it belongs to them all.

        The tree hangs what conjuncts share on the first. It is shared if it comes after the others,
        or if its link is to the conjunction.
        """
        if "conj" not in self.dependents[head]:
            return [head]
        conjuncts = self.conjuncts(head)
        if any(self._joins_conjunction(link, head, dependent) for link in self.links):
            return conjuncts
        return [head, *(other for other in conjuncts[1:] if other < dependent)]

    def _joins_conjunction(self, link: Link, head: int, dependent: int) -> bool:
        ends = (link.left, link.right) if head < dependent else (link.right, link.left)
        return (
            self.relations[ends[0]] == "cc"
            and (self.content(ends[0]), self.content(ends[1])) == (head, dependent)
            and link_type(link.label) not in _COORDINATING_LINKS
        )

    def preposition(self, noun: int) -> str:
        """A noun's preposition, as `out_of`. A conjunct without one has the first conjunct's."""
        while "case" not in self.dependents[noun] and self.relations[noun] == "conj":
            noun = self.heads[noun]
        tokens = [t for case in self.of(noun, "case") for t in (case, *self.of(case, "fixed"))]
        return "_".join(self.forms[token] for token in tokens if self.forms[token].isalpha())

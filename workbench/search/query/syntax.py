"""The abstract syntax of queries."""

from dataclasses import dataclass
from itertools import chain
from typing import Literal

from workbench.search.index.tables import COMPLETE, UNANALYSED, WITHOUT_LINKS
from workbench.search.index.values import Value


@dataclass(frozen=True, slots=True)
class Test:
    """A token's attribute, or a metadata field, has a value."""

    __test__ = False  # For pytest.

    attribute: str
    value: Value


@dataclass(frozen=True, slots=True)
class Not:
    """The condition does not hold."""

    part: "Condition"


@dataclass(frozen=True, slots=True)
class And:
    """All the conditions hold. With none, that is true of every token."""

    parts: tuple["Condition", ...] = ()


@dataclass(frozen=True, slots=True)
class Or:
    """One of the conditions holds."""

    parts: tuple["Condition", ...]


Condition = Test | Not | And | Or


@dataclass(frozen=True, slots=True)
class TokenPattern:
    """One token that meets a condition. A marked one is the match's target word."""

    condition: Condition
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Chain:
    """Patterns one after another."""

    parts: tuple["Pattern", ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """One of several patterns."""

    parts: tuple["Pattern", ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    """A pattern from `least` to `most` times, or with None any number more."""

    part: "Pattern"
    least: int
    most: int | None


Pattern = TokenPattern | Chain | Choice | Repeat


@dataclass(frozen=True, slots=True)
class SequenceQuery:
    """A CQL query: a regular expression over tokens."""

    pattern: Pattern
    within: Condition = And()
    """On the metadata of the sentence and of its document."""
    opens: bool = False
    """Whether a match must start its sentence."""
    closes: bool = False


Layer = Literal["deprel", "link", "context"]
ANY_LABEL = Value(".+")


@dataclass(frozen=True, slots=True)
class Node:
    """A named token meets a condition."""

    name: str
    condition: Condition


@dataclass(frozen=True, slots=True)
class Edge:
    """An arc with one of some labels, or none of them. A name of "" is any token."""

    source: str
    target: str
    layer: Layer = "deprel"
    label: Value = ANY_LABEL
    negated: bool = False


@dataclass(frozen=True, slots=True)
class NodeRelation:
    """Two tokens stand so: `<` right before, `<<` somewhere before, `->>` above in the tree."""

    first: str
    operator: str
    second: str


@dataclass(frozen=True, slots=True)
class AttributeComparison:
    """Attributes of two tokens are the same, or differ. Both must have a value."""

    first: str
    first_attribute: str
    second: str
    second_attribute: str
    same: bool


Clause = Node | Edge | NodeRelation | AttributeComparison


@dataclass(frozen=True, slots=True)
class GraphQuery:
    """A Grew request: a pattern, and patterns that each match must or must not extend to."""

    pattern: tuple[Clause, ...]
    required: tuple[tuple[Clause, ...], ...] = ()
    forbidden: tuple[tuple[Clause, ...], ...] = ()
    within: Condition = And()


@dataclass(frozen=True, slots=True)
class TextQuery:
    """A regular expression over the running text. It finds the tokens that it touches."""

    value: Value
    whole_words: bool = False
    """Whether it must start and end where tokens do."""
    needs: tuple[Condition, ...] = ()
    """What some token of every match meets, if that is known. It only saves time."""
    within: Condition = And()


ParsedQuery = SequenceQuery | GraphQuery | TextQuery


def tests_in(condition: Condition) -> list[Test]:
    if isinstance(condition, Test):
        return [condition]
    parts = (condition.part,) if isinstance(condition, Not) else condition.parts
    return [test for part in parts for test in tests_in(part)]


def tokens_in(pattern: Pattern) -> list[TokenPattern]:
    if isinstance(pattern, TokenPattern):
        return [pattern]
    parts = (pattern.part,) if isinstance(pattern, Repeat) else pattern.parts
    return [token for part in parts for token in tokens_in(part)]


def names_in(clause: Clause) -> list[str]:
    match clause:
        case Node(name):
            return [name]
        case Edge(source, target):
            return [name for name in (source, target) if name]
    return [clause.first, clause.second]


def attributes_read(query: ParsedQuery) -> set[str]:
    """Those that it tests or compares, and the layers of its arcs."""
    if isinstance(query, TextQuery):
        return set()
    read: set[str] = set()
    if isinstance(query, SequenceQuery):
        conditions = [token.condition for token in tokens_in(query.pattern)]
    else:
        conditions = []
        for clause in chain(query.pattern, *query.required, *query.forbidden):
            match clause:
                case Node(_, condition):
                    conditions.append(condition)
                case Edge(layer=layer):
                    read.add(layer)
                case NodeRelation(operator="->>"):
                    read.add("deprel")
                case AttributeComparison(first_attribute=one, second_attribute=other):
                    read |= {one, other}
    read.update(test.attribute for condition in conditions for test in tests_in(condition))
    return read


def level_needed(query: ParsedQuery) -> int:
    """How far a sentence must be analysed for the query to tell whether it matches."""
    read = attributes_read(query)
    return COMPLETE if "link" in read else WITHOUT_LINKS if read - {"word", "lc"} else UNANALYSED

"""Putting a query into words, and telling what kind of tags it rests on."""

from itertools import chain

from workbench.search.index.values import Value
from workbench.search.plain import Query
from workbench.search.query.syntax import (
    And,
    AttributeComparison,
    Condition,
    GraphQuery,
    Node,
    Not,
    ParsedQuery,
    SequenceQuery,
    Test,
    TokenPattern,
    tests_in,
    tokens_in,
)

OF_SENSES = frozenset({"sense", "supersense", "isa", "source", "unit"})
"""The attributes that change when a person chooses a sense."""


def reads_senses(query: ParsedQuery) -> bool:
    conditions, read = [], set()
    if isinstance(query, SequenceQuery):
        conditions = [token.condition for token in tokens_in(query.pattern)]
    elif isinstance(query, GraphQuery):
        for clause in chain(query.pattern, *query.required, *query.forbidden):
            if isinstance(clause, Node):
                conditions.append(clause.condition)
            elif isinstance(clause, AttributeComparison):
                read |= {clause.first_attribute, clause.second_attribute}
    read.update(test.attribute for condition in conditions for test in tests_in(condition))
    return not OF_SENSES.isdisjoint(read)


def _cql(condition: Condition, nested: bool = False) -> str:
    if isinstance(condition, Test):
        value = condition.value
        pattern = Value.exactly(*dict.fromkeys(value.literals or ())).pattern or value.pattern
        return f'{condition.attribute}="{pattern}"' + "%c" * value.ignore_case
    if isinstance(condition, Not):
        return f"!({_cql(condition.part)})"
    if len(condition.parts) == 1:
        return _cql(condition.parts[0], nested)
    joint = " & " if isinstance(condition, And) else " | "
    text = joint.join(_cql(part, True) for part in condition.parts)
    return f"({text})" if nested else text


def query_text(query: Query) -> str:
    """As CQL or a Grew pattern, where the plain search has an equal in those."""
    if query.kind == "query":
        return " ".join(query.text.split())
    parsed = query.parsed()
    if isinstance(parsed, SequenceQuery) and isinstance(parsed.pattern, TokenPattern):
        return f"[{_cql(parsed.pattern.condition)}]"
    return " ".join(filter(None, [query.kind, query.relation, f"“{query.text}”", query.pos]))


def query_title(query: Query) -> str:
    """Short, for a heading."""
    return " ".join(query.text.split()) if query.kind == "query" else f"“{query.text.strip()}”"

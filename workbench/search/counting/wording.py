"""Putting a query into words, and telling what kind of tags it rests on."""

from workbench.search.index.values import Value
from workbench.search.plain import Query
from workbench.search.query.syntax import (
    And,
    Condition,
    Not,
    ParsedQuery,
    SequenceQuery,
    Test,
    TokenPattern,
    attributes_read,
)

OF_SENSES = frozenset({"sense", "supersense", "isa", "source", "unit"})
"""The attributes that change when a person chooses a sense."""


def reads_senses(query: ParsedQuery) -> bool:
    return not OF_SENSES.isdisjoint(attributes_read(query))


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

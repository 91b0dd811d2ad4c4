"""The dependency relations, and the kinds of word that each can join."""

from dataclasses import dataclass
from functools import cache

from workbench.data.folders import resource
from workbench.data.tables import read_table

WALL = "wall"
"""The kind of token 0."""


@dataclass(frozen=True, slots=True)
class RelationType:
    """A dependency relation, with the kinds of word that it joins: tags, forms or `+case`."""

    name: str
    dependents: frozenset[str]
    heads: frozenset[str]
    guess_before: float | None
    """What it costs to guess this relation with no model, for a dependent before its head."""
    guess_after: float | None


def _relation_type(cells: list[str]) -> RelationType:
    if len(cells) != 5:
        raise ValueError("a row has five cells: relation, dependents, heads, before, after")
    name, dependents, heads, *costs = cells
    before, after = (float(cost) if cost else None for cost in costs)
    return RelationType(
        name, frozenset(dependents.split(",")), frozenset(heads.split(",")), before, after
    )


@cache
def relation_types() -> dict[str, RelationType]:
    rows = read_table(resource("dependencies/relations.txt"), _relation_type)
    return {row.name: row for row in rows}


def relation_names() -> list[str]:
    """Every relation that a tree can hold, in alphabetical order."""
    return sorted(relation_types())


@cache
def known_kinds() -> frozenset[str]:
    """The kinds that the table tells apart."""
    return frozenset().union(*(row.heads | row.dependents for row in relation_types().values()))


@cache
def fitting_relations(
    names: tuple[str, ...], head: frozenset[str], dependent: frozenset[str]
) -> tuple[str, ...]:
    rows = map(relation_types().__getitem__, names)
    return tuple(row.name for row in rows if row.heads & head and row.dependents & dependent)

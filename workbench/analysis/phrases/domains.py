"""Which links start a domain, and which phrases a domain makes."""

from functools import cache, lru_cache
from typing import NamedTuple

from workbench.data.folders import resource
from workbench.data.sources import link_dictionary_folder
from workbench.data.tables import read_table
from workbench.parsing.grammar.knowledge import pattern_matches, read_knowledge

NONE = "-"
CONJUNCT = "j"


class _Starter(NamedTuple):
    patterns: list[str]
    leftward: bool
    domain: str
    overrules: bool


class _Labels(NamedTuple):
    domains: frozenset[str]
    heads: frozenset[str]
    phrases: tuple[str, ...]


def _starter(cells: list[str]) -> _Starter:
    patterns, side, domain = cells
    if side not in ("left", "right"):
        raise ValueError("the side must be left or right")
    return _Starter(patterns.split(), side == "left", domain.rstrip("!"), domain.endswith("!"))


def _labels(cells: list[str]) -> _Labels:
    domains, heads, phrases = (cell.split() for cell in cells)
    return _Labels(frozenset(domains), frozenset(heads), tuple(phrases))


@cache
def _starters() -> list[_Starter]:
    """The dictionary's rows, between those of ours that overrule them and those that add."""
    knowledge = read_knowledge(link_dictionary_folder() / "4.0.constituent-knowledge")
    [left], [right] = knowledge["LEFT_DOMAIN_STARTER_LINKS"], knowledge["DOMAIN_STARTER_LINKS"]
    [table] = knowledge["STARTING_LINK_TYPE_TABLE"]
    theirs = [
        _Starter([pattern], pattern in left, domain, False)
        for pattern, domain in zip(table[::2], table[1::2], strict=True)
        if pattern in left or pattern in right
    ]
    ours = read_table(resource("phrases/domains.txt"), _starter)
    return sorted(theirs + ours, key=lambda starter: not starter.overrules)


@cache
def _label_rows() -> list[_Labels]:
    return read_table(resource("phrases/labels.txt"), _labels)


@lru_cache(1 << 12)
def domain_of(label: str, leftward: bool) -> str:
    """The letter of the domain that a link starts on one of its sides."""
    for starter in _starters():
        if starter.leftward == leftward and any(
            pattern_matches(p, label) for p in starter.patterns
        ):
            return starter.domain
    return NONE


@lru_cache(1 << 12)
def phrases_of(domain: str, head: frozenset[str]) -> tuple[str, ...]:
    """A domain's phrases, outermost first. `head` holds its head word's tag and link types."""
    for row in _label_rows():
        if domain in row.domains and (not row.heads or row.heads & head):
            return row.phrases
    return ()

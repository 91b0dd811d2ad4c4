"""The rules that say which dependency arcs a link stands for. Their table explains its format."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from workbench.analysis.dependencies.relations import relation_types
from workbench.data.folders import resource
from workbench.data.tables import read_table
from workbench.model.linkage import link_type

_STEP = r"[<>][A-Z]+[a-z*]*"
_END = rf"[LRWUlrw](?:{_STEP})*"
_CONDITION = re.compile(rf"({_END})(?:(:|!)(\S+))?")
_ARC = re.compile(rf"([a-z:,]+)(?:/([a-z:,]+))?\(({_END}) ({_END})\)")
_TIE = re.compile(rf"({_END})([=+~])({_END})")


@dataclass(frozen=True, slots=True)
class WordSelector:
    """A path from a link to a word, as a rule writes it: `L`, `R>S`."""

    start: str
    """L or R for the link's ends, W for the wall, U for the first unlinked word under the link."""
    steps: tuple[str, ...]
    """Links to follow: `>S` goes right along an S link, and `<S` left."""
    itself: bool
    """The word itself, rather than the content word that stands for it."""


@dataclass(frozen=True, slots=True)
class Condition:
    """A rule's test: the word exists, with one of any kinds or links given. Or its negation."""

    end: WordSelector
    kinds: frozenset[str]
    links: tuple[str, ...]
    wanted: bool


@dataclass(frozen=True, slots=True, eq=False)
class ArcRule:
    """One dependency arc that a link may stand for: its relations, head and dependent."""

    usual: tuple[str, ...]
    """One of these relations must fit the two words."""
    relations: tuple[str, ...]
    """All that the model may choose from."""
    head: WordSelector
    dependent: WordSelector


@dataclass(frozen=True, slots=True)
class LinkRule:
    """A row of `links.txt`: the labels that it covers, its conditions, and the arcs it gives."""

    labels: tuple[str, ...]
    conditions: tuple[Condition, ...]
    arcs: tuple[ArcRule, ...]
    """Arcs that compete for a dependent are readings of the link, the usual one first."""
    loose_arcs: tuple[ArcRule, ...]
    """Readings for which the grammar has no link of its own. Accepting the one link drops them."""
    stand_in: tuple[WordSelector, WordSelector] | None
    """A function word, and the word that takes over its other links."""
    unit: tuple[WordSelector, WordSelector] | None
    """Two words of a name or idiom. Any of a unit's words may take its links."""
    deputy: tuple[WordSelector, WordSelector] | None
    """A word, and another that may take its links instead."""
    steps: tuple[str, ...] = ()
    """All that it takes, in its conditions and its ends."""


def _end(text: str) -> WordSelector:
    return WordSelector(text[0].upper(), tuple(re.findall(_STEP, text)), text[0].islower())


def _condition(text: str) -> Condition:
    if not (match := _CONDITION.fullmatch(text)):
        raise ValueError(f"{text} is not a condition such as L:ADP or R>S")
    tests = match[3].split(",") if match[3] else []
    links = tuple(test for test in tests if re.fullmatch(_STEP, test))
    return Condition(_end(match[1]), frozenset(tests) - set(links), links, match[2] != "!")


def _arc(text: str) -> ArcRule:
    if not (match := _ARC.fullmatch(text)):
        raise ValueError(f"{text} is not an arc such as obj(L R), nor L=R, L+R or L~R")
    usual = tuple(match[1].split(","))
    relations = tuple(dict.fromkeys(usual + tuple(match[2].split(",") if match[2] else ())))
    if unknown := set(relations) - set(relation_types()):
        raise ValueError(f"relations.txt has no relation {min(unknown)}")
    return ArcRule(usual, relations, _end(match[3]), _end(match[4]))


def _rule(cells: list[str]) -> LinkRule:
    if len(cells) not in (3, 4):
        raise ValueError("a rule has three cells or four: links, conditions, arcs, loose arcs")
    labels, conditions, *rest = cells
    actions, loose = (re.findall(r"[^; ][^;]*", cell) for cell in (*rest, "")[:2])
    ties = {tie[2]: (_end(tie[1]), _end(tie[3])) for tie in map(_TIE.fullmatch, actions) if tie}
    return LinkRule(
        tuple(labels.split()),
        tuple(map(_condition, conditions.split())),
        tuple(_arc(action) for action in actions if not _TIE.fullmatch(action)),
        tuple(map(_arc, loose)),
        ties.get("="),
        ties.get("+"),
        ties.get("~"),
        tuple(re.findall(_STEP, " ".join(cells))),
    )


def read_rules(path: Path) -> list[LinkRule]:
    return read_table(path, _rule)


@cache
def link_rules() -> list[LinkRule]:
    return read_rules(resource("dependencies/links.txt"))


def covers(pattern: str, label: str) -> bool:
    """`O` covers every O link, `O*n` covers `Osn` and `Opn`, and `*` covers all links."""
    same_type = link_type(pattern) in ("", link_type(label))
    return same_type and fnmatchcase(label or " ", pattern.replace("*", "?") + "*")


@cache
def _rules_of_type(type_: str) -> list[tuple[int, LinkRule]]:
    return [
        (place, rule)
        for place, rule in enumerate(link_rules())
        if not {"", type_}.isdisjoint(map(link_type, rule.labels))
    ]


@cache
def rules_for(label: str) -> tuple[tuple[int, LinkRule], ...]:
    """The rules that cover a label, each with its place in the table."""
    return tuple(
        (place, rule)
        for place, rule in _rules_of_type(link_type(label))
        if any(covers(pattern, label) for pattern in rule.labels)
    )


@cache
def _steps() -> set[str]:
    return {step for rule in link_rules() for step in rule.steps}


@cache
def steps_along(label: str, direction: str) -> tuple[str, ...]:
    """The steps in the rules, such as `>S`, that follow a link with this label."""
    return tuple(step for step in _steps() if step[0] == direction and covers(step[1:], label))

"""Which connectors match, the label of the link that they make, and how long it may be."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product, starmap, zip_longest
from typing import NamedTuple

import numpy as np

from workbench.data.folders import resource
from workbench.model.linkage import link_type
from workbench.parsing.grammar.notation import DictionaryFile

IDIOM, WHOLE = "ID", "WHOLE"
"""The types of the links that chain the words of an idiom, and the parts of a word."""
_CHAINS = (IDIOM, WHOLE)
LONGEST_CHAIN = 12
_SHORT = 16
"""The most words that a link spans unless the dictionary says otherwise, as in link-parser."""
_UNLIMITED = 250


class _Connector(NamedTuple):
    multi: str
    mark: str
    """`h` for the head of a link, `d` for its dependent."""
    type: str
    subscript: str
    direction: str


@cache
def _parsed(name: str) -> _Connector:
    return _Connector(*re.findall(r"(@?)([hd]?)([A-Z]+)(.*)([-+])", name)[0])


def _label(one: _Connector, other: _Connector) -> str | None:
    if one.type != other.type or (one.mark and one.mark == other.mark):
        return None
    letters = list(zip_longest(one.subscript, other.subscript, fillvalue="*"))
    if any(a != b and "*" not in (a, b) for a, b in letters):
        return None
    return one.type if one.type in _CHAINS else one.type + "".join(max(pair) for pair in letters)


def chain_connector(kind: str, position: int, direction: str) -> str:
    """Joins the word at a position in a chain to the next."""
    return f"{kind}{chr(ord('a') + position)}{direction}"


def connector_names(dictionary: DictionaryFile) -> list[str]:
    names = set(starmap(chain_connector, product(_CHAINS, range(LONGEST_CHAIN), "-+")))
    seen = set()
    waiting = list(set(dictionary.entries.values()))
    while waiting:
        expression = waiting.pop()
        if expression not in seen:
            seen.add(expression)
            names.add(expression.connector)
            waiting += expression.parts
    return sorted(names - {""})


def connector_matches(pattern: str, name: str) -> bool:
    """Whether a pattern such as `MVp-` has a connector's type, direction and first letters."""
    wanted, connector = _parsed(pattern), _parsed(name)
    same = (wanted.type, wanted.direction) == (connector.type, connector.direction)
    return same and connector.subscript.startswith(wanted.subscript)


def connector_arrays(
    names: Sequence[str], dictionary: DictionaryFile
) -> tuple[list[str], dict[str, np.ndarray]]:
    """Every label, the hidden one and then in order, and the arrays of `Connectors`."""
    connectors = [_parsed(name) for name in names]
    by_type = defaultdict(list)
    for number, connector in enumerate(connectors):
        by_type[connector.type].append(number)
    joins = {
        (one, other): label
        for one, connector in enumerate(connectors)
        for other in by_type[connector.type]
        if connector.direction != connectors[other].direction
        and (label := _label(connector, connectors[other]))
    }
    labels = sorted(set(joins.values()), key=lambda label: (label != WHOLE, label))
    numbers = {label: number for number, label in enumerate(labels)}
    table = np.full((len(names), len(names)), -1, np.int16)
    for pair, label in joins.items():
        table[pair] = numbers[label]
    owners, partners = np.nonzero(table >= 0)
    types = list(by_type)
    return labels, {
        "label": table,
        "partner_start": np.searchsorted(owners, np.arange(len(names) + 1)).astype(np.int32),
        "partners": partners.astype(np.int32),
        "type": np.array([types.index(connector.type) for connector in connectors], np.int32),
        "multi": np.array([bool(connector.multi) for connector in connectors]),
        "limit": _length_limits(connectors, dictionary),
    }


def label_arrays(labels: Sequence[str]) -> dict[str, np.ndarray]:
    """Those of `kernels.arrays.Labels`."""
    lines = resource("parser/agreement.txt").read_text("utf-8").splitlines()
    agreeing = {word for line in lines if not line.startswith("#") for word in line.split()}
    types = [link_type(label) for label in labels]
    kinds = [
        type_ if type_ in agreeing else label[: len(type_) + 1].rstrip("*")
        for label, type_ in zip(labels, types, strict=True)
    ]
    return {
        "letters": np.array(labels, "S16").view(np.uint8).reshape(-1, 16),
        "type_length": np.array([len(type_) for type_ in types]),
        "kind": np.unique(kinds, return_inverse=True)[1],
    }


def _length_limits(connectors: Sequence[_Connector], dictionary: DictionaryFile) -> np.ndarray:
    limits = np.array([1 if c.type in _CHAINS else _SHORT for c in connectors], np.int32)
    for entry, expression in dictionary.entries.items():
        if match := re.fullmatch(r"UNLIMITED-CONNECTORS|LENGTH-LIMIT-(\d+)", entry):
            for listed in map(_parsed, expression.connectors()):
                limits[[bool(_label(listed, c)) for c in connectors]] = int(match[1] or _UNLIMITED)
    return limits

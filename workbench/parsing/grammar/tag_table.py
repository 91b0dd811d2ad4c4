"""The tables in `resources/parser/` that relate dictionary entries to parts of speech."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from workbench.data.folders import resource
from workbench.model.errors import WorkbenchError
from workbench.model.tags import UPOS
from workbench.parsing.grammar.connectors import connector_matches

TAG_TABLE = "parser/tags.txt"
ANY_TAG = len(UPOS)
"""The profile that allows every tag. Those below it each allow the one tag of that number."""
ALL_TAGS = (1 << len(UPOS)) - 1
_MOST_CONDITIONS = 63


def tag_mask(tags: Iterable[str]) -> int:
    return sum(1 << UPOS.index(tag) for tag in set(tags))


def _rows(name: str) -> list[list[list[str]]]:
    """A table's rows of cells of words. An indented line continues the row above."""
    lines = resource(name).read_text("utf-8").splitlines()
    text = "\n".join(line for line in lines if line.strip() and not line.startswith("# "))
    rows = text.replace("\n ", " ").splitlines()
    return [[cell.split() for cell in row.split("|")] for row in rows]


@cache
def stand_ins() -> dict[str, list[str]]:
    """For each tag, the entries that a word borrows when its own have no such reading."""
    return {tag: entries for (tag,), entries in _rows("parser/stand-ins.txt")}


class TagTable:
    """Gives each entry its profile: the rules that could apply to it, in order."""

    def __init__(self) -> None:
        rows = _rows(TAG_TABLE)
        self._conditions = [()] * (ANY_TAG + 1) + [tuple(sorted(row[1])) for row in rows]
        self._tags = [*([tag] for tag in UPOS), list(UPOS), *(row[2] for row in rows)]
        self._rules: dict[str, list[int]] = {}
        for rule, row in enumerate(rows, ANY_TAG + 1):
            for pattern in row[0]:
                self._rules.setdefault(pattern, []).append(rule)
        self._profiles: dict[tuple[int, ...], int] = {(rule,): rule for rule in range(ANY_TAG + 1)}

    def profile(self, word: str, subscript: str, connectors: Sequence[bool]) -> int:
        """`connectors` says, for each rule, whether the entry could meet its condition."""
        names = [word, "CAPITAL"] if word[0].isupper() else [word]
        patterns = [*names, "ANY"]
        if subscript:
            patterns += [f"{name}.{subscript}" for name in (*names, "")]
        rules = []
        for rule in sorted({rule for pattern in patterns for rule in self._rules.get(pattern, ())}):
            if connectors[rule]:
                rules.append(rule)
                if not self._conditions[rule]:
                    return self._profiles.setdefault(tuple(rules), len(self._profiles))
        return ANY_TAG

    def conditions_met(self, features: int) -> list[bool]:
        return [not bit or bool(bit & features) for bit in self._bits]

    @property
    def _bits(self) -> list[int]:
        distinct = list(dict.fromkeys(filter(None, self._conditions)))
        if len(distinct) > _MOST_CONDITIONS:
            raise WorkbenchError(
                f"{resource(TAG_TABLE)} has over {_MOST_CONDITIONS} different lists of connectors. "
                "Let some rules share a list."
            )
        return [
            1 << distinct.index(condition) if condition else 0 for condition in self._conditions
        ]

    def features(self, connectors: Sequence[str]) -> np.ndarray:
        features = np.zeros(len(connectors), np.int64)
        for condition, bit in dict(zip(self._conditions, self._bits, strict=True)).items():
            for pattern in condition:
                features[[connector_matches(pattern, name) for name in connectors]] |= bit
        return features

    def arrays(self) -> dict[str, np.ndarray]:
        """Those of `kernels.arrays.TagRules` but the features, for the profiles given so far."""
        usual = [UPOS.index(tags[0]) for tags in self._tags]
        usual[ANY_TAG] = -1
        return {
            "profile_start": np.cumsum([0, *map(len, self._profiles)], dtype=np.int32),
            "profile_rules": np.array([r for rules in self._profiles for r in rules], np.int32),
            "condition": np.array(self._bits, np.int64),
            "mask": np.array([tag_mask(tags) for tags in self._tags], np.int32),
            "usual": np.array(usual, np.int32),
        }

"""Compiles the link dictionary into a folder of arrays."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from workbench.model.progress import Progress
from workbench.parsing.grammar.connectors import connector_arrays, connector_names, label_arrays
from workbench.parsing.grammar.expansion import DisjunctExpander, DisjunctTable
from workbench.parsing.grammar.knowledge import read_knowledge, rule_bits
from workbench.parsing.grammar.notation import (
    COST_UNIT,
    NOTHING,
    DictionaryFile,
    damaged,
    read_capitalisers,
    read_patterns,
    split_entry,
)  # fmt: skip
from workbench.parsing.grammar.tag_table import TagTable

NO_CONNECTORS = 0
"""The table whose one disjunct is empty."""
UNKNOWN_WORD = "<UNKNOWN-WORD>"
COMMON_ENTITY, SKIPPABLE, ABBREVIATION = 1, 2, 4
"""An entry's marks: may be part of a name, may hang on the word before, may take a full stop."""
_MARKS = {"XXXGIVEN+": COMMON_ENTITY, "ZZZ-": SKIPPABLE, "Xi+": ABBREVIATION}


def compile_dictionary(source: Path, target: Path, progress: Progress) -> None:
    try:
        _compile(source, target, progress)
    except (LookupError, ValueError) as error:
        # The files were read, but lack a section, a setting or a value that the grammar needs.
        raise damaged(source, repr(error)) from error


def _compile(source: Path, target: Path, progress: Progress) -> None:
    dictionary = DictionaryFile(source)
    patterns = read_patterns(source)
    classes = {UNKNOWN_WORD, *(entry for entry, _, _ in patterns)}
    entries = sorted(
        (
            (word, subscript, expression)
            for entry, expression in dictionary.entries.items()
            for word, subscript in [split_entry(entry)]
            if word in classes or not (word.startswith("<") and word.endswith(">"))
        ),
        key=lambda entry: (entry[0].encode(), entry[1]),
    )
    names = connector_names(dictionary)
    labels, connectors = connector_arrays(names, dictionary)
    limit = round(float(dictionary.settings["max-disjunct-cost"]) * COST_UNIT)
    expander, tag_table = DisjunctExpander(names, limit), TagTable()
    features = tag_table.features(names)
    marks = np.array([_MARKS.get(name, 0) for name in names])

    expressions = list(dict.fromkeys([NOTHING, *(expression for _, _, expression in entries)]))
    tables, facts = _TableWriter(connectors["label"] >= 0), {}
    for number, expression in enumerate(expressions):
        if number % 50 == 0:
            progress("Compiling the link dictionary", number, len(expressions))
        table = expander.table(expression)
        tables.add(table)
        used = np.concatenate([table.left[1:, 0], table.right[1:, 0]])
        met = tag_table.conditions_met(int(np.bitwise_or.reduce(features[used])))
        facts[expression] = (number, np.bitwise_or.reduce(marks[used]), met)

    subscripts = sorted({subscript for _, subscript, _ in entries})
    numbers = {subscript: number for number, subscript in enumerate(subscripts)}
    rows = [
        (number, tag_table.profile(word, subscript, met), mark, numbers[subscript])
        for word, subscript, expression in entries
        for number, mark, met in [facts[expression]]
    ]
    arrays = {
        "words": np.array([word.encode() for word, _, _ in entries]),
        "entries": np.array(rows, np.int16),
        "rules": rule_bits(read_knowledge(source / "4.0.knowledge"), labels),
        "features": features,
        **label_arrays(labels),
    }
    for name, array in (arrays | connectors | tables.arrays() | tag_table.arrays()).items():
        np.save(target / f"{name}.npy", array)
    lists = {
        "labels": labels,
        "connectors": names,
        "subscripts": subscripts,
        "patterns": patterns,
        "capitalisers": read_capitalisers(source),
        "idioms": sorted({word for word, _, _ in entries if "_" in word.strip("_")}),
    }
    (target / "lists.json").write_text(json.dumps(lists), "utf-8")


class _TableWriter:
    """Packs `kernels.arrays.Grammar`. Rows that differ by a constant cost are kept once."""

    def __init__(self, matches: np.ndarray) -> None:
        self._matches = np.pad(matches, ((0, 0), (0, -len(matches) % 64)))
        self._partners: list[np.ndarray] = []
        self._chains: list[np.ndarray] = []
        self._cells: list[np.ndarray] = []
        self._rows: dict[bytes, int] = {}

    def add(self, table: DisjunctTable) -> None:
        left, right = (
            np.column_stack([chains, np.tile([-1, 0], (len(chains), 1))]) for chains in table[:2]
        )
        heads, starts = np.unique(table.pairs[:, 0], return_index=True)
        cells = table.pairs[:, 1:].astype(np.int16)
        left[heads, 4] = cells[starts, 1]
        cells[:, 1] -= left[table.pairs[:, 0], 4]
        left[heads, 3] = [self._row(row) for row in np.split(cells, starts)[1:]]
        self._chains += [left, right]
        matched = self._matches[np.unique(table.left[1:, 0])].any(axis=0)
        self._partners.append(np.packbits(matched, bitorder="little").view("<i8"))

    def _row(self, cells: np.ndarray) -> int:
        row = self._rows.setdefault(cells.tobytes(), len(self._rows))
        if row == len(self._cells):
            self._cells.append(cells.copy())
        return row

    def arrays(self) -> dict[str, np.ndarray]:
        chains, cells = np.concatenate(self._chains), np.concatenate(self._cells)
        return {
            "chain_start": _starts(self._chains),
            "chain_connector": chains[:, 0].astype(np.int16),
            "chain_next": chains[:, 1].astype(np.uint16),
            "chain_skip": chains[:, 2].astype(np.uint16),
            "chain_row": chains[:, 3].astype(np.int32),
            "chain_cost": chains[:, 4].astype(np.int16),
            "row_start": _starts(self._cells),
            "cell_chain": cells[:, 0].astype(np.uint16),
            "matched": np.array(self._partners),
            "cell_cost": cells[:, 1].copy(),
        }


def _starts(runs: Sequence[np.ndarray]) -> np.ndarray:
    return np.cumsum([0, *map(len, runs)], dtype=np.int32)

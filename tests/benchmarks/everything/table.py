"""The table of timings that `everything` fills in and prints as Markdown."""

import sys
from collections import defaultdict

from tests.benchmarks.everything import features

LOADING = "Loading"


def markdown(header, rows):
    lines = (f"| {' | '.join(map(str, row))} |" for row in rows)
    return "\n".join([f"| {' | '.join(header)} |", "|---" * len(header) + "|", *lines])


def _written(seconds):
    return (
        "" if seconds is None else f"{seconds:.{3 if seconds < 0.1 else 2 if seconds < 10 else 1}f}"
    )


class Table:
    def __init__(self, words):
        """`words` has the number of words of each size of text, smallest first."""
        self._words = words
        self._seconds = defaultdict(dict)

    def add(self, feature, door, column, seconds):
        print(f"{feature}, {door}, {column}: {seconds:.3f} s", file=sys.stderr, flush=True)
        self._seconds[feature, door][column] = seconds

    def _row(self, feature, door):
        seconds, pace = self._seconds[feature, door], ""
        sizes = [size for size in self._words if size in seconds and self._words[size] > 1000]
        if sizes and feature in features.ON_A_TEXT:
            pace = f"{float(f'{self._words[sizes[-1]] / seconds[sizes[-1]]:.3g}'):,.0f}"
        return feature, door, *(_written(seconds.get(c)) for c in (LOADING, *self._words)), pace

    def __str__(self):
        order = list(dict.fromkeys([*features.IN_ORDER, *(name for name, _ in self._seconds)]))
        keys = sorted(self._seconds, key=lambda key: order.index(key[0]))
        rows = [self._row(*key) for key in keys]
        above = ["", *(feature for feature, _ in keys)]
        rows = [
            ("", *row[1:]) if row[0] == last else row
            for row, last in zip(rows, above, strict=False)
        ]
        return markdown(["Seconds for", "Through", LOADING, *self._words, "Words a second"], rows)

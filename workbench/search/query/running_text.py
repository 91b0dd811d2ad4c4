"""Matching a regular expression against the text that a block's tokens spell out."""

import numpy as np

from workbench.search.index.tables import Numbers, offsets
from workbench.search.index.values import PATTERN_SECONDS, time_limited
from workbench.search.query.conditions import Block
from workbench.search.query.syntax import TextQuery


def text_matches(block: Block, query: TextQuery) -> tuple[Numbers, Numbers]:
    """The starts and stops of the tokens that each match touches, within its first sentence."""
    words = block.corpus.spaced_words(block.start, block.start + block.size)
    edges = offsets(np.fromiter(map(len, words), np.int64, len(words)))
    begins, ends = edges[:-1], edges[1:] - block.column("space")
    with time_limited():
        found = query.value.compiled().finditer("".join(words), timeout=PATTERN_SECONDS)
        spans = np.array([m.span() for m in found if m[0].strip()], np.int64).reshape(-1, 2)
    starts = np.searchsorted(ends, spans[:, 0], side="right")
    stops = np.minimum(np.searchsorted(begins, spans[:, 1]), block.starts[block.homes[starts] + 1])
    if query.whole_words:
        whole = (begins[starts] == spans[:, 0]) & (ends[stops - 1] == spans[:, 1])
        starts, stops = starts[whole], stops[whole]
    starts, stops = np.divmod(np.unique(starts * (block.size + 1) + stops), block.size + 1)
    return starts, stops

"""Matching a regular expression against the text that a block's tokens spell out."""

import numpy as np

from workbench.search.index.tables import Numbers, offsets
from workbench.search.index.values import PATTERN_SECONDS, time_limited
from workbench.search.query.conditions import Block
from workbench.search.query.syntax import TextQuery


def _searched(block: Block, query: TextQuery) -> Numbers:
    """The positions in the sentences that have the tokens which a match needs."""
    sentences = np.ones(len(block.sentences), bool)
    for condition in query.needs:
        sentences &= np.bincount(block.homes[block.mask(condition)], minlength=len(sentences)) > 0
    return np.flatnonzero(np.repeat(sentences, np.diff(block.starts)))


def text_matches(block: Block, query: TextQuery) -> tuple[Numbers, Numbers]:
    """The starts and stops of the tokens that each match touches, within its first sentence."""
    positions = _searched(block, query)
    spaces = block.column("space").take(positions)
    codes = 2 * block.column("word").take(positions).astype(np.int64) + spaces
    spellings, lengths = block.corpus.attributes.spellings()
    text, edges = "".join(spellings.take(codes).tolist()), offsets(lengths.take(codes))
    with time_limited():
        found = query.value.compiled().finditer(text, timeout=PATTERN_SECONDS)
        spans = np.array([m.span() for m in found if m[0].strip()], np.int64).reshape(-1, 2)
    begins, ends = edges[:-1], edges[1:] - spaces
    firsts = np.searchsorted(ends, spans[:, 0], side="right")
    lasts = np.searchsorted(begins, spans[:, 1]) - 1
    starts, stops = positions[firsts], positions[lasts] + 1
    limits = block.starts[np.searchsorted(block.starts, starts, side="right")]
    if query.whole_words:
        whole = (begins[firsts] == spans[:, 0]) & (ends[lasts] == spans[:, 1]) & (stops <= limits)
        return starts[whole], stops[whole]
    pairs = np.unique(starts * (block.size + 1) + np.minimum(stops, limits))
    return pairs // (block.size + 1), pairs % (block.size + 1)

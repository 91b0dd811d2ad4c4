"""Running a query over a corpus, a block of sentences at a time."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from workbench.model.errors import WorkbenchError
from workbench.search.fields import sentences_where
from workbench.search.index.corpus import Corpus
from workbench.search.index.tables import PENDING, Mask
from workbench.search.matches import Matches
from workbench.search.query.conditions import Block, remembered
from workbench.search.query.graphs import TooManyBindings, graph_matches, node_names
from workbench.search.query.running_text import text_matches
from workbench.search.query.sequences import SequenceMatcher
from workbench.search.query.syntax import GraphQuery, ParsedQuery, SequenceQuery, level_needed

_BLOCK = 1 << 16
"""Tokens. Their arrays stay in the processor's cache, and take a window a few milliseconds."""


def parse_query(text: str) -> ParsedQuery:
    """CQL, or Grew's syntax if it starts with `pattern`. A mistake raises a `QueryError`."""
    from workbench.search.query.cql import parse_cql  # Lark is slow to import.
    from workbench.search.query.grew import parse_grew

    return parse_grew(text) if re.match(r"(\s|%[^\n]*\n)*pattern", text) else parse_cql(text)


def _matcher(query: ParsedQuery) -> Callable[[Block], Matches]:
    sequences = SequenceMatcher(query) if isinstance(query, SequenceQuery) else None

    def matches(block: Block) -> Matches:
        if isinstance(query, GraphQuery):
            nodes = {name: at + block.start for name, at in graph_matches(block, query).items()}
            every = list(nodes.values())
            return Matches(block.corpus, np.min(every, 0), np.max(every, 0) + 1, every[0], nodes)
        if isinstance(query, SequenceQuery):
            assert sequences
            starts, stops, targets = sequences.matches(block)
        else:
            starts, stops = text_matches(block, query)
            targets = starts
        return Matches(
            block.corpus, starts + block.start, stops + block.start, targets + block.start
        )

    return matches


def search_blocks(
    corpus: Corpus, query: ParsedQuery | str, within: Mask | None = None
) -> Iterator[Matches]:
    """The matches of one block after another. `within` says which sentences to search."""
    query = parse_query(query) if isinstance(query, str) else query
    wanted = sentences_where(corpus, query.within)
    wanted = wanted if within is None else wanted & within
    if level := level_needed(query):  # Or `[upos!="NOUN"]` would find all that is unanalysed.
        wanted = wanted & ((corpus.levels >= level) | (corpus.levels == PENDING))
    matches, matching = _matcher(query), remembered(corpus)
    blocks = list(corpus.blocks(_BLOCK))[::-1]
    while blocks:
        sentences = blocks.pop()
        chosen = np.flatnonzero(wanted[sentences.start : sentences.stop]) + sentences.start
        if not len(chosen):
            continue
        sentences = range(chosen[0], chosen[-1] + 1)
        try:
            found = matches(Block(corpus, sentences, matching))
        except TooManyBindings:
            if not (half := len(sentences) // 2):
                raise WorkbenchError(
                    "The pattern matches one sentence in too many ways. Join its words by arcs."
                ) from None
            blocks += sentences[half:], sentences[:half]
        else:
            yield found if len(chosen) == len(sentences) else found[wanted[found.sentences]]


def no_matches(corpus: Corpus, query: ParsedQuery) -> Matches:
    none = np.zeros(0, np.int64)
    names = node_names(query.pattern) if isinstance(query, GraphQuery) else ()
    return Matches(corpus, none, none, none, dict.fromkeys(names, none))


def search(corpus: Corpus, query: ParsedQuery | str, within: Mask | None = None) -> Matches:
    """All the matches, in the corpus's order."""
    query = parse_query(query) if isinstance(query, str) else query
    return Matches.joined(
        corpus, [no_matches(corpus, query), *search_blocks(corpus, query, within)]
    )

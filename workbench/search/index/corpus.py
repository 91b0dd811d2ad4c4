"""One state of a project as columns, which searches and counts read. It never changes.

A *position* counts tokens, and a sentence's *number* counts sentences, both from 0 through all the
documents in order. Methods take and give arrays of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.formats.sense_tags import BULK, HUMAN
from workbench.model.text import DocumentEntry
from workbench.search.index.attributes import Attributes
from workbench.search.index.tables import CERTAIN, Column, Mask, Numbers, Tables, offsets, ranges
from workbench.search.index.values import Value

NOWHERE = -1
"""The position of the root's head, and of the left wall."""


@dataclass(frozen=True, slots=True)
class SenseProbabilities:
    """A sparse matrix, with a row for each position asked for and a column for each sense key."""

    keys: list[str]
    rows: Numbers
    columns: Numbers
    p: NDArray[np.float64]
    """A row's sum to 1, unless it has no senses on offer."""
    no_fit: NDArray[np.float64]
    """For each row, the probability that none of its senses fits."""

    @property
    def confidence(self) -> NDArray[np.float64]:
        """For each row, the probability that its likeliest sense is right."""
        best = np.zeros(len(self.no_fit))
        np.maximum.at(best, self.rows, self.p)
        return best * (1 - self.no_fit)


@dataclass(frozen=True, slots=True)
class Edges:
    """Labelled arcs between positions. A link's source is its left end."""

    sources: Numbers
    targets: Numbers
    labels: Column
    """Codes of the attribute `deprel`, `link` or `context`."""


def recode(codes: Column, strings: Sequence[str]) -> tuple[Numbers, list[str]]:
    """Codes for just the distinct strings that occur, with those strings.

    >>> codes, strings = recode(np.array([3, 1, 2]), ["", "a", "b", "a"])
    >>> codes.tolist(), strings
    ([0, 0, 1], ['a', 'b'])
    """
    used = np.flatnonzero(np.bincount(codes))
    distinct: dict[str, int] = {}
    renumbered = np.zeros(len(strings), np.int64)
    renumbered[used] = [distinct.setdefault(strings[c], len(distinct)) for c in used.tolist()]
    return renumbered.take(codes), list(distinct)


class Corpus:
    """A project's tokens with their attributes, trees, links and sense probabilities."""

    def __init__(
        self, tables: Tables, attributes: Attributes, documents: Sequence[DocumentEntry]
    ) -> None:
        self.tables, self.attributes, self.documents = tables, attributes, documents
        self.tokens = tables["token"]
        self.starts = self.tokens.starts
        """Each sentence's first position, and then the number of tokens."""
        self.ids = tables["sentence"]["id"].view(np.int64)
        """Each sentence's id in the project."""
        self.levels = tables["sentence"]["level"]
        """How far each sentence is analysed: one of the levels in `tables`."""
        self.document_starts = offsets(np.array([len(d.sentences) for d in documents], np.int64))
        """The number of each document's first sentence, and then the number of sentences."""

    def __len__(self) -> int:
        return int(self.starts[-1])

    @cached_property
    def lengths(self) -> Numbers:
        """Of each sentence, in tokens."""
        return np.diff(self.starts)

    @cached_property
    def sentence_documents(self) -> Numbers:
        """For each sentence, its document's index in `documents`."""
        return np.repeat(np.arange(len(self.documents)), np.diff(self.document_starts))

    @cached_property
    def _by_id(self) -> Numbers:
        return np.argsort(self.ids, kind="stable")

    def numbers_of(self, ids: Column | Sequence[int]) -> Numbers:
        """The numbers of sentences, by ids that this state has."""
        return self._by_id[np.searchsorted(self.ids, ids, sorter=self._by_id)]

    def sentence_of(self, positions: Column) -> Numbers:
        if len(positions) > len(self) // 8:
            return np.repeat(np.arange(len(self.ids)), self.lengths).take(positions)
        return self.tokens.sentence_of(positions)

    def document_of(self, positions: Column) -> Numbers:
        return self.sentence_documents[self.sentence_of(positions)]

    def token_of(self, positions: Column) -> Numbers:
        """Their token numbers, from 1 in each sentence, as decisions have them."""
        return positions - self.starts[self.sentence_of(positions)] + 1

    def _located(self, column: str, positions: Column) -> Numbers:
        tokens = self.tokens[column][positions]
        return np.where(tokens, self.starts[self.sentence_of(positions)] + tokens - 1, NOWHERE)

    def heads(self, positions: Column) -> Numbers:
        return self._located("head", positions)

    def target_starts(self, positions: Column) -> Numbers:
        """Where the word or multiword that takes each token's sense starts, or `NOWHERE`."""
        return self._located("first", positions)

    def having(self, attribute: str, positions: Column, *values: str) -> Mask:
        """Whether each token has one of these values."""
        codes = self.tokens[self.attributes[attribute].column].take(positions)
        return self.attributes.matching(attribute, Value.exactly(*values)).take(codes)

    def sentences_with(self, positions: Column) -> Mask:
        """For each sentence, whether any of the positions is in it."""
        found = np.zeros(len(self.ids), bool)
        found[self.sentence_of(positions)] = True
        return found

    def is_decided(self, positions: Column, bulk: bool = True) -> Mask:
        """Whether a person gave each token its sense. `bulk` takes in tags confirmed in bulk."""
        return self.having("source", positions, HUMAN, *[BULK] * bulk)

    def codes(self, attribute: str, positions: Column) -> tuple[Numbers, list[str]]:
        """To group by: a code for each position, and the distinct values that they stand for."""
        if attribute == "link":
            return self._link_codes(positions)
        view = self.attributes[attribute]
        return recode(self.tokens[view.column].take(positions), view.names.shown)

    def values(self, attribute: str, positions: Column) -> list[str]:
        codes, strings = self.codes(attribute, positions)
        return [strings[code] for code in codes.tolist()]

    def _link_codes(self, positions: Column) -> tuple[Numbers, list[str]]:
        """A token's labels as one value, in the order of their other ends."""
        sentences = np.unique(self.sentence_of(positions))
        edges, names = self.edges("link", sentences), self.attributes["link"].names.shown
        ends = np.concatenate([edges.targets, edges.sources])
        order = np.argsort(ends, kind="stable")
        ends, labels = ends[order], np.tile(edges.labels, 2)[order]
        firsts, stops = (np.searchsorted(ends, positions, side) for side in ("left", "right"))
        codes, strings = np.zeros(len(positions), np.int64), [""]
        for step in range((stops - firsts).max(initial=0)):  # Extends each value by one label.
            longer = np.flatnonzero(firsts + step < stops)
            pairs = codes[longer] * len(names) + labels[firsts[longer] + step]
            distinct, inverse = np.unique(pairs, return_inverse=True)
            codes[longer] = len(strings) + inverse
            parts = (divmod(pair, len(names)) for pair in distinct.tolist())
            strings += [f"{strings[code]} {names[label]}".lstrip() for code, label in parts]
        return recode(codes, strings)

    def edges(self, layer: str, sentences: Column | range) -> Edges:
        """The arcs of `deprel`, `link` or `context` in some sentences. A tree's are from heads."""
        table = self.tokens if layer == "deprel" else self.tables[layer]
        rows: Column | slice
        if isinstance(sentences, range):
            rows = slice(table.starts[sentences.start], table.starts[sentences.stop])
            sentences = np.arange(sentences.start, sentences.stop)
        else:
            rows = table.rows_of(sentences)
        counts = table.starts[sentences + 1] - table.starts[sentences]
        before = np.repeat(self.starts[sentences] - 1, counts)
        if layer == "deprel":
            sources, labels = table["head"][rows], table["deprel"][rows]
            targets = np.arange(rows.start, rows.stop) if isinstance(rows, slice) else rows
        else:
            sources, labels = table["source"][rows], table["label"][rows]
            targets = before + table["target"][rows]
        return Edges(np.where(sources, before + sources, NOWHERE), targets, labels)

    def probability_rows(self, positions: Column) -> Numbers:
        """Where the rows of their targets start in the table `probability`."""
        starts = self.tables["probability"].starts
        return starts[self.sentence_of(positions)] + self.tokens["offset"][positions]

    def probabilities(self, positions: Column, taught: bool = True) -> SenseProbabilities:
        """The tagger's, even of decided words. Unless `taught`, no decision has swayed them."""
        offers, strings = recode(
            self.tokens["offer"][positions], self.attributes.vocabularies["offer"].strings
        )
        columns: dict[str, int] = {}
        keys = [string.split("\t") if string else [] for string in strings]
        flat = [columns.setdefault(key, len(columns)) for some in keys for key in some]
        sizes = np.array(list(map(len, keys)), np.int64)
        counts, firsts = sizes[offers], self.probability_rows(positions)
        stored = self.tables["probability"]["taught" if taught else "model"]
        rows = np.repeat(np.arange(len(positions)), counts)
        p = stored[ranges(firsts, counts)].astype(float)
        p /= np.bincount(rows, p)[rows] if len(rows) else 1
        no_fit = np.zeros(len(positions))
        no_fit[counts > 0] = stored[(firsts + counts)[counts > 0]] / CERTAIN
        where = np.array(flat, np.int64)[ranges(offsets(sizes)[offers], counts)]
        return SenseProbabilities(list(columns), rows, where, p, no_fit)

    def spaced_words(self, start: int, stop: int) -> list[str]:
        """The words of a stretch of positions, each with the space after it, if it has one."""
        strings = self.attributes.vocabularies["word"].strings
        words, spaces = (self.tokens[name][start:stop].tolist() for name in ("word", "space"))
        return [strings[w] + " " if s else strings[w] for w, s in zip(words, spaces, strict=True)]

    def text(self, start: int, stop: int) -> str:
        return "".join(self.spaced_words(start, stop)).rstrip()

    def blocks(self, tokens: int) -> Iterator[range]:
        """The sentences' numbers, in runs of about so many tokens."""
        first, stop = 0, len(self.ids)
        while first < stop:
            end = min(int(np.searchsorted(self.starts, self.starts[first] + tokens)), stop)
            yield range(first, end)
            first = end

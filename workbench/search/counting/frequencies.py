"""Counting matches by attributes of the matched word, crossed with metadata."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

import numpy as np

from workbench.model.errors import WorkbenchError
from workbench.search.counting.senses import sense_codes
from workbench.search.counting.statistics import MILLION, deviation_of_proportions
from workbench.search.fields import field_codes, field_names
from workbench.search.index.attributes import ATTRIBUTES, FEATURES
from workbench.search.index.corpus import Corpus
from workbench.search.index.tables import Column, Mask, Numbers
from workbench.search.matches import Matches

COUNTABLE = (*(name for name in ATTRIBUTES if name != "isa"), *FEATURES)
MOST_FIELDS = 8
_MOST_CELLS = 200_000
"""Of a table that lists the zeros too."""


@dataclass(frozen=True, slots=True, eq=False)
class Factor:
    """A field that is counted by, with its value for each item or group."""

    name: str
    codes: Numbers
    values: Sequence[str]
    """For `sense`, the strings that `SenseCategory.of` reads."""

    def __getitem__(self, at: int) -> str:
        return self.values[self.codes[at]]


def distinct(keys: Numbers) -> tuple[Numbers, Numbers]:
    """The keys that occur, sorted, and each key's index among them."""
    if len(keys) and keys.max() < 4 * len(keys) + 1024:  # No need to sort.
        present = np.bincount(keys) > 0
        return np.flatnonzero(present), (np.cumsum(present) - 1).take(keys)
    return np.unique(keys, return_inverse=True)


def _crossed(factors: Sequence[Factor], size: int) -> tuple[Numbers, list[Factor], int]:
    """A code for each combination of values that occurs, the factors by that, and how many."""
    codes, count = np.zeros(size, np.int64), 1
    crossed: list[Factor] = []
    for factor in factors:
        keys, codes = distinct(codes * len(factor.values) + factor.codes)
        before, own = np.divmod(keys, max(len(factor.values), 1))
        crossed = [Factor(f.name, f.codes[before], f.values) for f in crossed]
        crossed.append(Factor(factor.name, own, factor.values))
        count = len(keys)
    return codes, crossed, count


def attribute_factor(corpus: Corpus, name: str, positions: Numbers) -> Factor:
    codes = sense_codes(corpus, positions) if name == "sense" else corpus.codes(name, positions)
    return Factor(name, *codes)


def metadata_factor(corpus: Corpus, name: str) -> Factor:
    """By sentence. `doc.` before its name tells a field from an attribute of the same name."""
    try:
        return Factor(name, *field_codes(corpus, name.removeprefix("doc.")))
    except WorkbenchError:
        fields = field_names(corpus)
        if any(name.removeprefix("doc.").startswith(f"{field}:") for field in fields):
            raise
        near = get_close_matches(name, [*COUNTABLE, *fields], 1)
        raise WorkbenchError(
            f"There is no attribute or metadata field {name}. "
            + (f"Did you mean {near[0]}?" if near else "Use word, lemma, upos, sense or another")
            + ("" if near else f" attribute, or one of the fields {', '.join(fields)}.")
        ) from None


class Frequencies:
    """A contingency table. An *item* is a combination of attribute values, a *group* is one of
    metadata values, and a *cell* is an item in a group that has it."""

    def __init__(self, matches: Matches, by: Sequence[str], scope: Mask) -> None:
        """`scope` has the sentences that were searched, whose tokens the rates are of."""
        self.matches, self.by = matches, tuple(dict.fromkeys(by))
        if len(self.by) > MOST_FIELDS:
            raise WorkbenchError(f"Count by {MOST_FIELDS} fields at most.")
        corpus, self._searched = matches.corpus, np.flatnonzero(scope)
        self._sentences = matches.sentences
        attributes = [
            attribute_factor(corpus, n, matches.targets) for n in self.by if n in COUNTABLE
        ]
        self.item_of, self.attributes, items = _crossed(attributes, len(matches))
        fields = [metadata_factor(corpus, name) for name in self.by if name not in COUNTABLE]
        fields = [Factor(f.name, f.codes[self._searched], f.values) for f in fields]
        self._homes, self.fields, groups = _crossed(fields, len(self._searched))
        self.group_of = self._by_match(self._homes)
        self._lengths = corpus.lengths[self._searched]
        self.tokens = np.bincount(self._homes, self._lengths, groups).astype(np.int64)
        """Of each group."""
        self.group_totals = np.bincount(self.group_of, minlength=groups)
        self.item_totals = np.bincount(self.item_of, minlength=items)
        self._keys, self._cell_of = distinct(self.item_of * groups + self.group_of)
        self._counts = np.bincount(self._cell_of)

    def _by_match(self, by_searched: Numbers) -> Numbers:
        by_sentence = np.zeros(len(self.matches.corpus.ids), np.int64)
        by_sentence[self._searched] = by_searched
        return by_sentence.take(self._sentences)

    @cached_property
    def ranking(self) -> Numbers:
        """The items, commonest first."""
        return np.argsort(-self.item_totals, kind="stable")

    def cells(self, zeros: bool = False) -> tuple[Numbers, Numbers]:
        """Their items and groups: group by group, and in each the commonest first."""
        groups = len(self.tokens)
        if zeros or not self.by:
            if len(self.ranking) * groups > _MOST_CELLS:
                raise WorkbenchError(f"With its zeros that is over {_MOST_CELLS:,} rows.")
            return np.tile(self.ranking, groups), np.repeat(np.arange(groups), len(self.ranking))
        items, homes = np.divmod(self._keys, max(groups, 1))
        order = np.argsort(homes * (len(self.matches) + 1) - self._counts, kind="stable")
        return items[order], homes[order]

    def _looked_up(self, values: Column, items: Column, groups: Column, missing: float) -> Column:
        keys = items * len(self.tokens) + groups
        places = np.searchsorted(self._keys, keys)
        found = np.append(self._keys, -1)[places] == keys
        return np.where(found, np.append(values, missing)[places], missing)

    def count(self, items: Column, groups: Column) -> Column:
        return self._looked_up(self._counts, items, groups, 0)

    def per_million(self, items: Column, groups: Column) -> Column:
        return _ratio(MILLION * self.count(items, groups), self.tokens[groups])

    def share(self, items: Column, groups: Column) -> Column:
        """Of the group's matches. NaN where it has none."""
        return _ratio(self.count(items, groups), self.group_totals[groups])

    @cached_property
    def is_checked(self) -> Mask:
        """For each match, whether a person chose its sense, and not in bulk."""
        return self.matches.corpus.is_decided(self.matches.targets, bulk=False)

    def checked(self, items: Column, groups: Column) -> Column:
        counts = np.bincount(self._cell_of[self.is_checked], minlength=len(self._keys))
        return self._looked_up(counts, items, groups, 0)

    @cached_property
    def _dispersion(self) -> tuple[Column, Column]:
        """A part is what a document has of a group, since a speaker may have only some of it."""
        documents = self.matches.corpus.sentence_documents[self._searched]
        keys, parts = distinct(documents * len(self.tokens) + self._homes)
        sizes = np.bincount(parts, self._lengths) / self.tokens[keys % len(self.tokens)].clip(1)
        pairs = self._cell_of * len(keys) + self._by_match(parts)
        pairs, frequencies = np.unique(pairs, return_counts=True)
        cells, homes = np.divmod(pairs, max(len(keys), 1))
        return np.bincount(cells), deviation_of_proportions(cells, frequencies, sizes[homes])

    def documents(self, items: Column, groups: Column) -> Column:
        """The range: how many documents have it."""
        return self._looked_up(self._dispersion[0], items, groups, 0)

    def dp(self, items: Column, groups: Column) -> Column:
        """The deviation of proportions over the group's documents."""
        return self._looked_up(self._dispersion[1], items, groups, np.nan)

    def lines(self, item: int | None = None, group: int | None = None) -> Matches:
        """Those behind a number. None is any item, or any group."""
        wanted = np.ones(len(self.matches), bool)
        for code, codes in ((item, self.item_of), (group, self.group_of)):
            wanted &= code is None or codes == code
        return self.matches[wanted]


def _ratio(over: Column, under: Column) -> Column:
    return np.asarray(np.divide(over, under, np.full(np.shape(over), np.nan), where=under > 0))

"""The metadata of a corpus's sentences and documents, as columns.

A sentence has its document's fields, but for those that it has itself.
"""

from collections.abc import Callable, Sequence
from itertools import chain, compress
from operator import is_
from typing import NamedTuple, Protocol

import numpy as np

from workbench.formats.metadata import names_in
from workbench.model.errors import WorkbenchError
from workbench.model.text import DocumentEntry
from workbench.search.bins import binned, natural_key
from workbench.search.index.tables import Mask, Numbers
from workbench.search.query.conditions import evaluate
from workbench.search.query.syntax import Condition, Test

DOCUMENT = "document"
"""The field that is a document's name."""


class Documents(Protocol):
    """A project, or one state of its index."""

    @property
    def documents(self) -> Sequence[DocumentEntry]: ...


class Selection(NamedTuple):
    """The sentences that pass a filter."""

    mask: Mask
    ids: frozenset[int]
    documents: list[DocumentEntry]
    """Those that have any."""


class _Columns:
    """The fields of some documents, each coded when it is first asked for."""

    def __init__(self, documents: Sequence[DocumentEntry]) -> None:
        self.documents = list(documents)
        self.sizes = np.array([len(document.sentences) for document in documents], np.int64)
        self.names = list(dict.fromkeys([DOCUMENT, *names_in(documents)]))
        self.selections: dict[str, Selection] = {}
        self._coded: dict[str, tuple[Numbers, list[str]]] = {}

    def __getitem__(self, name: str) -> tuple[Numbers, list[str]]:
        if name not in self._coded:
            self._coded[name] = self._code(name) if name in self.names else self._bin(name)
        return self._coded[name]

    def _code(self, name: str) -> tuple[Numbers, list[str]]:
        runs, sizes = [], []
        for document in (d for d in self.documents if d.sentences):
            value = document.name if name == DOCUMENT else dict(document.metadata).get(name, "")
            own = document.sentence_metadata if name != DOCUMENT else ()
            runs += [dict(pairs).get(name, value) for pairs in own] or [value]
            sizes += [1] * len(own) or [len(document.sentences)]
        values = list(dict.fromkeys(runs)) if name == DOCUMENT else sorted({*runs}, key=natural_key)
        codes = {value: code for code, value in enumerate(values)}
        return np.repeat(np.array([codes[value] for value in runs], np.int64), sizes), values

    def _bin(self, name: str) -> tuple[Numbers, list[str]]:
        field, _, unit = name.rpartition(":")
        if field not in self.names:
            raise WorkbenchError(f"There is no field {name}. Use {', '.join(self.names)}.")
        codes, values = self[field]
        bins, labels = binned(values, unit, field)
        return np.array(bins, np.int64)[codes], labels


_latest = [_Columns(())]
"""The index has a new state after every decision, but seldom new documents."""


def _columns(corpus: Documents) -> _Columns:
    documents, held = corpus.documents, _latest[0]
    if len(documents) != len(held.documents) or not all(map(is_, documents, held.documents)):
        _latest[0] = held = _Columns(documents)
    return held


def field_names(corpus: Documents) -> list[str]:
    return list(_columns(corpus).names)


def field_codes(corpus: Documents, name: str) -> tuple[Numbers, list[str]]:
    """A code for each sentence, and the values that they stand for, in order. "" is no value.

    `year:10` and `date:month` give bins, the empty ones too.
    """
    return _columns(corpus)[name]


def selection(corpus: Documents, text: str, parse: Callable[[str], Condition]) -> Selection:
    """It is worked out once for each state of the documents."""
    columns = _columns(corpus)
    if text not in columns.selections:
        mask, documents = sentences_where(corpus, parse(text)), columns.documents
        ids = frozenset(compress(chain.from_iterable(d.sentences for d in documents), mask))
        having = [d for d in documents if not ids.isdisjoint(d.sentences)]
        columns.selections = {text: Selection(mask, ids, having)}
    return columns.selections[text]


def sentences_where(corpus: Documents, condition: Condition) -> Mask:
    def holds(test: Test) -> Mask:
        codes, values = field_codes(corpus, test.attribute)
        return np.asarray(test.value.among(values)[codes])

    return evaluate(condition, holds, int(_columns(corpus).sizes.sum()))

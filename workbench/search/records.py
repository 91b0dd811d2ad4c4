"""Matches as the rows of a table, for files and data frames."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from workbench.search.fields import field_codes, field_names
from workbench.search.matches import Matches

_OF_THE_WORD = (
    "word", "lemma", "upos", "xpos", "feats", "deprel", "unit", "entry", "sense", "supersense",
    "source",
)  # fmt: skip
_PAGE = 2_000

Record = dict[str, Any]


def _columns(matches: Matches) -> dict[str, list[Any]]:
    corpus, targets, sentences = matches.corpus, matches.targets, matches.sentences
    documents = corpus.sentence_documents[sentences]
    left, match, right = matches.kwic_columns()
    columns: dict[str, list[Any]] = {
        "document": [corpus.documents[at].name for at in documents.tolist()],
        "sentence": (sentences - corpus.document_starts[documents] + 1).tolist(),
        "token": corpus.token_of(targets).tolist(),
        "first": corpus.token_of(matches.starts).tolist(),
        "last": corpus.token_of(matches.stops - 1).tolist(),
        "left": left,
        "match": match,
        "right": right,
        **{name: corpus.values(name, targets) for name in _OF_THE_WORD},
        "sense_name": corpus.values("sense_name", targets),
    }
    confidence = np.where(corpus.is_decided(targets), 0, corpus.probabilities(targets).confidence)
    columns["p"] = [round(p, 4) or None for p in confidence.tolist()]
    for name, positions in matches.nodes.items():
        columns[f"{name}.token"] = corpus.token_of(positions).tolist()
        columns |= {f"{name}.{key}": corpus.values(key, positions) for key in ("word", "lemma")}
    for name in field_names(corpus):
        if name != "document":
            codes, values = field_codes(corpus, name)
            columns["doc." * (name in columns) + name] = [values[c] for c in codes[sentences]]
    return columns


def column_names(matches: Matches) -> list[str]:
    return list(_columns(matches[:0]))


def records(matches: Matches) -> Iterator[Record]:
    """One for each match: its place, its line, its word's attributes, and the metadata."""
    pages = (_columns(matches[at : at + _PAGE]) for at in range(0, len(matches), _PAGE))
    return chain.from_iterable(
        (dict(zip(page, row, strict=True)) for row in zip(*page.values(), strict=True))
        for page in pages
    )

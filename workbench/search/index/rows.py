"""Turning sentences, with their analyses and decisions, into rows of the index."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from operator import itemgetter

import numpy as np

from workbench.analysis.parts_of_speech import with_own_tags
from workbench.formats.sense_tags import BULK, HUMAN
from workbench.lexicon.names import spelling
from workbench.model.analysis import Analysis, Dependency, Target
from workbench.model.decisions import (
    Decision,
    FeatsDecision,
    LemmaDecision,
    XposDecision,
    head_decisions,
    of_kind,
)
from workbench.model.tagging import with_senses
from workbench.search.index.tables import CERTAIN, SCHEMA, Column, RaggedTable, Tables, offsets
from workbench.search.index.vocabulary import StringStore
from workbench.storage.documents import StoredToken

WORD, MULTIWORD, NAME = "word", "multiword", "name"
"""What a token is, or is part of, as far as senses go."""

_TARGET_COLUMNS = "first", "unit", "entry", "sense", "source", "offer", "offset"


def with_decided_words(
    analysis: Analysis | None, decisions: Sequence[Decision], length: int
) -> Analysis:
    """What is known of a sentence that awaits analysis: the decisions, over an older analysis."""
    blank = ("",) * length
    analysis = analysis or Analysis(blank, blank, targets=())

    def laid_over(values: Sequence[str] | None, own: Mapping[int, str]) -> tuple[str, ...]:
        return tuple(own.get(token, value) for token, value in enumerate(values or blank, 1))

    tree = list(analysis.tree or [Dependency(0, "", "guess")] * length)
    for arc in head_decisions(decisions):
        relation = arc.relation or tree[arc.token - 1].relation or "dep"
        tree[arc.token - 1] = Dependency(arc.head, relation, "human")
    return replace(
        analysis,
        lemmas=laid_over(
            analysis.lemmas, {d.token: d.lemma for d in of_kind(decisions, LemmaDecision)}
        ),
        tags=with_own_tags(analysis.tags, decisions),
        xpos=laid_over(analysis.xpos, {d.token: d.xpos for d in of_kind(decisions, XposDecision)}),
        feats=laid_over(
            analysis.feats, {d.token: d.feats for d in of_kind(decisions, FeatsDecision)}
        ),
        tree=tuple(tree),
    )


def sense_label(target: Target) -> str:
    """A person's senses or verdict, else the likeliest sense, as exports write them."""
    if target.decision:
        return ";".join(target.decided_keys) or target.decision.verdict
    return best[0] if (best := target.likeliest) else ""


def sense_string(target: Target) -> str:
    """For the `sense` column: its label, the word, and the senses beneath if it is a group's.

    The word is there because tables may share ids among words.
    """
    label = sense_label(target)
    fine = sense_label(target.fine) if target.fine_senses or target.decided_groups else label
    return f"{label}\t{target.lemma}\t{target.pos}\t{fine}" if label else ""


def probability_rows(target: Target) -> list[int]:
    return [*(round(p * CERTAIN) for _, p in target.senses), round(target.no_fit * CERTAIN)]


def _padded(column: Column, rows: int) -> Column:
    """Zeros that are never written take no memory, and most columns of a raw corpus are those."""
    if len(column) == rows:
        return column
    whole = np.zeros(rows, column.dtype)
    whole[: len(column)] = column
    return whole


class RowBuilder:
    """Collects the rows of one sentence after another."""

    def __init__(
        self, vocabularies: Mapping[str, StringStore], offer: Callable[[Target], Target]
    ) -> None:
        """`offer` gives a target the senses that the project offers, with nothing learnt."""
        self._codes, self._offer = vocabularies, offer
        self._columns = {
            name: {key: array(kind) for key, kind in columns.items()}
            for name, columns in SCHEMA.items()
        }
        self._lengths = {name: array("q") for name in SCHEMA}

    def add(
        self,
        header: Mapping[str, int],
        tokens: Sequence[StoredToken],
        analysis: Analysis | None,
        decisions: Sequence[Decision],
    ) -> None:
        """`header` has the sentence's own columns."""
        for key, value in header.items():
            self._columns["sentence"][key].append(value)
        if analysis:
            self._pad()
        self._encode("word", [token[0] for token in tokens])
        columns = self._columns["token"]
        columns["space"].extend([a[2] < b[1] for a, b in pairwise(tokens)])
        columns["space"].extend([True] * bool(tokens))
        counts = {"sentence": 1, "token": len(tokens)}
        if analysis:
            counts |= self._add_analysis(analysis, decisions)
        for name, lengths in self._lengths.items():
            lengths.append(counts.get(name, 0))

    def add_unanalysed(
        self, headers: Mapping[str, Sequence[int]], sentences: Sequence[Sequence[StoredToken]]
    ) -> None:
        """What `add` gives for many sentences with no analysis, in a third of the time."""
        for key, values in headers.items():
            self._columns["sentence"][key].extend(values)
        tokens, sizes = list(chain.from_iterable(sentences)), list(map(len, sentences))
        self._encode("word", map(itemgetter(0), tokens))
        starts, ends = (np.fromiter(map(itemgetter(n), tokens), int, len(tokens)) for n in (1, 2))
        spaces = ends < np.roll(starts, -1)
        spaces[np.cumsum(sizes) - 1] = True
        self._columns["token"]["space"].frombytes(spaces.tobytes())
        counts = {"sentence": [1] * len(sizes), "token": sizes}
        for name, lengths in self._lengths.items():
            lengths.extend(counts.get(name, [0] * len(sizes)))

    def _pad(self) -> None:
        """Give code 0 to what the tokens so far lack. A run of unanalysed sentences takes one."""
        columns = self._columns["token"]
        rows = len(columns["word"])
        for column in columns.values():
            column.frombytes(bytes((rows - len(column)) * column.itemsize))

    def _encode(self, name: str, strings: Iterable[str]) -> None:
        self._columns["token"][name].extend(map(self._codes[name].__getitem__, strings))

    def _add_analysis(self, analysis: Analysis, decisions: Sequence[Decision]) -> dict[str, int]:
        self._encode("lemma", analysis.lemmas)
        self._encode("upos", analysis.tags)
        self._encode("xpos", analysis.xpos or ())
        self._encode("feats", analysis.feats or ())
        self._encode("deprel", [arc.relation for arc in analysis.tree or ()])
        self._columns["token"]["head"].extend([arc.head for arc in analysis.tree or ()])
        targets = with_senses(analysis, decisions).targets or ()
        links = analysis.parse.linkages[analysis.linkage].links if analysis.parse else ()
        contexts = [(t.tokens[0], r.token, r.name) for t in targets for r in t.context]
        return {
            "probability": self._add_targets(analysis, targets),
            "link": self._add_edges("link", [(k.left, k.right, k.label) for k in links]),
            "context": self._add_edges("context", contexts),
        }

    def _add_edges(self, name: str, edges: Sequence[tuple[int, int, str]]) -> int:
        columns, codes = self._columns[name], self._codes[name]
        columns["source"].extend([edge[0] for edge in edges])
        columns["target"].extend([edge[1] for edge in edges])
        columns["label"].extend([codes[edge[2]] for edge in edges])
        return len(edges)

    def _add_targets(self, analysis: Analysis, targets: Sequence[Target]) -> int:
        codes, probabilities = self._codes, list[int]()
        rows = [(0,) * len(_TARGET_COLUMNS)] * len(analysis.tags)
        for at, tag in enumerate(analysis.tags):
            if tag == "PROPN":  # A name, unless a target takes it below.
                entry = f"{spelling(analysis.lemmas[at])}\t{tag}"
                name, source = (
                    codes["sense"][f"{NAME}\t{entry}\t"],
                    codes["source"][analysis.tagger],
                )
                rows[at] = 0, codes["unit"][NAME], codes["entry"][entry], name, source, 0, 0
        for target in map(self._offer, targets):
            decision, sense = target.decision, sense_string(target)
            unit = MULTIWORD if len(target.tokens) > 1 else WORD
            whose = (BULK if decision.bulk else HUMAN) if decision else analysis.tagger
            row = (
                target.tokens[0],
                codes["unit"][NAME if decision and decision.verdict == "name" else unit],
                codes["entry"][f"{target.lemma}\t{target.pos}"],
                codes["sense"][sense],
                codes["source"][whose if sense else ""],
                codes["offer"]["\t".join([key for key, _ in target.senses])],
                len(probabilities),
            )
            probabilities += probability_rows(target) if target.senses else ()
            for token in target.tokens:
                rows[token - 1] = row
        for key, values in zip(_TARGET_COLUMNS, zip(*rows, strict=True), strict=False):
            self._columns["token"][key].extend(values)
        for column in self._columns["probability"].values():
            column.extend(probabilities)
        return len(probabilities)

    def tables(self) -> Tables:
        tables = {}
        for name, columns in self._columns.items():
            starts = offsets(np.asarray(self._lengths[name]))
            padded = {key: _padded(np.asarray(c), starts[-1]) for key, c in columns.items()}
            tables[name] = RaggedTable(starts, padded)
        return tables

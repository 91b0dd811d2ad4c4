"""Finding the partners of some words, by the relations of `sketch-grammar.toml`."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from workbench.data.folders import resource
from workbench.search.index.corpus import NOWHERE, Corpus, recode
from workbench.search.index.tables import Numbers


@dataclass(frozen=True, slots=True)
class SketchRule:
    """One row of the sketch grammar, which explains the fields."""

    name: str
    word: str
    partner: str
    dependent: str = ""
    head: str = ""


@cache
def sketch_grammar() -> list[SketchRule]:
    table = tomllib.loads(resource("dependencies/sketch-grammar.toml").read_text("utf-8"))
    return [SketchRule(**row) for row in table["relation"]]


def unit_heads(corpus: Corpus, positions: Numbers) -> Numbers:
    """The words themselves, or of a multiword the token on which the word depends in the end."""
    firsts = corpus.target_starts(positions)
    while True:
        heads = corpus.heads(positions)
        inside = (firsts != NOWHERE) & (heads != NOWHERE) & (corpus.target_starts(heads) == firsts)
        if not inside.any():
            return positions
        positions = np.where(inside, heads, positions)


def _phrases(corpus: Corpus, prepositions: Numbers) -> tuple[Numbers, list[str]]:
    """Codes and their strings, in which *out of* is one preposition."""
    after = np.minimum(prepositions + 1, len(corpus) - 1)
    longer = corpus.having("deprel", after, "case", "fixed") & (after > prepositions)
    pairs = zip(corpus.values("lc", prepositions), corpus.values("lc", after), longer, strict=True)
    phrases = [f"{first} {second}" if both else first for first, second, both in pairs]
    return recode(np.arange(len(phrases)), phrases)


def related(corpus: Corpus, words: Numbers, word: str) -> Iterator[tuple[str, Numbers, Numbers]]:
    """Each relation's name, with the positions of the words in it and of their partners."""
    edges = corpus.edges("deprel", np.unique(corpus.sentence_of(words)))
    heads, dependents = (ends[edges.sources != NOWHERE] for ends in (edges.sources, edges.targets))
    marks = corpus.having("deprel", dependents, "case")
    marked, firsts = np.unique(heads[marks], return_index=True)
    prepositions = dependents[marks][firsts]
    units = corpus.target_starts(heads)
    apart = (units == NOWHERE) | (units != corpus.target_starts(dependents))
    down, up = (np.flatnonzero(apart & np.isin(ends, words)) for ends in (heads, dependents))
    for rule in sketch_grammar():
        rows = down if rule.dependent else up
        own, other = (heads, dependents) if rule.dependent else (dependents, heads)
        relations = (rule.dependent or rule.head).split()
        rows = rows[corpus.having("deprel", dependents[rows], *relations)]
        rows = rows[corpus.having("upos", own[rows], *rule.word.split())]
        rows = rows[corpus.having("upos", other[rows], *rule.partner.split())]
        if "{preposition}" not in rule.name:
            yield rule.name.format(word=word), own[rows], other[rows]
            continue
        rows = rows[np.isin(dependents[rows], marked)]
        codes, names = _phrases(corpus, prepositions[np.searchsorted(marked, dependents[rows])])
        for code in np.argsort(-np.bincount(codes), kind="stable"):
            some = rows[codes == code]
            yield rule.name.format(word=word, preposition=names[code]), own[some], other[some]

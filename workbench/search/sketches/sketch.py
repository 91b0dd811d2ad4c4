"""A word sketch (Kilgarriff and others 2004), of all a word's uses or of one sense's."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.search.counting.parts import Part
from workbench.search.index.corpus import NOWHERE, Corpus
from workbench.search.index.rows import MULTIWORD, NAME
from workbench.search.index.tables import WITHOUT_LINKS, Mask, Numbers
from workbench.search.matches import Matches
from workbench.search.profiles import Profile
from workbench.search.sketches.relations import related, unit_heads

PARTNERS = 10
_AROUND, _APART = 3, 7
"""Tokens of an example: on either side, and at most between the two words."""
_FEW_USES = 30
"""With more, a relation that occurs once, or in under 1% of them, is noise and gets no column."""


@dataclass(frozen=True, slots=True, eq=False)
class Collocate:
    """A partner of the word in one relation, or a name or multiword that the word is in."""

    text: str
    lines: Matches
    log_dice: float | None
    example: str
    source: str
    """The example's document."""


@dataclass(frozen=True, slots=True, eq=False)
class SketchColumn:
    """A column of a sketch."""

    name: str
    lines: Matches
    """With all its partners."""
    partners: Sequence[Collocate]
    """The most typical of them."""


@dataclass(frozen=True, slots=True, eq=False)
class Sketch:
    """A word's collocates by grammatical relation."""

    profile: Profile
    pos: str
    sense: str
    subcorpus: str
    lines: Matches
    """The uses that are sketched."""
    relations: Sequence[SketchColumn]
    unanalysed: int
    """The sentences of the subcorpus that it could not read yet."""


def log_dice(together: Numbers, one: int, other: Numbers) -> np.ndarray:
    """Rychlý's (2008) score: 14 where two words are never apart, and 1 less for each halving.

    >>> log_dice(np.array([4, 2]), 4, np.array([4, 4])).tolist()
    [14.0, 13.0]
    """
    return np.asarray(14 + np.log2(2 * together / (one + other)))


def _pairs(corpus: Corpus, words: Numbers, partners: Numbers) -> Matches:
    return Matches(corpus, np.minimum(words, partners), np.maximum(words, partners) + 1, words)


def _collocate(text: str, lines: Matches, score: float | None) -> Collocate:
    """Its example has the two words close together, in a short sentence."""
    corpus, sentences = lines.corpus, lines.sentences
    row = int(np.argmin(lines.stops - lines.starts + corpus.lengths[sentences] / 20))
    first, last = corpus.starts[sentences[row] : sentences[row] + 2].tolist()
    start, stop = int(lines.starts[row]), int(lines.stops[row])
    left, right = max(start - _AROUND, first), min(stop + _AROUND, last)
    example = corpus.text(left, right)
    if stop - start > _APART + 2:
        example = f"{corpus.text(left, start + 2)} … {corpus.text(stop - 3, right)}"
    source = corpus.documents[corpus.sentence_documents[sentences[row]]].name
    return Collocate(text, lines, score, example.lstrip(",;: ").rstrip(",;: "), source)


def _written(corpus: Corpus, position: int) -> str:
    """The multiword or the run of names that a token is in. Only names keep their capitals."""
    at = np.array([position])
    sentence = corpus.sentence_of(at)[0]
    tokens = np.arange(corpus.starts[sentence], corpus.starts[sentence + 1])
    if corpus.having("unit", at, MULTIWORD)[0]:
        own = tokens[corpus.target_starts(tokens) == corpus.target_starts(at)[0]]
        if not corpus.having("upos", own, "PROPN").any():
            return corpus.values("entry", at)[0].replace("_", " ")
        return corpus.text(own[0], own[-1] + 1)
    capitals = np.array([word[:1].isupper() for word in corpus.values("word", tokens)])
    modifiers = capitals & corpus.having("deprel", tokens, "amod", "compound", "flat")
    named = corpus.having("unit", tokens, NAME) | modifiers  # As in `a National Union`.
    others = [tokens[0] - 1, *tokens[~named], tokens[-1] + 1]
    after = int(np.searchsorted(others, position))
    return corpus.text(others[after - 1] + 1, others[after])


class _Partners:
    """What a token counts as: its multiword, or else its lemma. With how often each occurs."""

    def __init__(self, corpus: Corpus, within: Mask | None) -> None:
        self._corpus, self._lemmas = corpus, len(corpus.attributes.vocabularies["lemma"])
        entries = len(corpus.attributes.vocabularies["entry"])
        self.frequencies = np.zeros(self._lemmas + entries, int)
        self._within = within

    def count(self) -> Iterator[None]:
        corpus = self._corpus
        for block in corpus.blocks(1 << 18):
            at = np.arange(corpus.starts[block.start], corpus.starts[block.stop])
            if self._within is not None:
                at = at[np.repeat(self._within[block], corpus.lengths[block])]
            inside = np.flatnonzero(corpus.having("unit", at, MULTIWORD))
            at = np.delete(at, inside[corpus.target_starts(at[inside]) != at[inside]])
            self.frequencies += np.bincount(self.codes(at), minlength=len(self.frequencies))
            yield

    def codes(self, positions: Numbers) -> Numbers:
        tokens = self._corpus.tokens
        lemmas, entries = (tokens[name].take(positions).astype(int) for name in ("lemma", "entry"))
        joined = self._corpus.having("unit", positions, MULTIWORD)
        return np.where(joined, self._lemmas + entries, lemmas)

    def relation(self, name: str, words: Numbers, partners: Numbers, most: int) -> SketchColumn:
        corpus, order = self._corpus, np.lexsort((partners, words))
        lines, partners = _pairs(corpus, words, partners)[order], partners[order]
        codes = self.codes(partners)
        distinct, firsts, counts = np.unique(codes, return_index=True, return_counts=True)
        scores = log_dice(counts, len(codes), np.maximum(self.frequencies[distinct], counts))
        found = []
        # Met once, a rare word would outrank the partners that recur.
        for at in np.lexsort((firsts, -scores, counts == 1))[:most]:
            position = partners[firsts[at] : firsts[at] + 1]
            participle = corpus.having("upos", position, "VERB") & corpus.having(
                "deprel", position, "amod"
            )
            text = corpus.values("lc" if participle[0] else "lemma", position)[0]
            text = _written(corpus, position[0]) if distinct[at] >= self._lemmas else text
            found.append(_collocate(text, lines[codes == distinct[at]], float(scores[at])))
        return SketchColumn(name, lines, found)


def _units(name: str, lines: Matches, most: int) -> Generator[None, None, SketchColumn]:
    rows: dict[str, list[int]] = defaultdict(list)
    for row, position in enumerate(lines.targets.tolist()):
        rows[_written(lines.corpus, position)].append(row)
        yield
    commonest = sorted(rows, key=lambda text: -len(rows[text]))[:most]
    return SketchColumn(
        name, lines, [_collocate(t, lines[np.array(rows[t])], None) for t in commonest]
    )


def word_sketch(
    profile: Profile, sense: str = "", part: Part | None = None, most: int = PARTNERS
) -> Generator[None, None, Sketch]:
    """Of the commonest part of speech among the uses, which are those within `part`.

    A word that is only ever a name is sketched as one. It pauses for a window's sake.
    """
    uses, corpus, word = profile.uses, profile.uses.corpus, profile.lemma
    chosen = profile.own if profile.own.any() else profile.in_names
    if sense:
        chosen = chosen & corpus.having("sense", uses.targets, sense)
    lines = uses[chosen]
    entered = corpus.target_starts(lines.targets) != NOWHERE
    by_entry, by_token = (corpus.values(name, lines.targets) for name in ("entry_pos", "upos"))
    tags = np.where(entered, by_entry, by_token) if len(lines) else np.zeros(0, str)
    pos = max(counted := Counter(tags.tolist()), key=counted.__getitem__, default="")
    lines = lines[tags == pos]

    partners = _Partners(corpus, part.sentences if part else None)
    yield from partners.count()
    pairs: dict[str, list[Numbers]] = defaultdict(list)
    for name, *ends in related(corpus, unit_heads(corpus, lines.targets), word):
        pairs[name] += [np.array(ends)] * bool(len(ends[0]))
        yield
    relations, least = [], max(len(lines) / 100, 1 + (len(lines) > _FEW_USES))
    for name, some in pairs.items():
        if some and (both := np.concatenate(some, 1)).shape[1] >= least:
            relations.append(partners.relation(name, both[0], both[1], most))
            yield
    relations.sort(key=lambda relation: -len(relation.lines))
    for unit, rows in (("names", profile.in_names), ("multiwords", profile.in_multiwords)):
        if rows.any() and not sense:
            relations.append((yield from _units(f"{word} in {unit}", uses[rows], most)))
    levels = corpus.levels[part.sentences] if part else corpus.levels
    unanalysed = int((levels < WITHOUT_LINKS).sum())
    return Sketch(profile, pos, sense, part.name if part else "", lines, relations, unanalysed)

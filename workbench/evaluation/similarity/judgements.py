"""Scoring a list of word pairs, and how well the scores agree with a person's."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from workbench.formats.tables.word_lists import RatedPair
from workbench.lexicon.similarity.measure import Measure, WordPair
from workbench.lexicon.similarity.words import senses_named
from workbench.lexicon.wordnet import WordNet
from workbench.model.progress import Progress, silent

_BATCH = 1000


class Correlation(NamedTuple):
    """Pearson's and Spearman's correlation with human judgements, and the number of pairs."""

    pearson: float
    spearman: float
    pairs: int


def senses_of(wordnet: WordNet, pairs: Sequence[RatedPair]) -> list[WordPair]:
    senses = cache(partial(senses_named, wordnet))
    return [(senses(pair.first, pair.pos), senses(pair.second, pair.pos)) for pair in pairs]


def score_pairs(
    measure: Measure, pairs: Sequence[RatedPair], progress: Progress = silent
) -> tuple[np.ndarray, list[str]]:
    """Each pair's score, and the words that WordNet lacks. Their pairs score 0."""
    words, scores = senses_of(measure.wordnet, pairs), np.zeros(len(pairs))
    known = [at for at, pair in enumerate(words) if all(pair)]
    for start in range(0, len(known), _BATCH):
        progress("Scoring pairs", start, len(known))
        batch = known[start : start + _BATCH]
        scores[batch] = [match.score for match in measure.word_pairs([words[at] for at in batch])]
    unknown = (
        written
        for pair, both in zip(pairs, words, strict=True)
        for written, senses in zip(pair[:2], both, strict=True)
        if not senses
    )
    return scores, list(dict.fromkeys(unknown))


def _ranks(values: np.ndarray) -> np.ndarray:
    """Equal values share their middle rank. (`scipy.stats` takes a second to import.)"""
    digits, powers = np.frexp(values)
    rounded = np.ldexp(digits.round(12), powers)  # So that a rounding error breaks no tie.
    _, places, counts = np.unique(rounded, return_inverse=True, return_counts=True)
    return (counts.cumsum() - counts / 2)[places]


def correlation(measure: str, scores: np.ndarray, pairs: Sequence[RatedPair]) -> Correlation | None:
    """Over the pairs that have a person's score. There is none unless both sides vary.

    `jcn` is infinite for synonyms, so as in the literature its distance is correlated.
    """
    judged = [at for at, pair in enumerate(pairs) if pair.score is not None]
    ours, theirs = scores[judged], np.array([pairs[at].score for at in judged])
    if measure == "jcn" and (found := ours[ours > 1e-9]).size:
        ours = -1 / np.maximum(ours, found.min())
    # An unseen synset's content is as good as infinite, and its square would overflow.
    ours = ours / (np.abs(ours).max(initial=0) or 1)
    if len(judged) < 3 or not (np.ptp(ours) and np.ptp(theirs)):
        return None
    both = (ours, theirs), (_ranks(ours), _ranks(theirs))
    pearson, spearman = (float(np.corrcoef(*sides)[0, 1]) for sides in both)
    return Correlation(pearson, spearman, len(judged))

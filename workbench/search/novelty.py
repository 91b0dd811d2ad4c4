"""Novel sense detection: the words that an inventory lacks or does not fit, in clusters of uses."""

import re
from collections import Counter
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field

import numpy as np

from workbench.analysis.english import word_lists
from workbench.analysis.learning import NO_FIT, unit_vectors
from workbench.editing.suggestions.states import StateBuilder
from workbench.search.index.corpus import Corpus
from workbench.search.index.tables import Mask, Numbers
from workbench.search.uses import Use, no_fit_at, target_positions, uses_at

LEAST_USES = 2
UNFIT = 0.2
"""From this `no_fit` on a use is listed. It is ten times the usual."""
_SUSPECT = 0.1
"""A word's mean `no_fit`. Below it, a frequent word has some such uses by chance."""
_WORD = re.compile(r"[^\W\d_]([-'’.]?\w)+")
"""Not an address, a handle, a hashtag, a number, a letter or an emoticon."""
_APART = 0.35
"""The mean cosine distance between two clusters' uses, below which they are one."""
_MOST_CLUSTERS = 8
_MOST_LEAVES = 1000
"""Of more uses, so many make the clusters, and the rest join the nearest."""
_STEP = 100
_PARTNERS = 5


@dataclass(frozen=True, slots=True)
class NewWord:
    """A word with uses that no sense on offer fits."""

    lemma: str
    pos: str
    lacking: bool
    """Whether it has no senses at all."""
    unfit: int
    """Its uses that a person marked as having no fitting sense, or that may have none."""
    total: int
    """All its uses."""
    positions: Numbers = field(compare=False, repr=False)
    """Of the unfit uses."""
    others: Numbers = field(compare=False, repr=False)
    """Of its other uses that nobody has decided."""


@dataclass(frozen=True, slots=True)
class UseCluster:
    """Uses of a word that the encoder finds alike: perhaps one sense."""

    uses: tuple[Use, ...]
    """The most typical first."""
    partners: tuple[str, ...]
    """The content words that most of its sentences have."""

    @property
    def no_fit(self) -> float:
        return sum(use.no_fit for use in self.uses) / len(self.uses)


def _is_content_word(lemma: str) -> bool:
    return bool(_WORD.fullmatch(lemma)) and lemma not in word_lists("novelty")["words"]["never_new"]


def new_words(
    corpus: Corpus, least: int = LEAST_USES, within: Mask | None = None
) -> Generator[None, None, list[NewWord]]:
    """Those with at least so many unfit uses. Many such uses, and a large share, come first."""
    positions = target_positions(corpus)
    positions = positions if within is None else positions[within[corpus.sentence_of(positions)]]
    decided = corpus.is_decided(positions)
    no_fit = (decided & corpus.having("sense", positions, NO_FIT)).astype(float)
    for start in range(0, len(positions), block := 50_000):
        some = slice(start, start + block)
        no_fit[some] += ~decided[some] * no_fit_at(corpus, positions[some])
        yield
    entries, unfit = corpus.tokens["entry"][positions], no_fit >= UNFIT
    order = np.argsort(entries, kind="stable")
    ends = np.cumsum(np.bincount(entries))
    strings, found = corpus.attributes.vocabularies["entry"].strings, []
    for code in np.flatnonzero(np.bincount(entries[unfit]) >= max(least, 1)).tolist():
        lemma, pos = strings[code].split("\t")
        its = order[ends[code - 1] if code else 0 : ends[code]]
        suspect = no_fit[its].mean() >= _SUSPECT or (no_fit[its] >= 0.5).sum() >= least
        if suspect and _is_content_word(lemma):
            uses, others = positions[its[unfit[its]]], positions[its[~unfit[its] & ~decided[its]]]
            lacking = not corpus.tokens["offer"][uses].any()
            word = NewWord(lemma, pos, lacking, len(uses), len(its), uses, others)
            found.append((-no_fit[its].sum() * no_fit[its].mean() ** 0.5, lemma, pos, word))
        yield
    return [word for *_, word in sorted(found)]


def cluster_numbers(vectors: np.ndarray, count: int | None = None) -> Numbers:
    """Agglomerative clustering of unit vectors. With no `count`, as many as stand apart."""
    if len(vectors) < 2 or not vectors.any():
        return np.zeros(len(vectors), np.int64)
    from scipy.cluster import hierarchy

    leaves = np.unique(np.linspace(0, len(vectors) - 1, _MOST_LEAVES).astype(int))
    sample = vectors[leaves]
    if count is None:
        # Between unit vectors, the squared distance is twice the cosine distance.
        heights = hierarchy.linkage(sample, "average", "sqeuclidean")[:, 2] / 2
        count = min(1 + int((heights > _APART).sum()), _MOST_CLUSTERS, (len(sample) + 2) // 3)
    labels = hierarchy.fcluster(hierarchy.linkage(sample, "ward"), count, "maxclust") - 1
    centres = np.stack([sample[labels == n].mean(axis=0) for n in range(labels.max() + 1)])
    numbers = (vectors @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
    numbers[leaves] = labels
    return numbers


def _partners(corpus: Corpus, uses: Sequence[Use]) -> tuple[str, ...]:
    """By the share of the cluster's sentences that have them, times their rarity elsewhere."""
    own = np.array([use.position for use in uses[:_MOST_LEAVES]], np.int64)
    near = corpus.tokens.rows_of(np.unique(corpus.sentence_of(own)))
    near = near[corpus.target_starts(near) == near]
    lemmas = corpus.values("entry", near)
    counts = Counter(lemma for lemma, _ in set(zip(lemmas, corpus.sentence_of(near), strict=True)))
    del counts[corpus.values("entry", own[:1])[0]]
    frequency = np.bincount(corpus.tokens["entry"])[corpus.tokens["entry"][near]]
    rarity = dict(zip(lemmas, np.log(len(corpus) / frequency), strict=True))
    shared = sorted(w for w, count in counts.items() if count > 1 and _is_content_word(w))
    shared.sort(key=lambda lemma: -counts[lemma] * rarity[lemma] ** 2)
    return tuple(lemma.replace("_", " ") for lemma in shared[:_PARTNERS])


def clusters_of(
    states: StateBuilder, corpus: Corpus, positions: Numbers, count: int | None = None
) -> Generator[None, None, list[UseCluster]]:
    """Some uses of one word, by their contextual embeddings. The worst fitted cluster is first."""
    uses: list[Use] = []
    packed: list[bytes] = []
    for start in range(0, len(positions), _STEP):
        uses += uses_at(corpus, positions[start : start + _STEP])
        for use in uses[start:]:
            target = states.analyses.target(use.sentence, use.tokens[0])
            packed.append(target.vector if target else b"")
            yield
    vectors = unit_vectors(packed)
    # In a thread, as importing SciPy takes longer than a window may wait.
    with ThreadPoolExecutor(1, "clusters") as thread:
        working = thread.submit(cluster_numbers, vectors, count)
        while not wait([working], 0.004).done:
            yield
    numbers, clusters = working.result(), []
    for number in np.unique(numbers):
        members = np.flatnonzero(numbers == number)
        typical = np.argsort(-vectors[members] @ vectors[members].mean(axis=0), kind="stable")
        its = tuple(uses[at] for at in members[typical])
        clusters.append(UseCluster(its, _partners(corpus, its)))
        yield
    return sorted(clusters, key=lambda cluster: -(cluster.no_fit**2) * len(cluster.uses))

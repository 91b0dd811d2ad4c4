"""A corpus's frequent word combinations that WordNet lacks, by NLTK's association measures."""

from contextlib import closing
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from workbench.analysis.jobs import Settings
from workbench.editing.snapshot import snapshot
from workbench.lexicon.names import spelling
from workbench.model.progress import Progress, silent
from workbench.model.tags import WORDNET_POS
from workbench.search.index.tables import WITHOUT_LINKS
from workbench.search.index.values import escape
from workbench.search.plain import Query
from workbench.search.searcher import Searcher
from workbench.search.subcorpora import scope_of

MEASURES = {
    "likelihood_ratio": "log-likelihood ratio",
    "pmi": "pointwise mutual information",
    "student_t": "t-score",
    "chi_sq": "chi-square",
    "raw_freq": "frequency",
}
_FIRST = tuple(WORDNET_POS)
"""Names are left out: they would fill the list, and WordNet is not meant to have them."""
_LAST = (*_FIRST, "ADP")


@dataclass(frozen=True, slots=True)
class Combination:
    """An n-gram of lemmas, with its frequency and association score."""

    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    count: int
    score: float
    """Comparable among combinations of one length."""

    @property
    def query(self) -> Query:
        """The search that finds just the uses that were counted."""
        words = zip(self.lemmas, self.tags, strict=True)
        tokens = (f'[lemma="{escape(lemma)}"%c & upos="{tag}"]' for lemma, tag in words)
        return Query("query", " ".join(tokens))


def combinations(
    path: Path,
    settings: Settings,
    measure: str = "likelihood_ratio",
    length: int = 2,
    least: int = 3,
    most: int = 500,
    subcorpus: str = "",
    progress: Progress = silent,
) -> list[Combination]:
    """The best of 2 or 3 words that a project's analysed sentences have at least `least` times.

    NLTK is slow to import, so a window runs this in another process.
    """
    from nltk import collocations

    progress("Counting", 0, 0)
    with snapshot(path) as project, closing(Searcher(project, settings)) as searcher:
        corpus = searcher.index.current()
        project.subcorpus = subcorpus
        inside = scope_of(project).mask(corpus)
    wanted = (corpus.levels >= WITHOUT_LINKS) & (True if inside is None else inside)
    every = np.arange(len(corpus))
    lemmas, tags = map(spelling, corpus.values("lemma", every)), corpus.values("upos", every)
    words = list(zip(lemmas, tags, strict=True))
    spans = zip(corpus.starts.tolist(), corpus.starts[1:].tolist(), strict=False)
    sentences = [words[a:b] for a, b in compress(spans, wanted)]
    kind = "Bigram" if length == 2 else "Trigram"
    finder = getattr(collocations, f"{kind}CollocationFinder").from_documents(sentences)
    finder.apply_freq_filter(least)
    lexicon = corpus.attributes.inventory.lexicon

    def dull(*gram: tuple[str, str]) -> bool:
        lemmas, tags = zip(*gram, strict=True)
        if tags[0] not in _FIRST or tags[-1] not in _LAST or "PUNCT" in tags:
            return True
        if tags[-1] == "ADP" and tags[0] != "VERB":
            return True
        return any(
            lexicon.look_up(word) or any(lexicon.has(word, pos) for pos in WORDNET_POS)
            for word in (joint.join(lemmas) for joint in "_-")
        )

    finder.apply_ngram_filter(dull)
    scored = finder.score_ngrams(getattr(getattr(collocations, f"{kind}AssocMeasures"), measure))
    return [
        Combination(
            tuple(w for w, _ in gram), tuple(t for _, t in gram), finder.ngram_fd[gram], score
        )
        for gram, score in scored[:most]
    ]

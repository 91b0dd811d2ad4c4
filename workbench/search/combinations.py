"""A corpus's frequent word combinations that WordNet lacks, by NLTK's association measures."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from workbench.analysis.jobs import Settings
from workbench.editing.snapshot import snapshot
from workbench.editing.suggestions.analyses import ProjectAnalyses
from workbench.lexicon.inventory import load_inventory
from workbench.model.progress import Progress, silent
from workbench.model.tags import WORDNET_POS

MEASURES = {
    "likelihood_ratio": "Log-likelihood ratio",
    "pmi": "Pointwise mutual information",
    "student_t": "t-score",
    "chi_sq": "Chi-square",
    "raw_freq": "Frequency",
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


def combinations(
    path: Path,
    settings: Settings,
    measure: str = "likelihood_ratio",
    length: int = 2,
    least: int = 3,
    most: int = 500,
    progress: Progress = silent,
) -> list[Combination]:
    """The best of 2 or 3 words that a project's analysed sentences have at least `least` times.

    NLTK is slow to import, so a window runs this in another process.
    """
    from nltk import collocations

    progress("Counting", 0, 0)
    sentences = []
    with snapshot(path) as project, closing((known := ProjectAnalyses(project, settings)).cache):
        spec = project.inventory
        words = {inputs: text for page in known.cache.words() for inputs, text in page}
        for id_ in (id_ for document in project.documents for id_ in document.sentences):
            lines = words.get(known.inputs(id_, project.decisions(id_)), "").split("\n")[:-1]
            sentences.append([tuple(line.split("\t")[1:]) for line in lines])
    kind = "Bigram" if length == 2 else "Trigram"
    finder = getattr(collocations, f"{kind}CollocationFinder").from_documents(sentences)
    finder.apply_freq_filter(least)
    lexicon = load_inventory(spec).lexicon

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

"""The sources of training text, and the text kept apart for choosing settings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.experiments.encoder.lessons import (
    SemcorLessons,
    Text,
    example_lessons,
    gloss_lesson,
    treebank_texts,
)
from workbench.experiments.encoder.synsets import Synsets
from workbench.experiments.semcor import HELD_OUT, read_semcor
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError

_RARE_RELATION = 10


@dataclass(frozen=True, slots=True)
class Corpora:
    sources: dict[str, list[Text]]
    """By the names in a recipe's `pieces`."""
    held_out: list[Text]
    counts: Counter[int]
    """Of each sense's tags in the training documents, by ordinal."""
    relations: tuple[str, ...]


def sort_paths(paths: Sequence[Path]) -> tuple[Path, list[Path]]:
    """SemCor's archive and the treebank's files."""
    archives = [path for path in paths if path.suffix == ".zip"]
    treebanks = [path for path in paths if path.name.endswith((".conllu", ".conllu.gz"))]
    if len(archives) != 1 or not treebanks or len(treebanks) + 1 != len(paths):
        raise WorkbenchError(
            "These are not the corpora that the encoder learns from. "
            "Give semcor.zip and a treebank's training files (.conllu or .conllu.gz)."
        )
    return archives[0], treebanks


def read_corpora(
    semcor: Path, treebanks: Sequence[Path], wordnet: WordNet, synsets: Synsets
) -> Corpora:
    documents = list(read_semcor(semcor))
    training = [document for document in documents if document.name not in HELD_OUT]
    lessons = SemcorLessons(wordnet, training)
    sources = {
        "semcor": [lessons.text(document) for document in training if document.complete],
        "semcor_verbs": [lessons.text(document) for document in training if not document.complete],
        "treebank": [text for path in treebanks for text in treebank_texts(path)],
        "examples": [],
        "glosses": [],
    }
    for synset in map(wordnet.synset, synsets.numbers):
        examples = [[lesson] for lesson in example_lessons(synset, wordnet)]
        sources["examples"] += examples
        if not examples:
            sources["glosses"].append([gloss_lesson(synset, wordnet)])
    seen = Counter(r for text in sources["treebank"] for lesson in text for r in lesson.relations)
    relations = {"dep"} | {name for name, count in seen.items() if count >= _RARE_RELATION}
    held_out = [lessons.text(document) for document in documents if document.name in HELD_OUT]
    return Corpora(sources, held_out, lessons.counts, tuple(sorted(relations)))

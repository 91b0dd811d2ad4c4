"""The sources of training text, and the text kept apart for choosing settings."""

import hashlib
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from workbench.analysis.contexts.persons import given_names
from workbench.analysis.segmentation import segment
from workbench.data.compiled import compiled
from workbench.experiments.encoder.lessons import Lesson, SemcorLessons, Text, treebank_texts
from workbench.experiments.encoder.synsets import Synsets
from workbench.experiments.encoder.table import Table, tabulate
from workbench.experiments.encoder.wordnet_lessons import (
    example_lessons,
    gloss_lesson,
    synonym_lessons,
)
from workbench.experiments.semcor import HELD_OUT, read_semcor
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.model.tags import UPOS

_VERSION = 1
_KINDS = ((".zip",), (".conllu", ".conllu.gz"), (".txt",))
_PERSONS = ("me", "you", "him", "her", "us", "them")


def sort_paths(paths: Sequence[Path]) -> tuple[Path, list[Path], list[Path]]:
    """SemCor's archive, the treebank's files, and the untagged texts."""
    archives, treebanks, texts = (sorted(p for p in paths if p.name.endswith(k)) for k in _KINDS)
    if len(archives) != 1 or not treebanks or 1 + len(treebanks) + len(texts) != len(paths):
        raise WorkbenchError(
            "These are not the corpora that the encoder learns from. Give semcor.zip, "
            "a treebank's training files (.conllu or .conllu.gz), and any untagged text (.txt)."
        )
    return archives[0], treebanks, texts


def read_corpora(
    paths: Sequence[Path], wordnet: WordNet, synsets: Synsets, progress: Progress
) -> tuple[Table, str]:
    """The table, and a digest of the files. Reading them takes minutes, so it is cached."""
    semcor, treebanks, texts = sort_paths(paths)

    def build(folder: Path) -> None:
        progress("Reading the corpora", 0, 0)
        tabulate(*sources(semcor, treebanks, texts, wordnet, synsets), wordnet).save(folder)

    contents = b"".join(path.read_bytes() for path in (semcor, *treebanks, *texts))
    digest = hashlib.sha256(contents).hexdigest()[:16]
    return Table.load(compiled(f"lessons-{digest}-{_VERSION}", build)), digest


def sources(
    semcor: Path,
    treebanks: Sequence[Path],
    texts: Sequence[Path],
    wordnet: WordNet,
    synsets: Synsets,
) -> tuple[dict[str, Iterable[Text]], Counter[int]]:
    """The texts by the names in a recipe's `rows`, and the count of each sense's training tags."""
    documents = list(read_semcor(semcor))
    training = [document for document in documents if document.name not in HELD_OUT]
    lessons = SemcorLessons(wordnet, training)
    trees = [text for path in treebanks for text in treebank_texts(path)]
    untagged = [text for path in texts for text in _untagged(path)]
    rows = [wordnet.synset(number) for number in synsets.numbers]

    def with_joins(forms: Sequence[str]) -> Lesson:
        return Lesson(forms, joins=[(*span, None) for span in lessons.spellings.spans(forms)])

    return {
        "semcor": (lessons.text(d) for d in training if d.complete),
        "semcor_verbs": (lessons.text(d) for d in training if not d.complete),
        "held_out": (lessons.text(d) for d in documents if d.name in HELD_OUT),
        "treebank": [*trees, *([lesson] for lesson in named_recipients(chain(*trees)))],
        "examples": ([lesson] for row in rows for lesson in example_lessons(row, wordnet)),
        "glosses": ([gloss_lesson(row, wordnet)] for row in rows),
        "synonyms": ([lesson] for lesson in synonym_lessons(chain(*untagged), wordnet)),
        "untagged": (list(map(with_joins, text)) for text in untagged),
    }, lessons.counts


def named_recipients(lessons: Iterable[Lesson]) -> Iterator[Lesson]:
    """Copies with a name for a pronoun, since a treebank has few like *sent Bill roses*."""
    chance, names = random.Random(0), sorted(given_names())
    for lesson in lessons:
        for at, relation in enumerate(lesson.relations):
            if relation == "iobj" and lesson.forms[at] in _PERSONS and at + 1 not in lesson.heads:
                forms, upos = list(lesson.forms), list(lesson.upos)
                forms[at], upos[at] = chance.choice(names).title(), UPOS.index("PROPN")
                yield replace(lesson, forms=forms, upos=upos)


def _untagged(path: Path) -> Iterator[list[list[str]]]:
    """The sentences of each passage between empty lines."""
    for passage in re.split(r"\n\s*\n", path.read_text("utf-8", "replace")):
        if sentences := [s.forms for line in passage.splitlines() for s in segment(line)]:
            yield sentences

"""Scoring a file of tags, or a tagger, against a project, a tagged corpus or a key file."""

from collections.abc import Iterator
from pathlib import Path

from workbench.analysis.jobs import Settings, Wants
from workbench.editing.batch import analyse_documents
from workbench.editing.exporting import analysed_sentences
from workbench.editing.inputs import read_input
from workbench.editing.project import Project, is_project
from workbench.experiments.scoring import Answer, Score, answers_in, answers_of, score
from workbench.formats.keys import read_keys
from workbench.formats.raganato import DATA_SUFFIX, KEY_SUFFIX
from workbench.formats.reading import read_bytes
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.text import Document

_SENSES = Wants(senses=True)


def _is_key_file(path: Path) -> bool:
    return not path.is_dir() and path.suffix.lower() not in (".wbp", ".xml", ".conllu")


def _answers(path: Path, suggested: bool, settings: Settings, progress: Progress) -> list[Answer]:
    if _is_key_file(path):
        return [Answer(*line) for line in read_keys(read_bytes(path), path.name).items()]
    if suggested and is_project(path):
        with Project(path) as project:
            return answers_of(analysed_sentences(project, _SENSES, settings, progress=progress))
    return answers_in(read_input(path), suggested)


def _texts(gold: Path) -> Iterator[Document]:
    if _is_key_file(gold):
        data = gold.with_name(gold.name.removesuffix(KEY_SUFFIX) + DATA_SUFFIX)
        if not data.is_file():
            raise WorkbenchError(
                f"{gold.name} has no text to tag, and {data.name} is not beside it. "
                "Give the predictions too."
            )
        gold = data
    return (imported.document for imported in read_input(gold))


def evaluate(
    gold: Path,
    predictions: Path | None = None,
    settings: Settings | None = None,
    progress: Progress = silent,
) -> Score:
    """Score `predictions`, or else what the model makes of the gold standard's text."""
    settings = settings or Settings()
    right = [answer for answer in _answers(gold, False, settings, progress) if answer.keys]
    if not right:
        raise WorkbenchError(f"{gold.name} holds no person's sense tags. Give a tagged corpus.")
    if predictions:
        predicted = _answers(predictions, True, settings, progress)
    else:
        predicted = answers_of(analyse_documents(_texts(gold), _SENSES, settings, None, progress))
    result = score(right, predicted)
    if predictions and predicted and not result.attempted:
        raise WorkbenchError(
            f"{predictions.name} tags none of the words in {gold.name}. "
            "Check that both are of the same text."
        )
    return result

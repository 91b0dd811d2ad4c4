"""The agreement between any two files of tags, or between the annotators of one project."""

import os
from pathlib import Path

from workbench.analysis.jobs import Settings
from workbench.api.evaluation import read_answers
from workbench.api.settings import read_choices
from workbench.editing.annotators.adjudication import ADJUDICATED, compare, compare_projects
from workbench.editing.project import is_project
from workbench.editing.snapshot import snapshot
from workbench.evaluation.agreement import AgreementReport, report
from workbench.evaluation.scoring import Answer, paired
from workbench.lexicon.grouping import load_grouping
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import Grain, InventorySpec


def _within(path: Path, between: tuple[str, str] | None, grain: Grain) -> AgreementReport:
    if not is_project(path):
        raise WorkbenchError(f"{path.name} is no project. Give a second file to compare it with.")
    with snapshot(path) as project:
        names = project.annotators()
        chosen = between or [name for name in names if name != ADJUDICATED]
        if len(chosen) != 2 or not set(chosen).issubset(names):
            raise WorkbenchError(
                f"The annotators of {path.name} are: {', '.join(names) or 'none'}. "
                "Name two of them with --between, or give a second file."
            )
        return compare(project, chosen[0], chosen[1], grain.sense_map)


def _between_files(one: Path, other: Path, grain: Grain) -> AgreementReport:
    ones, others = (read_answers(path, not is_project(path), Settings()) for path in (one, other))
    pairs = paired([answer for answer in ones if answer.keys], others)
    labels = load_grouping(InventorySpec(), grain).labels

    def grouped(answer: Answer) -> frozenset[str]:
        return frozenset(labels(answer.keys, answer.lemma, answer.pos))

    return report([(a.lemma, grouped(a), grouped(b)) for a, b in pairs])


def agree(
    one: str | os.PathLike[str],
    other: str | os.PathLike[str] | None = None,
    *,
    between: tuple[str, str] | None = None,
    sense_map: str | os.PathLike[str] | None = None,
) -> AgreementReport:
    """Compare two projects, tagged corpora or key files, or two annotators of one project."""
    first, (_, grain) = Path(one), read_choices(None, (), sense_map)
    if other is None:
        found = _within(first, between, grain)
    elif between:
        raise WorkbenchError("Annotators are compared within one project. Give only that.")
    elif is_project(first) and is_project(Path(other)):
        found = compare_projects(first, Path(other), grain.sense_map)
    else:
        found = _between_files(first, Path(other), grain)
    if not found.senses.items and not found.links.items:
        raise WorkbenchError("The two have decided nothing in common. Check that it is one text.")
    return found

"""The agreement between any two files of tags, or between the annotators of one project."""

from collections import Counter
from pathlib import Path

from workbench.analysis.jobs import Settings
from workbench.api.evaluation import check_comparable, read_answers
from workbench.api.inputs import read_input
from workbench.api.settings import read_choices
from workbench.api.tree_evaluation import TREEBANKS
from workbench.data.paths import PathName
from workbench.editing.annotators.adjudication import ADJUDICATED, compare, compare_projects
from workbench.editing.annotators.agreement_table import export_agreement
from workbench.editing.project_suffix import is_project
from workbench.editing.snapshot import snapshot
from workbench.evaluation.agreement import AgreementReport, report
from workbench.evaluation.annotations import Annotation
from workbench.evaluation.scoring import Answer, paired
from workbench.evaluation.trees import words_as_read
from workbench.lexicon.grouping import load_grouping
from workbench.model.analysis import Analysis, Dependency
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import Grain, InventorySpec
from workbench.model.progress import Progress, silent


def _within(
    path: Path, between: tuple[str, str] | None, grain: Grain, progress: Progress
) -> AgreementReport:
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
        return compare(project, chosen[0], chosen[1], grain.sense_map, progress=progress).report


def _annotations(path: Path) -> dict[tuple[tuple[str, ...], int], Annotation]:
    """A person's syntax in a file, by each sentence's words and how often they came before."""
    exported = not is_project(path)
    found, seen = {}, Counter[tuple[str, ...]]()
    for imported in read_input(path):
        for index, sentence in enumerate(imported.document.sentences):
            forms, words = tuple(sentence.forms), words_as_read(sentence)
            tree = [Dependency(w.head, w.relation, "human") for w in words if w.head is not None]
            shown = Analysis(forms, tuple(word.upos for word in words), tree=tuple(tree))
            whole = len(tree) == len(words) and exported
            decisions = imported.decisions.get(index, ())
            found[forms, seen[forms]] = Annotation.of(decisions, shown if whole else None)
            seen[forms] += 1
    return found


def _between_files(one: Path, other: Path, grain: Grain) -> AgreementReport:
    ones, others = (read_answers(path, not is_project(path), Settings()) for path in (one, other))
    check_comparable({one: ones, other: others})
    pairs = paired([answer for answer in ones if answer.keys], others)
    labels = load_grouping(InventorySpec(), grain).labels

    def grouped(answer: Answer) -> frozenset[str]:
        return frozenset(labels(answer.keys, answer.lemma, answer.pos))

    senses = [(a.lemma, grouped(a), grouped(b)) for a, b in pairs]
    if not all(path.suffix.lower() in TREEBANKS for path in (one, other)):
        return report(senses)
    first, second = _annotations(one), _annotations(other)
    return report(senses, [(first[key], second[key]) for key in first if key in second])


def agree(
    one: PathName,
    other: PathName | None = None,
    *,
    between: tuple[str, str] | None = None,
    sense_map: PathName | None = None,
    output: PathName | None = None,
    progress: Progress = silent,
) -> AgreementReport:
    """Compare two projects, tagged corpora or key files, or two annotators of one project.

    The table is written to `output`, in the format that its extension implies.
    """
    first, (_, grain) = Path(one), read_choices(None, (), sense_map)
    if other is None:
        found = _within(first, between, grain, progress)
    elif between:
        raise WorkbenchError("Annotators are compared within one project. Give only that.")
    elif is_project(first) and is_project(Path(other)):
        found = compare_projects(first, Path(other), grain.sense_map, progress)
    else:
        found = _between_files(first, Path(other), grain)
    if not found.rows():
        raise WorkbenchError("The two have decided nothing in common. Check that it is one text.")
    if output:
        export_agreement(found, Path(output), [Path(path) for path in (one, other) if path])
    return found

"""Scoring a file of tags, or a tagger, against a project, a tagged corpus or a key file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path
from typing import Any, get_args

from workbench.analysis.jobs import Settings, Wants
from workbench.api.inputs import read_input
from workbench.api.key_places import check_places
from workbench.api.settings import settings_for
from workbench.api.tree_evaluation import TREEBANKS, evaluate_trees
from workbench.data.paths import PathName, PathNames
from workbench.editing.project_suffix import is_project
from workbench.editing.snapshot import snapshot
from workbench.editing.suggestions.sentences import analysed_sentences
from workbench.evaluation import scoring
from workbench.evaluation.scoring import Answer, Grain, Score
from workbench.evaluation.trees import TreeScores
from workbench.execution.batch import analyse_locally, analyse_selected, at_grain
from workbench.formats.corpora.keys import read_key_lines
from workbench.formats.corpora.raganato import DATA_SUFFIX, KEY_SUFFIX
from workbench.formats.corpora.sense_map import SenseMap, read_sense_map
from workbench.formats.files import XML_SUFFIXES, read_bytes
from workbench.formats.reading import SUFFIXES
from workbench.formats.reports import Cell, Table
from workbench.formats.sense_tags import ungrouped
from workbench.formats.tables.sense_maps import is_senseval_map
from workbench.lexicon.grouping import load_grouping
from workbench.lexicon.inventory import load_inventory
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import SenseDecision, of_kind
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import SUPERSENSES
from workbench.model.progress import Progress, silent
from workbench.model.tags import WORDNET_POS

_SENSES = Wants(senses=True)


@dataclass(frozen=True, slots=True)
class Evaluation:
    """A tagger's precision, recall and F1 against a gold standard, beside a baseline's."""

    grain: Grain
    scores: dict[str, Score]
    """Of `all` instances, then of each part of speech that the gold standard has."""
    baselines: dict[str, Score]
    """Likewise, of the baseline."""
    baseline: str
    """`first sense`, or `commonest label` where the senses are the corpus's own."""
    trees: TreeScores | None = None
    """Where the gold standard has trees. If it has nothing else, `scores` is empty."""

    @property
    def overall(self) -> Score:
        if not self.scores:
            raise WorkbenchError("The gold standard has no sense tags. Its scores are in `trees`.")
        return self.scores["all"]

    def figures(self) -> dict[str, Any]:
        """As fractions, for JSON."""
        parts = {
            part: score.figures() | {"baseline": self.baselines[part].figures()}
            for part, score in self.scores.items()
        }
        senses = parts.pop("all") | {"grain": self.grain, "by_pos": parts} if parts else {}
        return senses | (self.trees.figures() if self.trees else {})

    def __str__(self) -> str:
        """As a table of percentages."""
        rows: list[list[Cell]] = []
        for part, score in self.scores.items():
            shares = score.coverage, score.precision, score.recall, score.f1
            percentages = [100 * share for share in (*shares, self.baselines[part].f1)]
            rows.append([part, score.instances, score.attempted, *percentages])
        columns = ("instances", "attempted", "coverage", "precision", "recall", "F1")
        senses = Table("", "", (f"{self.grain} grain", *columns, f"{self.baseline} F1"), rows)
        return "\n\n".join(str(part) for part in (senses if rows else None, self.trees) if part)


def _is_key_file(path: Path) -> bool:
    """Key files have no extension of their own, and are often named as plain text."""
    corpora = {suffix.lower() for suffix in (*SUFFIXES, *XML_SUFFIXES)} - {".txt", ".text", ".tsv"}
    return not (path.is_dir() or is_project(path) or path.suffix.lower() in corpora)


def read_answers(
    path: Path,
    suggested: bool,
    settings: Settings,
    progress: Progress = silent,
    grouped: bool = False,
) -> list[Answer]:
    """A person's tags in any kind of file, and if `suggested` a tagger's too."""
    if _is_key_file(path):
        return list(map(scoring.answer_on, read_key_lines(read_bytes(path), path.name)))
    if suggested and is_project(path):
        with snapshot(path) as project:
            sentences = analysed_sentences(project, _SENSES, settings, progress=progress)
            return scoring.answers_of(sentences if grouped else map(ungrouped, sentences))
    return scoring.answers_in(read_input(path), suggested)


def check_comparable(files: Mapping[Path, Sequence[Answer]]) -> None:
    """For two files with their answers. A key file can be checked only beside a project."""
    for project, keys in permutations(files, 2):
        if is_project(project) and _is_key_file(keys):
            check_places(project, keys, files[keys])


def _tagged(gold: Path, settings: Settings, progress: Progress) -> Iterator[AnalysedSentence]:
    """The gold standard's text, as the model tags it. Of a project, only where people have."""
    if is_project(gold):
        found = list(read_input(gold))
        tagged = [
            {at for at, made in i.decisions.items() if of_kind(made, SenseDecision)} for i in found
        ]
        texts = [imported.document for imported in found]
        return analyse_selected(texts, tagged, _SENSES, settings, None, progress)
    if _is_key_file(gold):
        data = gold.with_suffix(".xml")
        if gold.name.endswith(KEY_SUFFIX):
            data = gold.with_name(gold.name.removesuffix(KEY_SUFFIX) + DATA_SUFFIX)
        if not data.is_file():
            raise WorkbenchError(
                f"{gold.name} is taken for a key file, but its text {data.name} is not beside it. "
                "Give a tagged corpus, or the predictions too."
            )
        gold = data
    documents = (imported.document for imported in read_input(gold))
    return analyse_locally(documents, _SENSES, settings, None, progress)


def _senseval_map(gold: Path, named: PathName | None) -> SenseMap | None:
    """The hierarchy in the file named, if it is of Senseval's kind, or in the one beside `gold`."""
    if named == SUPERSENSES.name:
        return None
    path = Path(named) if named else gold.with_suffix(".sensemap") if gold.name else gold
    if not named and not path.is_file():
        raise WorkbenchError(
            f"That grain needs a sense map, and {gold.stem}.sensemap is not beside {gold.name}. "
            "Give --sense-map FILE, or --sense-map supersenses for WordNet's own classes."
        )
    data = read_bytes(path)
    is_senseval = path.suffix == ".sensemap" or is_senseval_map(data, path.name)
    return read_sense_map(data, path.name) if is_senseval else None


def evaluate(
    gold: PathName,
    predictions: PathName | None = None,
    *,
    model: PathName = "fast",
    grain: Grain | None = None,
    inventory: PathName | None = None,
    add_senses: PathNames = (),
    sense_map: PathName | None = None,
    confirmed_only: bool = False,
    progress: Progress = silent,
) -> Evaluation:
    """Score `predictions`, or else what the tagger `model` makes of the gold standard's text.

    A project is scored in its own inventory and groups, unless others are given.
    `confirmed_only` leaves out the senses that nobody confirmed, and a project's open trees.
    """
    if grain not in (None, *get_args(Grain)):
        raise WorkbenchError(f"{grain} is no grain. Choose from {', '.join(get_args(Grain))}.")
    if confirmed_only and not predictions:
        raise WorkbenchError("A model confirms nothing. Give the project or corpus to score.")
    gold = Path(gold)
    project = next((Path(p) for p in (gold, predictions) if p and is_project(Path(p))), None)
    hierarchy = _senseval_map(gold, sense_map) if sense_map else None
    flat_map = sense_map if hierarchy is None else None
    settings = settings_for(
        model,
        inventory=inventory,
        add_senses=add_senses,
        sense_map=flat_map,
        project=project,
        progress=progress,
    )
    groups = settings.grain
    if project and not sense_map:
        with snapshot(project) as state:
            groups = state.grain
    grain = grain or ("coarse" if sense_map or groups else "fine")
    if grain != "fine" and not (sense_map or groups):
        hierarchy = _senseval_map(gold, None)
    right = [answer for answer in read_answers(gold, False, settings, progress) if answer.keys]
    other = Path(predictions) if predictions else None
    trees = None
    if all(path.suffix.lower() in TREEBANKS for path in (gold, other or gold)):
        trees = evaluate_trees(gold, other, settings, confirmed_only, progress)
    if trees and not right:
        return Evaluation(grain, {}, {}, "", trees)
    if not right:
        raise WorkbenchError(
            f"{gold.name} holds no person's sense tags, and there are no two trees to compare. "
            "Give a tagged corpus, or CoNLL-U with heads."
        )
    if other:
        coarse = grain == "coarse" and not sense_map
        predicted = read_answers(other, not confirmed_only, settings, progress, coarse)
        check_comparable({gold: right, other: predicted})
        if predicted and not scoring.score(right, predicted).attempted:
            raise WorkbenchError(
                f"{other.name} tags none of the words in {gold.name}. "
                "Check that both are of the same text."
            )
    else:
        sentences = _tagged(gold, settings, progress)
        if groups and grain == "coarse":  # The likeliest group may not hold the likeliest sense.
            sentences = (at_grain(replace(analysed, grain=groups)) for analysed in sentences)
        predicted = scoring.answers_of(sentences)
    senses = load_inventory(settings.inventory, progress)
    right, predicted = (scoring.with_entries(answers, senses) for answers in (right, predicted))
    firsts = scoring.first_senses(senses, right)
    baseline = "commonest label" if scoring.has_own_labels(right, senses) else "first sense"
    parents = hierarchy or {}
    if groups and grain == "coarse":
        grouping = load_grouping(settings.inventory, groups)
        right, predicted, firsts = (
            scoring.grouped(a, grouping) for a in (right, predicted, firsts)
        )
    elif groups and grain == "mixed":
        grouping = load_grouping(settings.inventory, groups)
        parents = scoring.parents_of(senses, grouping, [*right, *predicted, *firsts])
    parts = {"all": right} | {pos: [a for a in right if a.pos == pos] for pos in WORDNET_POS}
    scores, baselines = (
        {name: scoring.score(part, answers, grain, parents) for name, part in parts.items() if part}
        for answers in (predicted, firsts)
    )
    return Evaluation(grain, scores, baselines, baseline, trees)

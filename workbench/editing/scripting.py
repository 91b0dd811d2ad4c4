"""The main job as plain functions, for scripts and notebooks."""

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

from workbench.analysis.jobs import EVERYTHING, Ranker, Settings, Wants
from workbench.editing.exporting import Export, export_project
from workbench.editing.project import Project
from workbench.editing.suggesting.batch import analyse_documents
from workbench.editing.suggesting.parses import best_parses, link_decision
from workbench.formats.prose.plain_text import from_text
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import Decision, PosDecision
from workbench.model.text import SentenceMode

LinkEnds = tuple[int, int] | tuple[int, int, str]


def analyse(
    text: str, *, model: str = "fast", sentences: SentenceMode = "auto"
) -> list[AnalysedSentence]:
    """Each sentence of `text` with its parse, tree, local contexts and senses."""
    document = from_text("text", text, sentences).document
    return list(analyse_documents([document], EVERYTHING, Settings(model), 1))


def parse(
    text: str,
    *,
    accept: Iterable[LinkEnds] = (),
    reject: Iterable[LinkEnds] = (),
    pos: Mapping[int, str] | None = None,
    top: int = 1,
    ranker: Ranker = "learned",
    model: str = "fast",
    sentences: SentenceMode = "auto",
) -> list[AnalysedSentence]:
    """The `top` best linkages of each sentence, with their trees.

    Links are two token numbers and perhaps a label, as `(2, 5, "MV")`. They and `pos` need a text
    of one sentence.
    """
    decisions: list[Decision] = [PosDecision(token, tag) for token, tag in (pos or {}).items()]
    decisions += [link_decision(True, *link) for link in accept]
    decisions += [link_decision(False, *link) for link in reject]
    wants = Wants(parse=True, tree=True, phrases=True, linkages=range(max(top, 1)))
    document = from_text("text", text, sentences).document
    return list(best_parses([document], wants, Settings(model, ranker), decisions))


def export(
    project: Project,
    path: str | os.PathLike[str],
    *,
    to: str | None = None,
    confirmed_only: bool = False,
    annotator: str | None = None,
    model: str = "fast",
) -> None:
    """Write a project in the format `to`, or in the one that the path's extension implies."""
    request = Export(Path(path), to, confirmed_only, annotator)
    if note := export_project(project, request, Settings(model)):
        warnings.warn(note, stacklevel=2)

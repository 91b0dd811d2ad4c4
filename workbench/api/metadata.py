"""A project's metadata and subcorpora, for scripts and commands."""

import warnings
from collections.abc import Mapping
from pathlib import Path

from workbench.data.paths import PathName
from workbench.editing.documents.describing import descriptions
from workbench.editing.documents.metadata import describe_documents
from workbench.editing.project import Project
from workbench.editing.subcorpora import SetSubcorpora, saved_filters
from workbench.model.errors import WorkbenchError
from workbench.search.subcorpora import Scope, saving


def set_metadata(project: Project, document: int | str, fields: Mapping[str, object]) -> None:
    """Set some fields of the document with this id or name. None or "" clears one."""
    ids = [entry.id for entry in project.documents if document in (entry.id, entry.name)]
    if not ids:
        raise WorkbenchError(f"{project.path.name} has no document {document}. See `documents`.")
    project.apply(describe_documents(project, ((id_, fields) for id_ in ids)))


def add_metadata(
    project: Project, table: PathName | None = None, *, name_fields: str | None = None
) -> None:
    """Describe the documents from a table, from their names, or both, as one undo step."""
    documents, path = project.documents, None if table is None else Path(table)
    values, notes = descriptions([(d.name, d.source) for d in documents], path, name_fields)
    project.apply(describe_documents(project, zip((d.id for d in documents), values, strict=True)))
    for note in notes:
        warnings.warn(note, stacklevel=2)


def subcorpora(project: Project) -> dict[str, str]:
    """The filter of each, by its name."""
    return saved_filters(project)


def save_subcorpus(project: Project, name: str, filter: str) -> list[int]:
    """Name a filter such as `party="Whig" & year>=1850`. Gives the ids of its sentences."""
    project.apply(saving(project, name, filter))
    return Scope(project, name, filter).sentences_of(*project.documents)


def remove_subcorpus(project: Project, name: str) -> None:
    if name not in subcorpora(project):
        raise WorkbenchError(f"{project.path.name} has no subcorpus {name}. Check the name.")
    project.apply(SetSubcorpora("remove subcorpus", {name: ""}))

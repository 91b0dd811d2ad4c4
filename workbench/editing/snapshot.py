"""One state of a project, for whatever reads it while its user may go on editing."""

from pathlib import Path

from workbench.editing.project import Project
from workbench.storage.database import snapshot_of
from workbench.storage.project_file import ProjectFile


def snapshot(source: Path | Project, annotator: str | None = None) -> Project:
    """A read-only copy in memory of a project file, or of an open project. Close it after use.

    A read transaction would give one state too, but under a rollback journal it bars every edit.
    """
    if isinstance(source, Project):
        path, copy = source.path, source.file.snapshot()
        annotator = annotator or source.annotator
    else:
        path, copy = source, snapshot_of(source)
    return Project(ProjectFile(path, copy), annotator)

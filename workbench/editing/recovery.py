"""Keeping the work in an open project whose file is replaced, moved or deleted meanwhile."""

import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from workbench.data.files import written_whole
from workbench.data.folders import user_folder
from workbench.editing.project import Project
from workbench.model.errors import WorkbenchError


def _free_name(folder: Path, like: Path, remark: str) -> Path:
    remarks = (remark if number == 1 else f"{remark} {number}" for number in count(1))
    paths = (folder / f"{like.stem} ({each}){like.suffix}" for each in remarks)
    return next(path for path in paths if not path.exists())


def recover(project: Project) -> None:
    """Carry on in a new file: beside the copy that took its name, else in the data folder."""
    name = project.path
    with suppress(WorkbenchError, OSError):
        if name.exists():
            project.save_as(_free_name(name.parent, name, "recovered"))
            return
    folder = user_folder() / "recovered"
    with suppress(OSError):  # Saving will tell why.
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    project.save_as(_free_name(folder, name, "recovered"))


def take_name_back(project: Project, name: Path) -> Path:
    """Move a recovered project to its old name. Gives where the copy that had it is kept."""
    recovered, aside = project.path, _free_name(name.parent, name, "other copy")
    with written_whole(aside) as draft:
        shutil.copyfile(name, draft)
    project.save_as(name)
    with suppress(OSError):
        recovered.unlink()
    return aside

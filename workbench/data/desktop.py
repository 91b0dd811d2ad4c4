"""The program's entry in a Linux desktop's menu, with its icon and the project file's type."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from workbench.data.files import written_whole
from workbench.data.folders import resource
from workbench.model.errors import WorkbenchError

_FILES = {
    "sense-workbench.desktop": "applications",
    "sense-workbench.svg": "icons/hicolor/scalable/apps",
    "sense-workbench.xml": "mime/packages",
}
_INDEXERS = {"update-desktop-database": "applications", "update-mime-database": "mime"}


def _places() -> list[Path]:
    if sys.platform != "linux":
        raise WorkbenchError("Desktop entries are for Linux. Make a shortcut to sense-workbench.")
    return [platformdirs.user_data_path() / folder / name for name, folder in _FILES.items()]


def _quoted(argument: str) -> str:
    """For `Exec`, which the Desktop Entry Specification unescapes twice."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"{}"'.format(escaped.replace("\\", "\\\\").replace("%", "%%"))


def _command() -> str:
    """By its full path, as a desktop's PATH has neither a virtual environment nor our folder."""
    module = "" if getattr(sys, "frozen", False) else " -P -m workbench"
    return _quoted(sys.executable) + module


def _reindex() -> None:
    """A desktop without these programs finds the entry all the same, but not the file type."""
    # The self-contained folder's libraries are not for the system's programs.
    variables = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    for program, folder in _INDEXERS.items():
        if shutil.which(program):
            command = [program, str(platformdirs.user_data_path() / folder)]
            subprocess.run(command, env=variables, capture_output=True)


def add_entry() -> Path:
    """Installs it for this user, to start this copy of the program. Gives the entry's file."""
    places = _places()
    for place in places:
        text = resource(f"desktop/{place.name}").read_text("utf-8")
        place.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(place) as draft:
            draft.write_text(text.replace("Exec=workbench", f"Exec={_command()}"), "utf-8")
    _reindex()
    return places[0]


def remove_entry() -> None:
    for place in _places():
        place.unlink(missing_ok=True)
    _reindex()

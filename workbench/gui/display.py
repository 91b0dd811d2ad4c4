"""Checks that Linux has a display and Qt's libraries for it. Without them, Qt would abort."""

import ctypes
import os
from shutil import which
from typing import NamedTuple

from workbench.data.folders import resource
from workbench.data.tables import read_table
from workbench.model.errors import WorkbenchError

_DISPLAYS = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}


class _Library(NamedTuple):
    platform: str
    name: str
    debian: str
    arch: str


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _missing(platform: str) -> list[_Library]:
    libraries = read_table(resource("data/qt-libraries.txt"), _Library._make)
    needed = (each for each in libraries if each.platform in ("any", platform.split("-")[0]))
    return [each for each in needed if not _loads(each.name)]


def _remedy(missing: list[_Library]) -> str:
    provided = [f"'{each.name}()(64bit)'" for each in missing]  # As RPM names a library.
    for command, packages in [
        ("apt install", [each.debian for each in missing]),
        ("dnf install", provided),
        ("zypper install", provided),
        ("pacman -S", [each.arch for each in missing]),
    ]:
        if which(command.split()[0]):
            return f"Install them with: sudo {command} {' '.join(sorted(set(packages)))}"
    return f"Install the packages that hold {', '.join(each.name for each in missing)}."


def check_display() -> None:
    """Qt tries its platforms in order, so one that has all its libraries is enough."""
    platforms = [name for name, variable in _DISPLAYS.items() if os.environ.get(variable)]
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        platforms = [each.partition(":")[0] for each in chosen.split(";")]
    if not platforms:
        raise WorkbenchError(
            "There is no display to open the window on. Run it from a desktop, "
            "or see `workbench --help` for the commands that need none."
        )
    if all(map(_missing, platforms)):
        remedy = _remedy(_missing(platforms[0]))
        raise WorkbenchError(f"The window needs system libraries that are missing. {remedy}")

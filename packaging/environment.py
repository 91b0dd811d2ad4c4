"""Makes the checkout's Python environment in `.venv`, with only the standard library."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
_CONSTRAINTS = ROOT / "packaging" / "constraints.txt"


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    """Runs a step of the set-up, clear of the streams that carry the product's input and output."""
    import subprocess  # Most starts never need it.

    arguments = [str(argument) for argument in command]
    return subprocess.call(arguments, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def _holds(stamp: Path, content: bytes) -> bool:
    return stamp.is_file() and stamp.read_bytes() == content


def _create() -> None:
    # An environment names its own folder in its scripts, so it cannot be moved or copied.
    place = VENV / "place.stamp"
    if PYTHON.exists() and _holds(place, bytes(VENV)):
        return
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Cannot make {VENV}. On Debian and Ubuntu, first: sudo apt install python3-venv")
    place.write_bytes(bytes(VENV))


def prepare(extra: str = "") -> None:
    """Installs the project, with one of its extras, unless nothing has changed since last time."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Sense Workbench needs Python 3.11 or later. Run this with a newer Python.")
    _create()
    wanted = (ROOT / "pyproject.toml").read_bytes() + _CONSTRAINTS.read_bytes()
    stamps = [VENV / f"{name or 'project'}.stamp" for name in (extra, "")]
    if _holds(stamps[0], wanted):
        return
    say(f"Installing Python packages into {VENV}. The first time takes a minute or two.")
    project = f"{ROOT}[{extra}]" if extra else ROOT
    options = ["--disable-pip-version-check", "--constraint", _CONSTRAINTS, "--editable", project]
    if not succeeds(PYTHON, "-m", "pip", "install", *options):
        sys.exit("The Python packages were not installed. Check the network, and run this again.")
    for stamp in stamps:
        stamp.write_bytes(wanted)

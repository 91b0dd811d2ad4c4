"""Makes the checkout's Python environment in `.venv`, with only the standard library."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
_CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
_LINES_ON_FAILURE = 20


def program(name: str, venv: Path = VENV) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _show_in_passing(line: str) -> None:
    """On a terminal only, over the line before."""
    if sys.stderr.isatty():
        width = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
        print(f"\r{line[:width]:{width}}\r", end="", file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    """Runs a step of the set-up. Only a failure leaves output, and that on standard error."""
    from subprocess import DEVNULL, PIPE, STDOUT, Popen  # Most starts never need it.

    lines = []
    arguments = list(map(str, command))
    with Popen(arguments, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, errors="replace") as process:
        for line in process.stdout or ():
            lines.append(line.rstrip())
            _show_in_passing(f"  {line.strip()}")
    _show_in_passing("")
    if process.returncode and lines:
        say("\n".join(lines[-_LINES_ON_FAILURE:]))
    return not process.returncode


def _holds(stamp: Path, content: bytes) -> bool:
    return stamp.is_file() and stamp.read_bytes() == content


def create(venv: Path) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Sense Workbench needs Python 3.11 or later. Run this with a newer Python.")
    # An environment names its own folder in its scripts, so it cannot be moved or copied.
    place = venv / "place.stamp"
    if program("python", venv).exists() and _holds(place, bytes(venv)):
        return
    if not succeeds(sys.executable, "-m", "venv", "--clear", venv):
        sys.exit(f"Cannot make {venv}. On Debian and Ubuntu, first: sudo apt install python3-venv")
    place.write_bytes(bytes(venv))


def install(venv: Path, *project: str) -> None:
    """Runs `pip install`, at the pinned versions."""
    say(f"Installing Python packages into {venv}. The first time takes a minute or two.")
    options = ["--disable-pip-version-check", "--constraint", _CONSTRAINTS]
    if not succeeds(program("python", venv), "-m", "pip", "install", *options, *project):
        sys.exit("The Python packages were not installed. Check the network, and run this again.")


def prepare(extra: str = "") -> None:
    """Installs the project, with one of its extras, unless nothing has changed since last time."""
    create(VENV)
    wanted = (ROOT / "pyproject.toml").read_bytes() + _CONSTRAINTS.read_bytes()
    stamps = [VENV / f"{name or 'project'}.stamp" for name in (extra, "")]
    if _holds(stamps[0], wanted):
        return
    install(VENV, "--editable", f"{ROOT}[{extra}]" if extra else str(ROOT))
    # pip compiles only what it copies, and PYTHONDONTWRITEBYTECODE would leave every start slow.
    succeeds(program("python"), "-m", "compileall", "-q", ROOT / "workbench")
    for stamp in stamps:
        stamp.write_bytes(wanted)

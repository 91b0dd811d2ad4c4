"""Makes the checkout's Python environment in `.venv`, with only the standard library."""

import os
import sys
from pathlib import Path

import supported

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


def _place(venv: Path) -> Path:
    """Is there only while the environment is whole. Its scripts name its folder, as this does."""
    return venv / "place.stamp"


def _base_python(venv: Path) -> bytes:
    """Changes when the Python that made the environment is removed or replaced by another."""
    if not (venv / "pyvenv.cfg").is_file():
        return b""
    lines = (venv / "pyvenv.cfg").read_bytes().splitlines()
    homes = [line.partition(b"=")[2].strip() for line in lines if line.startswith(b"home")]
    python = program("python", venv)
    exists = python.exists() and all(map(os.path.isdir, homes))
    return bytes(python.resolve()) if exists else b""


def _is_sound(venv: Path) -> bool:
    python = program("python", venv)
    if not (_holds(_place(venv), bytes(venv)) and supported.serves(python)):
        return False
    # After an upgrade of the system, its Python looks in a folder that has no packages.
    return succeeds(python, "-c", "import importlib.util as u; exit(not u.find_spec('pip'))")


def _create(venv: Path) -> None:
    python = supported.find_python()
    if python != [sys.executable]:
        say(f"Python {sys.version.split()[0]} is not supported here. Using {' '.join(python)}.")
    if not succeeds(*python, "-m", "venv", "--clear", venv):
        package = f"{Path(python[0]).name}-venv" if "python3." in python[0] else "python3-venv"
        sys.exit(f"Cannot make {venv}. On Debian and Ubuntu, first: sudo apt install {package}")


def install(venv: Path, *project: str) -> None:
    """Installs wheels at the pinned versions, in a new environment unless the old one is sound."""
    was_sound = _is_sound(venv)
    if was_sound:
        _place(venv).unlink()  # An interruption may leave half a package.
    else:
        _create(venv)
    say(f"Installing Python packages into {venv}. The first time takes a minute or two.")
    pip = [program("python", venv), "-m", "pip", "install", "--disable-pip-version-check"]
    installed = succeeds(*pip, "--only-binary", ":all:", "--constraint", _CONSTRAINTS, *project)
    if installed or was_sound:  # pip changes nothing until it has fetched everything.
        _place(venv).write_bytes(bytes(venv))
    if not installed:
        sys.exit(
            "The Python packages were not installed: pip says why above. "
            "Check the network, any proxy (https_proxy) and the disk, and run this again."
        )


def prepare(extra: str = "") -> None:
    """Installs the project, with one of its extras, unless nothing has changed since last time."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + _CONSTRAINTS.read_bytes()
    stamps = [VENV / f"{name or 'project'}.stamp" for name in (extra, "")]
    if _holds(_place(VENV), bytes(VENV)) and _holds(stamps[0], wanted + _base_python(VENV)):
        return
    install(VENV, "--editable", f"{ROOT}[{extra}]" if extra else str(ROOT))
    # pip compiles only what it copies, and PYTHONDONTWRITEBYTECODE would leave every start slow.
    succeeds(program("python"), "-m", "compileall", "-q", ROOT / "workbench")
    for stamp in stamps:
        stamp.write_bytes(wanted + _base_python(VENV))

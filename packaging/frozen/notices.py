"""Gathers the licence of everything that PyInstaller puts in the self-contained folder."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

_TEXTS = Path(__file__).with_name("licences")
"""For the link dictionary, for what Qt holds, and for packages that ship no copy of their terms."""
_TERMS = {"pyinstaller": "GPL 2, with an exception that leaves what it builds free of the GPL"}
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def _copy(file: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, target)


def _terms(package: Distribution) -> str:
    """The licence's name, from whichever of the three fields for it is filled."""
    metadata = package.metadata
    classes = [c.split(" :: ")[-1] for c in metadata.get_all("Classifier", []) if "License" in c]
    names = [
        *metadata.get_all("License-Expression", []),
        *classes,
        *metadata.get_all("License", []),
    ]
    return names[0].strip().splitlines()[0] if names else "see its folder"


def _of_packages(collected: set[Path], folder: Path) -> list[str]:
    """Takes each package's files out of `collected`."""
    lines = []
    for package in sorted(distributions(), key=lambda package: package.name.lower()):
        files = {Path(file.locate()).resolve(): file for file in package.files or ()}
        if collected.isdisjoint(files):
            continue
        collected.difference_update(files)
        lines.append(
            f"{package.name} {package.version}: {_TERMS.get(package.name) or _terms(package)}"
        )
        for file, name in files.items():
            if _LICENCE.search(str(name)) and file.suffix not in (".py", ".pyc"):
                _copy(file, folder.joinpath(package.name, *name.parts[1:]))
    return lines


def _of_system(libraries: Iterable[Path], folder: Path) -> list[str]:
    """Debian keeps each library's terms where they can be found. Other systems' are only listed."""
    lines = []
    if (common := Path("/usr/share/common-licenses")).is_dir():  # Its notices refer to these.
        shutil.copytree(common, folder / "system" / common.name)
    for library in sorted(libraries):
        lines.append(f"{library.name}: from the system that built this folder")
        if shutil.which("dpkg-query"):
            found = subprocess.run(["dpkg-query", "-S", f"*/{library.name}"], capture_output=True)
            package = found.stdout.decode().partition(":")[0]
            if (terms := Path("/usr/share/doc", package, "copyright")).is_file():
                _copy(terms, folder / "system" / f"{package}.txt")
                lines[-1] = f"{library.name}: system/{package}.txt"
    return lines


def gather(sources: Iterable[str], binaries: Iterable[str], root: Path, folder: Path) -> None:
    """Fills `folder` for these collected files. `root` is the checkout."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(_TEXTS, folder)
    for name in "LICENSE", "NOTICE.md":
        _copy(root / name, folder / name)
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)  # The second on Windows.
    python = next(file for place in places for file in place.glob("LICENSE.txt"))
    _copy(python, folder / "Python" / "LICENSE.txt")
    libraries = {Path(file).resolve() for file in binaries}
    collected = libraries | {Path(file).resolve() for file in sources}
    lines = [f"Python {sys.version.split()[0]}: PSF-2.0", *_of_packages(collected, folder)]
    others = (file for file in libraries & collected if "python" not in file.name)
    lines += _of_system(others, folder)
    lines.append("ICU, and the third-party code inside Qt: Qt/README.txt")
    (folder / "INDEX.txt").write_text("\n".join(lines) + "\n", "utf-8")

"""The systems and Pythons for which every library has a wheel, and finding such a Python.

Run as a script, it succeeds only under one. Like all that run.py imports, it keeps to
Python 3.6, so that a system's own Python can find a newer one or say what is missing.
"""

import os
import sys

SYSTEMS = [
    # The system, its processor, its oldest version, and the first and last Python 3.x there.
    ("Linux", "x86_64", (2, 34), 11, 14),
    ("Linux", "x86_64", (2, 28), 11, 13),
    ("Linux", "aarch64", (2, 39), 11, 14),
    ("Linux", "aarch64", (2, 31), 11, 13),
    ("macOS", "arm64", (14,), 11, 14),
    ("macOS", "arm64", (13,), 11, 13),
    ("macOS", "arm64", (12,), 11, 12),
    ("macOS", "x86_64", (13,), 11, 13),
    ("macOS", "x86_64", (12,), 11, 12),
    ("Windows", "amd64", (10,), 11, 14),
    ("Windows", "arm64", (10,), 12, 14),
]
"""Newer versions first. Linux's version is its glibc's. Qt and onnxruntime set most limits."""

_SEE = "docs/install.md lists the systems."


def this_system() -> "tuple[str, str, tuple[int, ...]]":
    """The processor is the one that this Python was built for, which may be emulated."""
    import platform
    import sysconfig

    if sys.platform == "win32":
        processor = sysconfig.get_platform().replace("win-", "")
        return "Windows", processor, (sys.getwindowsversion().major,)
    processor = platform.machine() if sys.maxsize > 2**32 else "32-bit"
    if sys.platform == "darwin":
        # macOS tells older builds of Python that it is 10.16, but its kernel tells the truth.
        darwin = int(platform.release().split(".")[0])
        return "macOS", processor, (darwin + 1 if darwin >= 25 else max(darwin - 9, 10),)
    try:
        glibc = (os.confstr("CS_GNU_LIBC_VERSION") or "").split()[1]
    except (ValueError, OSError, IndexError):  # Alpine has musl.
        glibc = "0"
    return platform.system(), processor, tuple(map(int, glibc.split(".")[:2]))


def pythons_for(name: str, processor: str, version: "tuple[int, ...]") -> range:
    """The minor versions of Python 3 that serve on a system."""
    for row in SYSTEMS:
        if row[:2] == (name, processor) and version >= row[2]:
            return range(row[3], row[4] + 1)
    return range(0)


def this_python_serves() -> bool:
    import sysconfig

    usual = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
    return usual and sys.version_info[1] in pythons_for(*this_system())


def serves(*python: object) -> bool:
    """Whether this command starts a supported Python."""
    from subprocess import DEVNULL, call

    try:
        return not call(
            [*map(str, python), __file__], stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL
        )
    except OSError:
        return False


def _release(name: str, version: "tuple[int, ...]") -> str:
    number = ".".join(map(str, version))
    if name != "Linux":
        return f"{name} {number}"
    return f"Linux with glibc {number}" if any(version) else "Linux without glibc"


def _why_not() -> str:
    name, processor, version = this_system()
    here, minors = f"{_release(name, version)} ({processor})", pythons_for(name, processor, version)
    if minors:
        return (
            f"On {here}, Sense Workbench needs the usual build of Python 3.{minors[0]} to "
            f"3.{minors[-1]}. This is {sys.version.split()[0]}, and no other on the PATH serves. "
            f"Install Python 3.{minors[-1]} beside it, and run this again."
        )
    oldest = [row[2] for row in SYSTEMS if row[:2] == (name, processor)]
    needs = f"{_release(name, oldest[-1])} or later" if oldest else "another system"
    if not oldest and name in (row[0] for row in SYSTEMS):
        needs = "a 64-bit Python for x86 or Arm"
    return f"Sense Workbench's libraries are not built for {here}. It needs {needs}. {_SEE}"


def find_python() -> "list[str]":
    """The command for this Python if it serves, else for the newest that does. Or it says why."""
    if this_python_serves():
        return [sys.executable]
    for minor in range(max(row[4] for row in SYSTEMS), min(row[3] for row in SYSTEMS) - 1, -1):
        command = ["py", f"-3.{minor}"] if os.name == "nt" else [f"python3.{minor}"]
        if serves(*command):
            return command
    sys.exit(_why_not())


if __name__ == "__main__":
    sys.exit(not this_python_serves())

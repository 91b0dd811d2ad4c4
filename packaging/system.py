"""Gets the Linux libraries that pip cannot: Qt's, and the C link parser for the tests."""

import os
import sys

from environment import VENV, say, succeeds

QT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
"""What Qt's wheel links to, with the Debian package of each."""

QT_ON_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}

LINK_GRAMMAR = {"liblink-grammar.so.5": "link-grammar"}


def _loads(library: str) -> bool:
    import ctypes  # Most starts never need it.

    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _install(missing: dict[str, str]) -> bool:
    from shutil import which

    if not which("apt-get"):
        say(f"Install these libraries with your package manager: {' '.join(missing)}")
        return False
    packages = sorted(set(missing.values()))
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if not sudo or (which("sudo") and succeeds("sh", "-c", "sudo -n true 2>/dev/null")):
        say(f"Installing system libraries: {' '.join(packages)}")
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        succeeds(*apt, "update")
        if succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages):
            return True
    say("System libraries are missing. Install them with:")
    say(f"  sudo apt-get update && sudo apt-get install {' '.join(packages)}")
    return False


def provide(libraries: dict[str, str]) -> bool:
    """Whether the libraries are there, once any missing ones are installed if we have the right.

    Otherwise it has printed the command that installs them.
    """
    if sys.platform != "linux":
        return True
    # Loading them all would slow every start, so those once found are remembered.
    stamp = VENV / "libraries.stamp"
    found = stamp.read_text().split() if stamp.is_file() else []
    unseen = [library for library in libraries if library not in found]
    missing = {library: libraries[library] for library in unseen if not _loads(library)}
    if missing and not _install(missing):
        return False
    if unseen:
        stamp.write_text("\n".join(found + unseen))
    return True

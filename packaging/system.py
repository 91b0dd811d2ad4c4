"""Gets the Linux packages that pip cannot: Qt's libraries, and what the tests run."""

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

FOR_TESTS = {
    "liblink-grammar.so.5": "link-grammar",
    "bwrap": "bubblewrap",
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
}


def _is_there(name: str) -> bool:
    import ctypes  # Most starts never need these.
    from shutil import which

    if ".so" not in name:
        return which(name) is not None
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _install(missing: dict[str, str]) -> bool:
    from shutil import which

    if not which("apt-get"):
        say(f"Install these with your package manager: {' '.join(missing)}")
        return False
    packages = sorted(set(missing.values()))
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if not sudo or (which("sudo") and succeeds("sh", "-c", "sudo -n true 2>/dev/null")):
        say(f"Installing system packages: {' '.join(packages)}")
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        succeeds(*apt, "update")
        if succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages):
            return True
    say("System packages are missing. Install them with:")
    say(f"  sudo apt-get update && sudo apt-get install {' '.join(packages)}")
    return False


def provide(needs: dict[str, str]) -> bool:
    """Whether the libraries and programs are there, once any missing ones are installed.

    Without the right to install them, it prints the command that does.
    """
    if sys.platform != "linux":
        return True
    # Loading them all would slow every start, so those once found are remembered.
    stamp = VENV / "libraries.stamp"
    found = stamp.read_text().split() if stamp.is_file() else []
    unseen = [name for name in needs if name not in found]
    missing = {name: needs[name] for name in unseen if not _is_there(name)}
    if missing and not _install(missing):
        return False
    if unseen and VENV.is_dir():
        stamp.write_text("\n".join(found + unseen))
    return True

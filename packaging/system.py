"""Gets the Linux packages that pip cannot: Qt's libraries, and what the tests run."""

import os
import sys

from environment import ROOT, VENV, say, succeeds

FOR_TESTS = {
    "liblink-grammar.so.5": "link-grammar",
    "bwrap": "bubblewrap",
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
    "weston": "weston",
    "tinyproxy": "tinyproxy-bin",
    "openssl": "openssl",
}


def qt(*platforms: str) -> "dict[str, str]":
    """What Qt needs on these of its platforms, with the Debian package of each."""
    lines = (ROOT / "resources" / "data" / "qt-libraries.txt").read_text("utf-8").splitlines()
    rows = [[cell.strip() for cell in line.split("|")] for line in lines if line[:1].isalpha()]
    return {row[1]: row[2] for row in rows if row[0] in ("any", *platforms)}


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


def _install(packages: "list[str]") -> bool:
    """With apt, as root or where sudo needs no password."""
    from shutil import which

    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if not which("apt-get") or (sudo and not succeeds("sh", "-c", "sudo -n true 2>/dev/null")):
        return False
    say(f"Installing system packages: {' '.join(packages)}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds(*apt, "update")
    return succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages)


def provide(needs: "dict[str, str]") -> "list[str]":
    """Installs the missing libraries and programs if it may. Gives the packages still missing."""
    if sys.platform != "linux":
        return []
    # Loading them all would slow every start, so those once found are remembered.
    stamp = VENV / "libraries.stamp"
    found = stamp.read_text().split() if stamp.is_file() else []
    unseen = [name for name in needs if name not in found]
    missing = sorted({needs[name] for name in unseen if not _is_there(name)})
    if missing and not _install(missing):
        return missing
    if unseen and VENV.is_dir():
        stamp.write_text("\n".join(found + unseen))
    return []


def require(needs: "dict[str, str]") -> None:
    missing = " ".join(provide(needs))
    if missing:
        sys.exit(f"System packages are missing. On Debian and Ubuntu: sudo apt install {missing}")

"""Sets up whatever is missing, then runs `workbench` with the same arguments."""

import os
import sys

import environment
import system

_WITHOUT_WINDOW = {
    "--help", "--version", "-h", "agree", "count", "data", "desktop", "discover", "evaluate",
    "experiment", "export", "features", "find", "group", "import", "keyness", "own-senses",
    "parse", "sample", "senses", "similarity", "sketch", "subcorpus", "tag", "train",
    "whats-new", "why",
}  # fmt: skip


def window_libraries(arguments: list[str]) -> dict[str, str]:
    """The system libraries that this command line needs."""
    if _WITHOUT_WINDOW.intersection(arguments[:1]):
        return {}
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    on_x11 = os.environ.get("QT_QPA_PLATFORM", default) == "xcb"
    return system.QT | system.QT_ON_X11 if on_x11 else system.QT


def main(arguments: list[str]) -> None:
    try:
        environment.prepare()
        if not system.provide(window_libraries(arguments)):
            sys.exit(1)
    except KeyboardInterrupt:
        sys.exit("The set-up was interrupted. Run this again to finish it.")
    # -P keeps Python files in the user's folder from shadowing libraries.
    command = [str(environment.program("python")), "-P", "-m", "workbench", *arguments]
    if os.name == "nt":
        # Windows cannot replace a process. Ctrl+C reaches both, and is the child's to handle.
        import signal
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])

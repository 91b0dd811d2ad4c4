"""Sets up whatever is missing, then runs `workbench` with the same arguments."""

import os
import sys

import environment
import system


def window_libraries(arguments: "list[str]") -> "dict[str, str]":
    """The system libraries that this command line needs. Only files, or none, open the window."""
    displays = [("wayland", "WAYLAND_DISPLAY"), ("xcb", "DISPLAY")]
    platforms = [name for name, variable in displays if os.environ.get(variable)]
    chosen = os.environ.get("QT_QPA_PLATFORM")
    platforms = chosen.split(";") if chosen else platforms
    return system.qt(platforms[0]) if platforms and all(map(os.path.exists, arguments)) else {}


def main(arguments: "list[str]") -> None:
    try:
        environment.prepare()
        system.provide(window_libraries(arguments))  # The program names any that it still lacks.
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

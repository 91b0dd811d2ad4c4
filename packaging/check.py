"""Sets up whatever is missing, then runs the linters, the type checker and the tests.

Any arguments go to pytest. With none, the whole suite runs in two processes.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import compress

import system
from environment import ROOT, prepare, program, say

_BEFORE_THE_TESTS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    # So that a failed download is one message and not every test's.
    ["workbench", "data"],
    ["workbench", "data", "--model", "best"],
]
_INSTALL_TESTS = "tests/packaging/test_install.py"
# Whole files in their own order, so that a file's or a package's fixtures are seldom made twice.
_THE_REST = ["--ignore", _INSTALL_TESTS, "-n", "2", "--dist=loadfile", "--no-loadscope-reorder"]


def _fails(check: "list[str]", aside: bool = False) -> bool:
    """One that runs `aside` keeps its output until it ends."""
    heading = f"\n== {' '.join(check)}"
    command = [str(program(check[0])), *check[1:]]
    if not aside:
        say(heading)
        return subprocess.call(command, cwd=ROOT) != 0
    pipe, both = subprocess.PIPE, subprocess.STDOUT
    done = subprocess.run(command, cwd=ROOT, stdout=pipe, stderr=both, errors="replace")
    say(f"{heading}\n{done.stdout}")
    return done.returncode != 0


def main(arguments: "list[str]") -> None:
    prepare("test")
    system.require({**system.qt("xcb", "wayland"), **system.FOR_TESTS})
    # A new user's first run takes as long as these checks do, so it has the other core meanwhile.
    aside = [] if arguments else [["pytest", _INSTALL_TESTS]]
    with ThreadPoolExecutor() as pool:
        results = pool.map(lambda check: _fails(check, aside=True), aside)
        failed = list(filter(_fails, _BEFORE_THE_TESTS))
        failed += compress(aside, results)
    failed += filter(_fails, [["pytest", *(arguments or _THE_REST)]])
    if failed:
        sys.exit(f"\nFailed: {', '.join(map(' '.join, failed))}")
    say("\nAll checks passed.")


if __name__ == "__main__":
    main(sys.argv[1:])

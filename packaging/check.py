"""Sets up whatever is missing, then runs the linters, the type checker and the tests.

Any arguments go to pytest.
"""

import subprocess
import sys

import environment
import system


def main(arguments: list[str]) -> None:
    environment.prepare("test")
    if not system.provide(system.QT | system.QT_ON_X11 | system.FOR_TESTS):
        sys.exit(1)
    checks = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["lint-imports"],
        # Language data comes first, so that a failed download is one message and not every test's.
        ["workbench", "data"],
        ["pytest", *arguments],
    ]
    failed = []
    for program, *options in checks:
        name = " ".join([program, *options])
        environment.say(f"\n== {name}")
        if subprocess.call([environment.program(program), *options], cwd=environment.ROOT):
            failed.append(name)
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}")
    environment.say("\nAll checks passed.")


if __name__ == "__main__":
    main(sys.argv[1:])

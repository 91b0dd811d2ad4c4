"""Builds dist/sense-workbench: a folder that runs offline, with no Python, on a system like this.

It has an environment of its own in build/, so that nothing installed for development gets in.
"""

import sys

import system
from environment import ROOT, install, program, say, succeeds

BUILD = ROOT / "build"
VENV = BUILD / "venv"
RECIPE = ROOT / "packaging" / "frozen"


def step(task: str, *arguments: object) -> None:
    say(f"{task}. It takes a few minutes.")
    if not succeeds(program("python", VENV), *arguments):
        sys.exit(f"{task} failed.")


def main() -> None:
    install(VENV, f"{ROOT}[bundle]")
    system.require(system.qt("xcb", "wayland"))  # PyInstaller copies them.
    step("Fetching and compiling the language data", RECIPE / "ready_made.py", BUILD / "bundled")
    folders = ["--workpath", BUILD, "--distpath", ROOT / "dist", "--noconfirm"]
    # -P hides the checkout's package. The installed one has its resources inside.
    step("Running PyInstaller", "-Pm", "PyInstaller", *folders, RECIPE / "workbench.spec")
    say(f"Built {ROOT / 'dist' / 'sense-workbench'}")


if __name__ == "__main__":
    main()

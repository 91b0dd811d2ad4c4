"""The set-up scripts, with stand-ins for pip and apt."""

import importlib
import re
import shutil
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name

from workbench.cli.main import commands

ROOT = Path(__file__).parents[2]


@pytest.fixture
def scripts(tmp_path, monkeypatch):
    """The `run` module of a copy of the checkout. Its commands are listed and not run."""
    shutil.copytree(ROOT / "packaging", tmp_path / "packaging")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "packaging")
    run = importlib.import_module("run")
    run.commands, run.failing = [], ()

    def succeeds(*command):
        run.commands.append(" ".join(map(str, command)))
        if "venv" in command:
            run.environment.program("python").parent.mkdir(parents=True)
            run.environment.program("python").touch()
        return not any(word in run.commands[-1] for word in run.failing)

    run.really_succeeds = run.environment.succeeds
    run.environment.succeeds = run.system.succeeds = succeeds
    yield run
    for name in "run", "environment", "system":
        del sys.modules[name]


def installs(scripts, extra=""):
    scripts.commands.clear()
    scripts.environment.prepare(extra)
    return any("pip install" in command for command in scripts.commands)


def test_packages_are_installed_again_only_after_a_change(scripts, tmp_path):
    assert installs(scripts)
    assert not installs(scripts)
    assert installs(scripts, "test")
    assert not installs(scripts, "test") and not installs(scripts)
    (tmp_path / "packaging" / "constraints.txt").write_text("numpy==2.0.0\n")
    assert installs(scripts)
    assert installs(scripts, "test")


def test_a_failed_install_is_tried_again(scripts):
    scripts.failing = ["pip install"]
    with pytest.raises(SystemExit, match="run this again"):
        scripts.environment.prepare()
    scripts.failing = ()
    assert installs(scripts)


@pytest.mark.parametrize(("status", "shown"), [(0, []), (1, list(map(str, range(280, 300))))])
def test_a_step_prints_only_the_end_of_a_failure(scripts, capfd, status, shown):
    step = f"print(*range(300), sep='\\n'); exit({status})"
    assert scripts.really_succeeds(sys.executable, "-c", step) == (status == 0)
    output, errors = capfd.readouterr()
    assert (output, errors.split()) == ("", shown)


def test_only_the_window_needs_qts_libraries(scripts, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    assert not any(scripts.window_libraries([name, "note.txt"]) for name in commands.commands)
    assert "libxcb-cursor0" in scripts.window_libraries(["note.txt"]).values()
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert scripts.window_libraries([]) == scripts.system.QT


@pytest.mark.skipif(sys.platform != "linux", reason="other systems need no libraries")
@pytest.mark.parametrize("root", [True, False])
def test_missing_libraries_are_installed_or_named(scripts, monkeypatch, capsys, root):
    scripts.environment.prepare()
    scripts.failing = ["sudo"]
    monkeypatch.setattr("os.geteuid", lambda: 0 if root else 1000)
    monkeypatch.setattr("shutil.which", lambda program: program)
    assert scripts.system.provide({"libm.so.6": "libc6", "libabsent.so.1": "libabsent1"}) == root
    if root:
        assert scripts.commands[-1].endswith("--no-install-recommends libabsent1")
    else:
        assert capsys.readouterr().err.endswith("sudo apt-get install libabsent1\n")


def test_every_requirement_is_pinned_without_an_address():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = (ROOT / "packaging" / "constraints.txt").read_text().splitlines()
    pins = [re.fullmatch(r"([\w.-]+)==[\w.]+", line) for line in lines if line[0] != "#"]
    assert all(pins)
    for requirements in project["dependencies"], *project["optional-dependencies"].values():
        names = {canonicalize_name(re.match(r"[\w.-]+", name)[0]) for name in requirements}
        assert names <= {canonicalize_name(pin[1]) for pin in pins}

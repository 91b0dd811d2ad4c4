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
    shutil.copytree(ROOT / "resources" / "data", tmp_path / "resources" / "data")
    monkeypatch.syspath_prepend(tmp_path / "packaging")
    run = importlib.import_module("run")
    run.commands, run.failing = [], ()

    def succeeds(*command):
        run.commands.append(" ".join(map(str, command)))
        if "venv" in command:
            shutil.rmtree(run.environment.VENV, ignore_errors=True)
            run.environment.program("python").parent.mkdir(parents=True)
            run.environment.program("python").symlink_to(sys.executable)
            (run.environment.VENV / "pyvenv.cfg").write_text(f"home = {tmp_path}")
        return not any(word in run.commands[-1] for word in run.failing)

    run.really_succeeds = run.environment.succeeds
    run.environment.succeeds = run.system.succeeds = succeeds
    yield run
    for name in "run", "environment", "system", "supported":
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


def made_anew(scripts):
    return any("-m venv --clear" in command for command in scripts.commands)


def test_only_wheels_are_taken(scripts):
    scripts.environment.prepare()
    assert any("--only-binary :all:" in command for command in scripts.commands)


@pytest.mark.parametrize("first_time", [True, False])
def test_a_failed_install_is_tried_again_and_only_a_whole_environment_is_kept(scripts, first_time):
    if not first_time:
        scripts.environment.prepare()
    scripts.failing = ["pip install"]
    with pytest.raises(SystemExit, match="run this again"):
        scripts.environment.prepare("test")
    scripts.failing = ()
    assert installs(scripts, "test")
    assert made_anew(scripts) == first_time


def test_an_interrupted_upgrade_starts_afresh(scripts, monkeypatch):
    def interrupted(*command):
        if "install" in command:
            raise KeyboardInterrupt
        return True

    scripts.environment.prepare()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(scripts.environment, "succeeds", interrupted)
        scripts.environment.prepare("test")
    assert installs(scripts) and made_anew(scripts)


@pytest.mark.parametrize("replacement", ["removed", shutil.which("false")])
def test_an_environment_whose_python_no_longer_serves_is_made_anew(scripts, replacement):
    scripts.environment.prepare()
    python = scripts.environment.program("python")
    python.unlink()
    python.symlink_to(replacement)
    assert installs(scripts) and made_anew(scripts)


def test_another_python_is_used_where_this_one_does_not_serve(scripts, monkeypatch, tmp_path):
    monkeypatch.setattr(scripts.environment.supported, "this_python_serves", lambda: False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"needs the usual build of Python 3\.1\d to 3\.1\d"):
        scripts.environment.prepare()
    assert not scripts.commands
    (tmp_path / "python3.12").symlink_to(sys.executable)
    scripts.environment.prepare()
    assert scripts.commands[0].startswith("python3.12 -m venv")


@pytest.mark.parametrize(
    ("system", "advice"),
    [
        (("macOS", "x86_64", (11,)), "macOS 11 (x86_64). It needs macOS 12 or later"),
        (("Linux", "x86_64", (2, 17)), "It needs Linux with glibc 2.28 or later"),
        (("Linux", "aarch64", (0,)), "Linux without glibc (aarch64)"),
        (("Windows", "win32", (10,)), "It needs a 64-bit Python"),
        (("FreeBSD", "amd64", (0,)), "It needs another system"),
    ],
)
def test_a_system_with_no_wheels_is_told_so_before_anything_is_made(
    scripts, monkeypatch, system, advice
):
    monkeypatch.setattr(scripts.environment.supported, "this_system", lambda: system)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match=re.escape(advice)):
        scripts.environment.prepare()
    assert not scripts.commands


@pytest.mark.parametrize(("status", "shown"), [(0, []), (1, list(map(str, range(280, 300))))])
def test_a_step_prints_only_the_end_of_a_failure(scripts, capfd, status, shown):
    step = f"print(*range(300), sep='\\n'); exit({status})"
    assert scripts.really_succeeds(sys.executable, "-c", step) == (status == 0)
    output, errors = capfd.readouterr()
    assert (output, errors.split()) == ("", shown)


def test_only_the_window_needs_qts_libraries(scripts, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("DISPLAY", ":0")
    (tmp_path / "note.txt").touch()
    assert not any(scripts.window_libraries([name, "note.txt"]) for name in commands.commands)
    assert "libxcb-cursor0" in scripts.window_libraries(["note.txt"]).values()
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert {"libwayland-cursor0", "libegl1"} <= set(scripts.window_libraries([]).values())
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert scripts.window_libraries([]) == scripts.system.qt()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems need no libraries")
@pytest.mark.parametrize("root", [True, False])
def test_missing_libraries_are_installed_or_named(scripts, monkeypatch, root):
    scripts.environment.prepare()
    scripts.failing = ["sudo"]
    monkeypatch.setattr("os.geteuid", lambda: 0 if root else 1000)
    monkeypatch.setattr("shutil.which", lambda program: program)
    needs = {"libm.so.6": "libc6", "libabsent.so.1": "libabsent1"}
    if root:
        scripts.system.require(needs)
        assert scripts.commands[-1].endswith("--no-install-recommends libabsent1")
    else:
        with pytest.raises(SystemExit, match=r"sudo apt install libabsent1$"):
            scripts.system.require(needs)


def test_every_requirement_is_pinned_without_an_address():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = (ROOT / "packaging" / "constraints.txt").read_text().splitlines()
    pins = [re.fullmatch(r"([\w.-]+)[<=]=[\w.]+", line) for line in lines if line[0] != "#"]
    assert all(pins)
    for requirements in project["dependencies"], *project["optional-dependencies"].values():
        names = {canonicalize_name(re.match(r"[\w.-]+", name)[0]) for name in requirements}
        assert names <= {canonicalize_name(pin[1]) for pin in pins}

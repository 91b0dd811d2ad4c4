"""The index has wheels of every library for each system that we list. This needs the network."""

import runpy
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.packaging.newcomer import ROOT

SYSTEMS = runpy.run_path(str(ROOT / "packaging" / "supported.py"))["SYSTEMS"]
_SYS_PLATFORM = {"Linux": "linux", "macOS": "darwin", "Windows": "win32"}


def platform_tags(name, processor, version):
    if name == "Linux":
        newer = [f"manylinux_2_{minor}_{processor}" for minor in range(17, version[1] + 1)]
        return [f"manylinux2014_{processor}", *newer]
    return [f"macosx_{version[0]}_0_{processor}" if name == "macOS" else f"win_{processor}"]


def requirements(name, processor):
    """pip would read their markers as this machine's."""
    there = {"sys_platform": _SYS_PLATFORM[name], "platform_machine": processor}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = map(Requirement, project["dependencies"])
    return [f"{r.name}{r.specifier}" for r in needed if not r.marker or r.marker.evaluate(there)]


@pytest.mark.on_demand
@pytest.mark.parametrize(
    ("name", "processor", "version", "minor"),
    [(*row[:3], minor) for row in SYSTEMS for minor in range(row[3], row[4] + 1)],
    ids=str,
)
def test_pip_finds_wheels(tmp_path, name, processor, version, minor):
    pip = [sys.executable, "-m", "pip", "install", "--dry-run", "--quiet", "--target", tmp_path]
    pip += ["--only-binary", ":all:", "--constraint", ROOT / "packaging" / "constraints.txt"]
    pip += ["--python-version", f"3.{minor}"]
    pip += [f"--platform={tag}" for tag in platform_tags(name, processor, version)]
    done = subprocess.run([*pip, *requirements(name, processor)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

"""Installing and running as a new user does. Those marked `on_demand` take minutes."""

import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.packaging.newcomer import HOME, ROOT, Newcomer

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is Linux's")

PYTHON = f"{sys.base_prefix}/bin/python{sysconfig.get_python_version()}"
LIBRARIES = sysconfig.get_path("purelib")
BORROWED = "/tmp/libraries"


def commit_checkout(folder):
    """A repository of the checkout's files as they are now, committed or not."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=", "-c", "core.compression=0"]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "All"]:
        subprocess.run([*git, *step], cwd=folder, check=True, capture_output=True)


def newcomer_with_repository(home, lent=None):
    user = Newcomer(home, lent)
    commit_checkout(home / "offered")
    user.run("cp", "-r", "offered", "repository")  # git trusts only the user's own.
    return user


def from_git(user):
    return f"git+{(HOME / 'repository').as_uri()}"


def from_wheel(user):
    user.run("venv/bin/pip", "wheel", "--no-deps", "./repository")
    (wheel,) = user.home.glob("*.whl")
    return wheel.name


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    """Has the wheel in `venv`, and borrows our libraries, as installing them takes a minute."""
    user = newcomer_with_repository(tmp_path_factory.mktemp("newcomer"), {LIBRARIES: BORROWED})
    user.run(PYTHON, "-m", "venv", "venv")
    user.run("venv/bin/pip", "install", "--no-deps", from_wheel(user))
    (packages,) = user.home.glob("venv/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(BORROWED)
    return user


def test_the_newcomer_is_not_root_and_has_nothing_of_ours(user):
    assert user.run("id", "-u") != "0\n"
    places = f"{ROOT}/workbench /usr/share/wordnet/data.noun /usr/share/link-grammar/en".split()
    assert not user.run("sh", "-c", 'ls -d "$@" 2>/dev/null; true', "sh", *places)


def test_the_wheel_tags_from_empty_caches_and_then_its_window_works_offline(user):
    assert not list(user.home.glob(".cache/[sh]*"))
    user.assert_tags("venv/bin/workbench")
    assert (user.home / ".cache/sense-workbench/wordnet-3.0/data.noun").is_file()
    with user.offline():
        user.use_window("venv/bin/workbench", "note.txt")
    assert not (user.home / ".cache/Microsoft").exists(), "onnxruntime's telemetry is on."
    assert (user.home / "venv/share/applications/sense-workbench.desktop").is_file()


def test_its_window_works_under_wayland_without_x11s_libraries(user):
    shutil.rmtree(user.home / ".cache/sense-workbench/suggestions", ignore_errors=True)
    with user.without_library("libxcb-cursor.so.0"):
        user.use_window_on_wayland("venv/bin/workbench", "note.txt")


@pytest.mark.parametrize(
    ("display", "library", "package"),
    [
        ("DISPLAY", "libxcb-cursor.so.0", "libxcb-cursor0"),
        ("DISPLAY", "libEGL.so.1", "libegl1"),
        ("WAYLAND_DISPLAY", "libwayland-cursor.so.0", "libwayland-cursor0"),
    ],
)
def test_a_missing_library_gets_the_command_that_installs_it(user, display, library, package):
    command = "env", "-u", "DISPLAY", f"{display}=absent", "venv/bin/workbench"
    with user.without_library(library), user.start(*command) as process:
        errors = process.communicate(timeout=60)[1]
    assert process.returncode == 1
    assert errors.startswith("workbench: ") and errors.endswith(f"sudo apt install {package}\n")


def test_a_git_url_installs_the_same_files_as_the_wheel(user):
    def files(record):
        return {line for line in record.read_text().splitlines() if line.startswith("workbench/")}

    user.run("venv/bin/pip", "install", "--no-deps", "--target", "from-git", from_git(user))
    (ours,) = user.home.glob("from-git/sense_workbench*/RECORD")
    (wheels,) = user.home.glob("venv/lib/*/site-packages/sense_workbench*/RECORD")
    assert files(ours) == files(wheels)
    assert any(line.startswith("workbench/resources/models/fast/") for line in files(ours))


@pytest.mark.on_demand
@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_pip_installs_all_that_is_needed(tmp_path, source):
    user = newcomer_with_repository(tmp_path)
    user.run(PYTHON, "-m", "venv", "venv")
    user.run("venv/bin/pip", "install", source(user))
    user.run("rm", "-r", "repository")
    if source is from_git:  # Either door may be the first to fetch the data.
        user.use_window("venv/bin/sense-workbench", "note.txt")
    user.assert_tags("venv/bin/workbench")
    if source is from_wheel:
        user.use_window("venv/bin/workbench", "note.txt")

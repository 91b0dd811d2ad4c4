"""A new user's machine, made of this one with bubblewrap.

The user is not root and has an empty home. The checkout, our own home with its caches, and the
system's WordNet and link dictionary are not there.
"""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
HOME = Path("/tmp/zoë's home")
"""As the user sees it."""
NOTE = "The egret caught a fish in the café’s pond.\n"

_NOBODY = 65534
_HIDDEN = [
    "/tmp", Path.home(), ROOT, "/usr/share/wordnet", "/usr/share/link-grammar",
    "/usr/share/nltk_data", "/usr/local/share/nltk_data",
]  # fmt: skip
_NO_PROGRAMS = ["/usr/bin", "/usr/sbin", "/usr/local", "/opt", *Path("/usr/lib").glob("python*")]
_OUR_TOOLS = "/usr/bin/setpriv", "/usr/bin/env", "/usr/bin/sh"
_OUR_SETTINGS = (
    "WORKBENCH_", "XDG_", "PYTHON", "QT_", "NUMBA_", "NLTK_", "VIRTUAL_ENV", "WAYLAND_", "TMPDIR",
    "HF_HOME", "HF_HUB_CACHE", "XAUTHORITY",
)  # fmt: skip


class Newcomer:
    def __init__(self, home, lent=None, python=True):
        """`home` is where HOME really is. `lent` maps our folders to where the user reads them."""
        self.home, self._options = home, []
        home.chmod(0o777)
        (home / "note.txt").write_text(NOTE, "utf-8")
        self._hidden = [*_HIDDEN, *([] if python else _NO_PROGRAMS)]
        kept = ["/tmp/.X11-unix", *([sys.base_prefix] if python else _OUR_TOOLS)]
        self._lent = {place: place for place in kept} | (lent or {})
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith(_OUR_SETTINGS)}
        self.variables["HOME"] = str(HOME)

    @contextmanager
    def _with(self, *options):
        before, self._options = self._options, [*self._options, *options]
        try:
            yield
        finally:
            self._options = before

    def offline(self):
        return self._with("--unshare-net")

    def without_library(self, name):
        [file] = Path("/usr/lib").glob(f"*-linux-gnu/{name}")
        return self._with("--ro-bind", "/dev/null", file.resolve())

    def _command(self, arguments):
        """bwrap's arguments build the file system in order."""
        hidden = [Path(place) for place in self._hidden if Path(place).is_dir()]
        command = ["bwrap", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"]
        for place in [*hidden, "/dev/shm"]:
            command += ["--perms", "1777", "--tmpfs", place]
        for ours, place in self._lent.items():
            if any(map(Path(place).is_relative_to, hidden)):
                command += ["--dir", Path(place).parent, "--ro-bind-try", ours, place]
        command += ["--bind", self.home, HOME, "--chdir", HOME, "--setenv", "PATH", "/usr/bin"]
        command += ["--unshare-pid", "--die-with-parent", *self._options]
        if os.geteuid() == 0:
            command += ["setpriv", f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"]
        return [*command, *arguments]

    def start(self, *arguments, stdin=subprocess.DEVNULL):
        return subprocess.Popen(
            self._command(arguments),
            env=self.variables,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, *arguments):
        """Gives the output of a command that has to succeed."""
        with self.start(*arguments) as process, _killed_after(process):
            output, errors = process.communicate(timeout=900)
        assert process.returncode == 0, output + errors
        return output

    def assert_tags(self, program, *options):
        sentence = json.loads(self.run(program, "tag", "note.txt", *options))
        assert sentence["text"] == NOTE.strip()
        assert sentence["targets"][0]["sense"] == "egret%1:05:00::"  # Its only one.

    def _has_suggestions(self):
        for file in self.home.glob(".cache/sense-workbench/suggestions/*.db"):
            address = f"{file.as_uri()}?mode=ro"
            with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as cache:
                if cache.execute("SELECT 1 FROM posting").fetchone():
                    return True
        return False

    def use_window(self, *arguments):
        """Opens it on a real X server, waits for its worker's first analysis, and quits by key."""

        def xdotool(*words):
            found = subprocess.run(["xdotool", *words], env=self.variables, capture_output=True)
            return found.stdout.split()

        with _screen() as self.variables["DISPLAY"], self.start(*arguments) as process:
            with _killed_after(process):
                title = " - Sense Workbench$"
                window = _wait(
                    process, lambda: xdotool("search", "--onlyvisible", "--name", title)
                )[0]
                _wait(process, self._has_suggestions)
                xdotool("windowfocus", "--sync", window, "sleep", "0.5", "key", "ctrl+q")
                errors = process.communicate(timeout=60)[1]
            assert process.returncode == 0 and "Traceback" not in errors, errors

    def use_window_on_wayland(self, *arguments):
        """Opens it under Weston with no X server, until it has drawn and analysed the text."""
        log = self.home / "wayland.log"
        log.unlink(missing_ok=True)

        def is_drawn():
            said = log.read_text("utf-8", "replace") if log.exists() else ""
            return re.search(r'(?s)set_title\(".* - Sense Workbench"\).*\.attach\(wl_buffer', said)

        # Weston has no keyboard here, so the shell passes on Ctrl+C when its input ends.
        script = 'env --default-signal=INT "$@" 2>wayland.log & read _; kill -INT $!; wait $!'
        with _compositor() as socket, self._with("--bind", socket, "/tmp/wayland"):
            settings = "-u", "DISPLAY", "WAYLAND_DISPLAY=/tmp/wayland", "WAYLAND_DEBUG=client"
            command = "env", *settings, "sh", "-c", script, "sh", *arguments
            with self.start(*command, stdin=subprocess.PIPE) as process, _killed_after(process):
                _wait(process, lambda: is_drawn() and self._has_suggestions())
                process.communicate(timeout=60)
        assert process.returncode == 0 and "Traceback" not in log.read_text("utf-8", "replace")


def _wait(process, condition):
    deadline = time.monotonic() + 300
    while not (result := condition()):
        assert process.poll() is None, process.communicate()[1]
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return result


@contextmanager
def _compositor():
    """A Wayland compositor with no screen. Gives its socket."""
    command = ["weston", "--backend=headless-backend.so", "--socket=wayland", "--no-config"]
    with tempfile.TemporaryDirectory() as folder:
        variables = os.environ | {"XDG_RUNTIME_DIR": folder}
        with subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL) as server:
            try:
                socket = Path(folder, "wayland")
                _wait(server, socket.exists)
                socket.chmod(0o777)
                yield socket
            finally:
                server.terminate()


@contextmanager
def _killed_after(process):
    try:
        yield
    finally:
        process.kill()


@contextmanager
def _screen():
    """A virtual X server, on a display number that is free."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()

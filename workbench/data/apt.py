"""Unpacks Debian packages into a folder, with no need for root. apt checks their signatures."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from workbench.data.resources import Percent

# The system's hooks and extra indexes serve its own package lists, and some need root.
_SETTINGS = """
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear Acquire::IndexTargets::deb::DEP-11;
Acquire::Languages "none";
Acquire::Retries "1";
Acquire::http::Timeout "30";
APT::Update::Error-Mode "any";
APT::Status-Fd "1";
Dir::Cache "";
Dir::Cache::pkgcache "";
Dir::Cache::srcpkgcache "";
"""


def _run(command: Sequence[str | Path], work: Path, percent: Percent) -> None:
    """Raises OSError with the program's first complaint if it fails."""
    complaints = []
    with subprocess.Popen(
        command,
        cwd=work,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            if line.startswith("dlstatus:"):
                percent(int(line.split(":")[2].split(".")[0]))
            elif line.startswith(("E: ", "W: Failed", "dpkg-deb: ")):
                complaints.append(line.partition(": ")[2].strip())
    if process.returncode:
        raise OSError(complaints[0] if complaints else f"{command[0]} failed")


def unpack(packages: Sequence[str], inner: str, folder: Path, percent: Percent) -> None:
    """Fills `folder` with what the packages would install in the folder `inner`."""
    if not shutil.which("apt-get"):
        raise FileNotFoundError("this system has no apt")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        (work / "apt.conf").write_text(_SETTINGS)
        apt = ["apt-get", "-q", "-c", "apt.conf"]
        try:
            _run([*apt, "download", *packages], work, percent)
        except OSError:
            # A fresh machine has no package lists, and old ones name versions that are gone.
            (work / "lists" / "partial").mkdir(parents=True)
            apt += ["-o", f"Dir::State::Lists={work / 'lists'}"]
            apt += ["-o", f"Dir::State::status={os.devnull}"]  # What is installed is no matter.
            unreached = None
            try:
                _run([*apt, "update"], work, percent)
            except OSError as error:  # One broken source need not stop the others.
                unreached = error
            try:
                _run([*apt, "download", *packages], work, percent)
            except OSError as error:
                raise unreached or error from None
        for archive in work.glob("*.deb"):
            _run(["dpkg-deb", "--extract", archive, "root"], work, percent)
        shutil.copytree(work / "root" / inner.lstrip("/"), folder, dirs_exist_ok=True)

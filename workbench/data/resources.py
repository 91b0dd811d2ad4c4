"""Finds a language resource, or fetches it into the cache."""

import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from workbench.data.compiled import bundled, compiled
from workbench.data.digests import content_digest, digest, files_under, first_mismatch
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress

Percent = Callable[[int], None]
Fetch = Callable[[Path, Percent], None]
"""Fills an empty folder, or raises OSError."""

WITH_THE_PROGRAM = "this program's own folder"


@dataclass(frozen=True, slots=True)
class ResourceLocation:
    """Where a language resource is, and where it came from."""

    name: str
    folder: Path
    origin: str


def pointed_folder(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().absolute() if value else None


def first_missing(folder: Path, files: Sequence[str]) -> str | None:
    return next((file for file in files if not (folder / file).is_file()), None)


def first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")


@dataclass(frozen=True, slots=True)
class LanguageResource:
    """A data set that the product needs, such as WordNet: how to find, check and fetch it."""

    name: str
    variable: str
    """The environment variable that points at a folder of the user's choice."""
    files: Sequence[str]
    """What any such folder must hold."""
    is_release: Callable[[Path], bool]
    """Whether a folder that has the files holds the release that we want."""
    debian_folder: Path
    cache_name: str
    routes: Sequence[tuple[str, Fetch]]
    """The ways to get it, each with a description, in the order to try them."""
    hashes: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of the release's files, by which an unedited copy is known."""

    def digest(self) -> bytes:
        """Of what `source` gives, with no fetching. Only the user's own folder can be edited."""
        folder = pointed_folder(self.variable)
        if folder and first_mismatch(folder, self.hashes):
            return content_digest(files_under(folder))
        return digest(self.cache_name)

    def _is_in(self, folder: Path) -> bool:
        return not first_missing(folder, self.files) and self.is_release(folder)

    def _fetch(self, folder: Path, progress: Progress) -> None:
        def percent(done: int) -> None:
            progress(f"Fetching {self.name}", done, 100)

        causes = []
        for origin, fetch in self.routes:
            percent(0)
            try:
                fetch(folder, percent)
                if not self._is_in(folder):
                    raise OSError("it gave another release, or a damaged copy")
            except OSError as error:
                causes.append(f"{origin}: {first_line(error)}")
                shutil.rmtree(folder)
                folder.mkdir()
            else:
                (folder / "origin.txt").write_text(origin, "utf-8")
                percent(100)
                return
        raise WorkbenchError(
            f"Cannot fetch {self.name} ({'; '.join(causes)}). "
            f"Check the network and try again, or set {self.variable} to a folder that holds it."
        )

    def source(self, progress: Progress) -> ResourceLocation:
        """The user's folder, the program's, the system's, or else the cache's, fetched once."""
        if folder := pointed_folder(self.variable):
            if missing := first_missing(folder, self.files):
                raise WorkbenchError(
                    f"{self.variable} is {folder}, which has no {missing}. "
                    f"Set it to a folder that holds {self.name}, or unset it."
                )
            return ResourceLocation(self.name, folder, self.variable)
        if (folder := bundled(self.cache_name)) and self._is_in(folder):
            return ResourceLocation(self.name, folder, WITH_THE_PROGRAM)
        if self._is_in(self.debian_folder):
            return ResourceLocation(self.name, self.debian_folder, "the system's packages")
        folder = compiled(self.cache_name, lambda empty: self._fetch(empty, progress), self._is_in)
        return ResourceLocation(self.name, folder, (folder / "origin.txt").read_text("utf-8"))

"""Telling text from other files, and so which files of a folder are read and which are left out."""

import gzip
import os
import re
import zipfile
from collections.abc import Container
from dataclasses import dataclass, field
from mimetypes import guess_type
from pathlib import Path, PurePosixPath

from workbench.formats.archives import DAMAGE
from workbench.formats.files import decode
from workbench.formats.signatures import OPENING, UNREAD, suffix_by_content
from workbench.formats.tables.text_column import TEXT_HEADINGS
from workbench.model.errors import WorkbenchError

_JSON = (".json", ".jsonl", ".ndjson")
_TEXT_FIELD = re.compile(rf'(?i)"(full_)?({"|".join(TEXT_HEADINGS)})"\s*:\s*["\[]')
"""Unlike the metadata that often lies beside texts."""
_NOT_TEXT = "not text"
_UNPACKED = "also here unpacked"
_HIDDEN = (".", "~$", "__MACOSX")
"""The second is an Office lock."""
_COMPANIONS = {
    ".gold.key.txt": (".data.xml", ".xml"),
    ".key.txt": (".data.xml", ".xml"),
    ".key": (".xml", ".pos", ".data.xml"),
    ".sensemap": (".xml", ".pos"),
}
"""Files that belong to a corpus beside them, with the endings that it may have."""


def printable(name: str) -> str:
    """A file's name may hold bytes that are no characters."""
    return name.encode(errors="replace").decode()


@dataclass(frozen=True, slots=True)
class FolderListing:
    """The files to read, each with the name for its document, and those that are left out."""

    path: Path
    files: list[tuple[Path, str]] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=dict)
    """Their names, by the reason."""

    def note(self, most: int | None = None) -> str:
        """What was left out, with at `most` so many names for each reason. "" if nothing was."""
        parts = []
        for reason, names in self.left_out.items():
            more = len(names) - len(names[:most])
            parts.append(
                f"{', '.join(names[:most])}{f' and {more:,} more' * (more > 0)} ({reason})"
            )
        folder = printable(self.path.resolve().name)
        return f"Left out of {folder}: {'; '.join(parts)}." if parts else ""


def _is_companion(file: Path) -> bool:
    name = file.name.removesuffix(".gz")
    return any(
        file.with_name(name.removesuffix(ending) + other + packed).is_file()
        for ending, others in _COMPANIONS.items()
        if name.endswith(ending)
        for other in others
        for packed in ("", ".gz")
    )


def _why_zip_is_left_out(file: Path, known: Container[str]) -> str | None:
    with zipfile.ZipFile(file) as archive:
        members = [PurePosixPath(name) for name in archive.namelist() if not name.endswith("/")]
    texts = [m for m in members if m.suffix.lower() in known or m.suffix in ("", ".gz", ".zip")]
    texts = [member for member in texts if not member.name.startswith(_HIDDEN)]
    if texts and any(
        all((f / m).is_file() for m in texts) for f in (file.parent, file.with_suffix(""))
    ):
        return _UNPACKED
    return None if texts else _NOT_TEXT


def _why_left_out(file: Path, known: Container[str]) -> str | None:
    if file.is_dir():
        return "link to a folder" if file.is_symlink() else "unreadable"
    if not file.is_file():
        return "unreadable"
    is_packed = file.suffix.lower() == ".gz"
    inner = file.with_suffix("") if is_packed else file
    suffix = inner.suffix.lower()
    if is_packed and inner.is_file():
        return _UNPACKED
    if inner.name.endswith((".key.txt", ".typesystem.xml")):
        return "sense keys" if suffix == ".txt" else "corpus markup"
    if suffix in known and suffix not in _JSON:
        return None
    if suffix != ".svg" and (guess_type(inner)[0] or "").startswith(("image/", "audio/", "video/")):
        return _NOT_TEXT  # Unopened, as there may be thousands.
    if suffix in UNREAD:
        return UNREAD[suffix]
    try:
        if suffix == ".zip" and not is_packed:
            return _why_zip_is_left_out(file, known)
        with gzip.open(file) if is_packed else file.open("rb") as stream:
            opening = stream.read(OPENING)
        if not opening:
            return "empty"
        found = suffix if suffix in _JSON else suffix_by_content(opening, file.name)
        if found in _JSON:
            return None if _TEXT_FIELD.search(decode(opening, file.name)) else "code or data"
        return UNREAD.get(found)
    except DAMAGE:
        return "unreadable"
    except WorkbenchError:
        return _NOT_TEXT


def list_folder(folder: Path, known: Container[str]) -> FolderListing:
    """A file is read if its extension is `known`, or else if it opens as a text or corpus."""
    found: list[Path] = []
    for parent, folders, files in os.walk(folder, onerror=lambda e: found.append(Path(e.filename))):
        folders[:] = [name for name in folders if not name.startswith(_HIDDEN)]
        found.extend(Path(parent, name) for name in files if not name.startswith(_HIDDEN))
        found.extend(filter(Path.is_symlink, (Path(parent, name) for name in folders)))
    listing = FolderListing(folder)
    for file in sorted(found):
        name = printable(file.relative_to(folder).as_posix())
        try:
            if _is_companion(file):
                continue
            reason = _why_left_out(file, known)
        except PermissionError:
            reason = "unreadable"
        if reason:
            listing.left_out.setdefault(reason, []).append(name)
        else:
            listing.files.append((file, name))
    return listing

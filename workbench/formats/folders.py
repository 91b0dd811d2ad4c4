"""Telling text from other files, and so which files of a folder are read and which are left out."""

import os
import re
from collections.abc import Container
from dataclasses import dataclass, field
from mimetypes import guess_type
from pathlib import Path

from workbench.formats.files import decode
from workbench.model.errors import WorkbenchError

_MARKUP = {
    "subtitles": ".srt .vtt .sbv .sub .ass .ssa .ttml .lrc",
    "transcription markup": ".cha .eaf .textgrid .trs .exb .flextext",
    "corpus markup": ".conll .conllx .conllup .cupt .vrt .vert .mrg .ptb .psd .ann .xmi .tcf",
    "sense keys": ".key .sensemap",
    "document markup": ".tex .bib .rst .org .adoc .sgm .sgml .eml .mbox .mht .mhtml .svg .ps .eps",
    "code or data": ".json .yaml .yml .toml .ini .cfg .dtd .xsd .xsl .css .js .py .r .sh .pl .sql "
    ".bat .c .h .cpp .java .praat .ipynb",
}
"""Kinds of file whose characters are not running text, and that we have no reader for."""
_KINDS = {suffix: kind for kind, suffixes in _MARKUP.items() for suffix in suffixes.split()}
_SIGNATURES = {
    "subtitles": r"\A\s*WEBVTT|^\d[\d:]+[,.]\d+ --> \d",
    "transcription markup": r'\A\s*(@UTF8|@Begin|File type = "ooTextFile)',
    "corpus markup": r"^1(\t[^\t\n]+){9}|\A\s*\( ?\(?(S|ROOT|TOP) \(",
    "document markup": r"\A\s*(<[?!]|<(html|body|TEI|corpus|doc|text)\b"
    r"|\{\\rtf|%PDF|%!PS|\\documentclass)",
    "code or data": r'\A\s*(#!/|\[?\s*\{\s*")',
}
"""How they open, for a file whose extension says nothing."""
_JSON = (".json", ".jsonl", ".ndjson")
_OUR_JSON = re.compile(r'\A\s*\{(?=.*"document": ?")(?=.*"text": ?")')
"""Our own export, unlike the metadata that often lies beside texts."""
_SAMPLE = 2048
_NOT_TEXT = "not text"
_HIDDEN = (".", "~$")
"""The second is an Office lock."""
_COMPANIONS = {
    ".gold.key.txt": (".data.xml", ".xml"),
    ".key.txt": (".data.xml", ".xml"),
    ".key": (".xml", ".pos", ".data.xml"),
    ".sensemap": (".xml", ".pos"),
}
"""Files that belong to a corpus beside them, with the endings that it may have."""


def markup_of(path: Path, data: bytes = b"") -> str | None:
    """The kind of markup in a file of an extension that we do not read. None for plain text."""
    opening = decode(data[:_SAMPLE], path.name) if data else ""
    signed = (kind for kind, sign in _SIGNATURES.items() if re.search(sign, opening, re.MULTILINE))
    return _KINDS.get(path.suffix.lower()) or next(signed, None)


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
    return any(
        file.with_name(file.name.removesuffix(ending) + other).is_file()
        for ending, others in _COMPANIONS.items()
        if file.name.endswith(ending)
        for other in others
    )


def _why_left_out(file: Path, known: Container[str]) -> str | None:
    if file.is_dir():
        return "link to a folder" if file.is_symlink() else "unreadable"
    if not file.is_file():
        return "unreadable"
    if file.name.endswith((".key.txt", ".typesystem.xml")):
        return "sense keys" if file.suffix == ".txt" else "corpus markup"
    is_json = file.suffix.lower() in _JSON
    if file.suffix.lower() in known and not is_json:
        return None
    if not is_json and (kind := markup_of(file)):
        return kind
    if (guess_type(file)[0] or "").startswith(("image/", "audio/", "video/")):
        return _NOT_TEXT  # Unopened, as there may be thousands.
    try:
        with file.open("rb") as stream:
            opening = stream.read(_SAMPLE)
        if is_json:
            return None if _OUR_JSON.search(decode(opening, file.name)) else "code or data"
        return markup_of(file, opening) if opening else "empty"
    except OSError:
        return "unreadable"
    except WorkbenchError:
        return _NOT_TEXT


def list_folder(folder: Path, known: Container[str]) -> FolderListing:
    """A file is read if its extension is `known`, or else if it holds plain text."""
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

"""Getting at what a file holds: its bytes, its text, or the XML files of an archive."""

import codecs
import logging
import re
import sys
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from workbench.formats.archives import DAMAGE, BoundedZipFile
from workbench.formats.limits import LARGEST_FILE, check_size
from workbench.model.errors import WorkbenchError

STANDARD_INPUT = Path("-")
XML_SUFFIXES = (".xml", ".tei", ".pos")
"""The last is that of NLTK's lexical samples."""
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x14\x16-\x19\x1c-\x1f]")
"""Less the mark that CHAT puts around times."""
_MOST_CONTROL = 0.02
"""A stray control character is found in real texts. Random bytes hold about 9%."""
_WINDOWS = "sloppy-windows-1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode(_WINDOWS), error.end


codecs.register_error(_WINDOWS, _as_windows)


def read_bytes(path: Path) -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(LARGEST_FILE + 1)
        else:
            check_size(path.stat().st_size, path.name)
            with path.open("rb") as file:
                data = file.read(path.stat().st_size or LARGEST_FILE + 1)
    except OSError as error:
        raise WorkbenchError(f"Cannot read {path}: {error.strerror}. Check the file.") from error
    check_size(len(data), str(path))
    return data


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 with its mark, Windows-1252, or UTF-8 with bytes of Windows-1252 in it."""
    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # It complains of what we report better.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "latin-1"])
    text = decoded.unicode_markup or ""
    if "\0" in text or len(_CONTROL.findall(text)) > 1 + _MOST_CONTROL * len(text):
        raise WorkbenchError(
            f"{name} is a binary file, not text. Choose a text, or save it as UTF-8."
        )
    if decoded.original_encoding != "latin-1":
        return text  # Unmended, as a sound text may quote mojibake.
    import ftfy  # Slow to load. It also registers the codec.

    data = text.encode("latin-1")
    text = data.decode(_WINDOWS)
    # ftfy tells well whether there is UTF-8 in it, but would leave letters such as ə and ŋ in two.
    return text if ftfy.fix_encoding(text) == text else data.decode("utf-8", errors=_WINDOWS)


def with_line_feeds(text: str) -> str:
    """With a line feed for every line end. CR LF that was converted twice is one line end."""
    return re.sub(r"\r(?<!\r\r)\r*+\n", "\n", text).replace("\r", "\n")


def decode_lines(data: bytes, name: str) -> str:
    """As `decode`, with a line feed for every line end."""
    return with_line_feeds(decode(data, name))


def xml_members(
    path: Path, wanted: Callable[[str], bool] = lambda stem: True
) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The XML files of a zip archive such as NLTK's SemCor, in order of name, folders aside."""
    try:
        with BoundedZipFile(path) as archive:
            members = {
                PurePosixPath(member.filename): member
                for member in archive.infolist()
                # macOS adds a hidden twin of each file that it packs.
                if member.filename.endswith(XML_SUFFIXES) and "__MACOSX/" not in member.filename
            }
            if not members:
                raise zipfile.BadZipFile("it has no XML file")
            for name in sorted(members, key=lambda name: name.name):
                if wanted(name.stem):
                    check_size(members[name].file_size, name.name, " when unpacked")
                    yield name, archive.read(members[name])
    except DAMAGE as error:
        raise WorkbenchError(f"Cannot read {path}: {error}. Give a tagged corpus.") from error

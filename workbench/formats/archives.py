"""Unpacking gzip and zip files, within the limits."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.formats import limits
from workbench.model.errors import WorkbenchError

DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)
"""A password and an unknown method of compression are each a `RuntimeError`."""
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""`zipfile` unpacks bzip2 and LZMA with no limit on memory."""


def _damaged(name: str, error: Exception) -> WorkbenchError:
    return WorkbenchError(f"{name} cannot be unpacked ({error}). Give the unpacked files instead.")


def gunzip(data: bytes, name: str) -> bytes:
    """The size is counted first, so that too large a file is refused in little memory."""
    try:
        with gzip.GzipFile(fileobj=BytesIO(data)) as stream:
            limits.check_size(stream.seek(limits.LARGEST_FILE + 1), name, " when unpacked")
        return gzip.decompress(data)
    except DAMAGE as error:
        raise _damaged(name, error) from error


class BoundedZipFile(zipfile.ZipFile):
    """`ZipFile.read` would unpack a gigabyte before it cut that to the member's stated size."""

    def read(self, name: str | zipfile.ZipInfo, pwd: bytes | None = None) -> bytes:
        member = self.getinfo(name) if isinstance(name, str) else name
        with self.open(member, pwd=pwd) as stream:
            return stream.read(member.file_size)


def open_zip(data: bytes, name: str) -> zipfile.ZipFile:
    """No more is unpacked than the size that the archive's directory states."""
    archive = BoundedZipFile(BytesIO(data))
    members = archive.infolist()
    if any(member.compress_type not in _BOUNDED_METHODS for member in members):
        raise WorkbenchError(f"{name} is packed by another method than Deflate. Unpack it first.")
    limits.check_size(sum(member.file_size for member in members), name, " when unpacked")
    if len(members) > limits.MOST_PACKED_FILES:
        raise WorkbenchError(f"{name} has over {limits.MOST_PACKED_FILES:,} files. Unpack it.")
    return archive


def unpacked_size(data: bytes, name: str) -> int:
    with open_zip(data, name) as archive:
        return sum(member.file_size for member in archive.infolist())


def repacked(data: bytes, name: str) -> BytesIO:
    """For a library that unpacks by itself, and would go on past a member's stated size."""
    with open_zip(data, name) as archive, zipfile.ZipFile(copy := BytesIO(), "w") as stored:
        for member in dict.fromkeys(archive.namelist()):
            stored.writestr(member, archive.read(member))
    copy.seek(0)
    return copy


@contextmanager
def unzipped(data: bytes, name: str) -> Iterator[Path]:
    """A private temporary folder with the archive's files, where corpora find their key files."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as parent:
        folder = Path(parent, Path(name).name)
        folder.mkdir()
        try:
            with open_zip(data, name) as archive:
                archive.extractall(folder)  # It keeps every path inside, and makes no links.
        except DAMAGE as error:
            raise _damaged(name, error) from error
        yield folder

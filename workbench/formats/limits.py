"""How much a file may hold. Each limit is far above a real text's, and is checked early."""

import re
import zipfile
from io import BytesIO

from workbench.model.errors import WorkbenchError

LARGEST_FILE = 200 * 2**20
"""In bytes: as it lies on the disk, and also unpacked."""
DEEPEST_NESTING = 256
"""That of libxml2, which enforces it for XML and HTML."""
LONGEST_WORD = 100_000
"""Characters with no space among them."""
LONGEST_GIVEN_SENTENCE = 2_000
"""Tokens in a sentence of a corpus, which we may not cut."""

_TOO_LONG = re.compile(rf"(?<!\S)\S{{{LONGEST_WORD + 1}}}")


def check_size(size: int, name: str, state: str = "") -> None:
    if size > LARGEST_FILE:
        raise WorkbenchError(f"{name} is over {LARGEST_FILE >> 20} MB{state}. Split it first.")


def check_archive(data: bytes, name: str) -> None:
    """`zipfile` unpacks no more than the size that the archive's directory states."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), name, " when unpacked")


def check_words(text: str, name: str) -> None:
    if found := _TOO_LONG.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise WorkbenchError(
            f"{name}, line {line} has over {LONGEST_WORD:,} characters with no space. Remove them."
        )


def too_deep(name: str, levels: int = DEEPEST_NESTING) -> WorkbenchError:
    return WorkbenchError(f"{name} is nested over {levels} levels deep. Save it as plain text.")

"""Reading any file or folder that we know."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

STANDARD_INPUT = Path("-")
LARGEST_FILE = 200 * 2**20

_MODULES = {".txt": "plain_text", ".text": "plain_text", ".conllu": "conllu"}
_XML_MODULES = {"corpus": "raganato", "contextfile": "semcor"}
"""By the root element."""
_NOT_READ = (".doc", ".docx", ".odt", ".pdf", ".rtf", ".xls", ".xlsx", ".zip", ".gz", ".wbp")
XML_SUFFIXES = (".xml", ".pos")
"""The second is that of NLTK's lexical samples."""
SUFFIXES = (*_MODULES, *XML_SUFFIXES)
"""What a folder is searched for. A file that is named outright is otherwise read as text."""


def files_in(path: Path) -> list[tuple[Path, str]]:
    """A file, or the readable files under a folder, each with the name for its document."""
    if not path.is_dir():
        return [(path, "stdin" if path == STANDARD_INPUT else path.name)]
    found = [
        (file, file.relative_to(path).as_posix())
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in SUFFIXES and file.is_file()
        if not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    if not found:
        raise WorkbenchError(f"{path} holds no {', '.join(SUFFIXES)} file. Choose another folder.")
    return found


def read_bytes(path: Path) -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(LARGEST_FILE + 1)
        else:
            with path.open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise WorkbenchError(f"Cannot read {path}: {error.strerror}. Check the file.") from error
    if len(data) > LARGEST_FILE:
        raise WorkbenchError(f"{path} is larger than {LARGEST_FILE >> 20} MB. Split it first.")
    return data


def read_xml(data: bytes, path: Path, name: str) -> Iterator[Imported]:
    from workbench.formats import lexical_sample
    from workbench.formats.xml_files import parse_xml

    if lexical_sample.is_lexical_sample(data):
        return lexical_sample.read(data, path, name)
    root = parse_xml(data, name)
    if root.tag not in _XML_MODULES:
        raise WorkbenchError(
            f"{name} is not Raganato, SemCor or Senseval XML. Save it as plain text."
        )
    return import_module(f"{__package__}.{_XML_MODULES[root.tag]}").read(root, path, name)


def read_file(path: Path, sentences: SentenceMode = "auto", name: str = "") -> list[Imported]:
    """The documents in one file, which is never written to."""
    name, suffix = name or path.name, path.suffix.lower()
    if suffix in _NOT_READ:
        raise WorkbenchError(f"{name} is a {suffix} file, not text. Save it as plain text first.")
    data = read_bytes(path)
    if suffix in XML_SUFFIXES:
        found = read_xml(data, path, name)
    else:
        module = import_module(f"{__package__}.{_MODULES.get(suffix, 'plain_text')}")
        found = module.read(data, path, name, sentences)
    source = "" if path == STANDARD_INPUT else str(path.resolve())
    imports = [replace(imported, source=source) for imported in found]
    if not any(imported.document.sentences or imported.notes for imported in imports):
        raise WorkbenchError(f"{name} holds no sentences. Check that it is the right file.")
    return imports


def read_files(paths: Iterable[Path], sentences: SentenceMode = "auto") -> Iterator[Imported]:
    for path in paths:
        for file, name in files_in(path):
            yield from read_file(file, sentences, name)

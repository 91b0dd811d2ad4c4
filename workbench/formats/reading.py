"""The table of formats that we read, and reading any file or folder by it."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from workbench.formats.files import STANDARD_INPUT, XML_SUFFIXES, read_bytes
from workbench.formats.folders import FolderListing, list_folder, markup_of, printable
from workbench.lazy_imports import lazy_imports, resolve
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

with lazy_imports():
    from workbench.formats.corpora import conllu, jsonl, lexical_sample, raganato, semcor
    from workbench.formats.prose import docx, html, markdown, pdf, plain_text, tei
    from workbench.formats.prose.markup import name_of
    from workbench.formats.tables import csv, xlsx
    from workbench.formats.xml_files import parse_xml

Reader = Callable[[bytes, Path, str, SentenceMode | None], Iterable[Imported]]
"""Takes a file's bytes, its path, the name for its documents, and how to split sentences."""

_READERS: dict[Reader, tuple[str, ...]] = {
    plain_text.read: (".txt", ".text"),
    markdown.read: (".md", ".markdown"),
    html.read: (".html", ".htm", ".xhtml"),
    docx.read: (".docx",),
    pdf.read: (".pdf",),
    csv.read: (".csv", ".tsv"),
    xlsx.read: (".xlsx",),
    conllu.read: (".conllu",),
    jsonl.read: (".jsonl", ".ndjson", ".json"),
}

_BY_SUFFIX = {suffix: reader for reader, suffixes in _READERS.items() for suffix in suffixes}
SUFFIXES = (*_BY_SUFFIX, *XML_SUFFIXES)
"""A file with another extension is read if it holds plain text."""

_SAVE_AS = {
    ".doc": "DOCX", ".odt": "DOCX", ".rtf": "DOCX", ".pages": "DOCX", ".xls": "XLSX",
    ".ods": "XLSX", ".epub": "plain text", ".zip": "unpacked files", ".gz": "unpacked files",
    ".wbp": "an export",
}  # fmt: skip
_SOUGHT = frozenset((*SUFFIXES, *_SAVE_AS)) - {".wbp", ".zip", ".gz", ".json"}
"""A file of `_SAVE_AS` in a folder is likely a text, so failing to read it is an error."""
_OPENING = 100


def files_in(path: Path) -> FolderListing:
    """A file, or the readable files under a folder."""
    if not path.is_dir():
        return FolderListing(
            path, [(path, "stdin" if path == STANDARD_INPUT else printable(path.name))]
        )
    listing = list_folder(path, _SOUGHT)
    if not listing.files:
        raise WorkbenchError(
            f"{path} holds no file of a kind that we read. Choose another folder. "
            f"{listing.note(most=10)}".rstrip()
        )
    return listing


def _warn(note: str) -> None:
    warnings.warn(note, stacklevel=1)


def read_xml(
    data: bytes, path: Path, name: str, sentences: SentenceMode | None = "auto"
) -> Iterator[Imported]:
    if lexical_sample.is_lexical_sample(data):
        return lexical_sample.read(data, path, name)
    if semcor.is_unquoted(data):
        return semcor.read_unquoted(data, path, name)
    root = parse_xml(data, name)
    match name_of(root):
        case "corpus":
            return raganato.read(root, path, name)
        case "contextfile":
            return semcor.read(root, path, name)
        case "TEI" | "TEI.2" | "teiCorpus":
            return tei.read(root, path, name, sentences)
        case "html":
            return html.read(data, path, name, sentences)
    raise WorkbenchError(f"{name} is not TEI, Raganato, SemCor or Senseval XML. Save it as text.")


def _reader(path: Path, opening: bytes) -> Reader | None:
    """The reader of a file that starts so. None for XML, whose root element decides."""
    suffix = path.suffix.lower()
    if suffix in XML_SUFFIXES or opening.lstrip().startswith(b"<contextfile"):
        return None
    return _BY_SUFFIX.get(suffix, plain_text.read)


def _documents(
    data: bytes, path: Path, name: str, sentences: SentenceMode | None
) -> list[Imported]:
    suffix, reader = path.suffix.lower(), _reader(path, data[:_OPENING])
    if reader is None:
        return list(read_xml(data, path, name, sentences))
    if suffix not in _BY_SUFFIX and path != STANDARD_INPUT and (kind := markup_of(path, data)):
        raise WorkbenchError(
            f"{name} holds {kind}, which we do not read. Save its words as plain text, or to read "
            "it as it is, give it the extension .txt."
        )
    reader = resolve(reader)  # Here, so that a missing library is not taken for a damaged file.
    try:
        return list(reader(data, path, name, sentences))
    except WorkbenchError:
        raise
    except Exception as error:  # The libraries for these three have no one class for a bad file.
        if suffix not in (".docx", ".xlsx", ".pdf"):
            raise
        raise WorkbenchError(
            f"{name} is empty, damaged, locked with a password or no {suffix[1:].upper()} file "
            f"({error}). Open it in its own program, and save it again."
        ) from error


def read_file(
    path: Path, sentences: SentenceMode | None = "auto", name: str = ""
) -> list[Imported]:
    """The documents in one file, which is never written to. With None, prose is left unsplit."""
    name, suffix = name or path.name, path.suffix.lower()
    if suffix in _SAVE_AS:
        raise WorkbenchError(f"{name} is a {suffix} file. Give it as {_SAVE_AS[suffix]} instead.")
    found = _documents(read_bytes(path), path, name, sentences)
    if not any(imported.document.text or imported.notes for imported in found):
        raise WorkbenchError(f"{name} holds no sentences. Check that it is the right file.")
    source = "" if path == STANDARD_INPUT else printable(str(path.resolve()))
    return [replace(imported, source=source) for imported in found]


def read_files(
    paths: Iterable[Path],
    sentences: SentenceMode = "auto",
    report: Callable[[WorkbenchError], object] | None = None,
    tell: Callable[[str], object] = _warn,
) -> Iterator[Imported]:
    """With `report`, a bad file in a folder is passed to that, and the rest go on.

    `tell` hears which files of a folder are no texts.
    """
    for path in paths:
        listing = files_in(path)
        if note := listing.note():
            tell(note)
        for file, name in listing.files:
            try:
                yield from read_file(file, sentences, name)
            except WorkbenchError as error:
                if report is None or file == path:
                    raise
                report(error)

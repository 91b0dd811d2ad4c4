"""The table of formats that we read, and reading any file, folder or archive by it."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from workbench.formats import limits
from workbench.formats.archives import gunzip, unpacked_size, unzipped
from workbench.formats.files import STANDARD_INPUT, decode, read_bytes
from workbench.formats.folders import FolderListing, list_folder, printable
from workbench.formats.signatures import LOOSE, UNREAD, UNREAD_XML, is_vertical, suffix_by_content
from workbench.formats.tables.text_column import TEXT_HEADINGS
from workbench.lazy_imports import lazy_imports, resolve
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

with lazy_imports():
    from workbench.formats.corpora import (
        bnc,
        conll,
        lexical_sample,
        penn,
        raganato,
        semcor,
        tagged_words,
        ufsac,
        vertical_reading,
    )
    from workbench.formats.prose import docx, epub, html, markdown, odt, pdf, plain_text, rtf, tei
    from workbench.formats.speech import chat, elan, subtitles, textgrid, vtt
    from workbench.formats.tables import csv, json_records, xlsx
    from workbench.formats.xml_files import name_of, parse_xml

Reader = Callable[[bytes, Path, str, SentenceMode | None], Iterable[Imported]]
"""Takes a file's bytes, its path, the name for its documents, and how to split sentences."""


def _refusal(name: str, kind: str, or_else: str = "") -> WorkbenchError:
    return WorkbenchError(
        f"{name} holds {kind}, which we do not read. Save its words as plain text{or_else}."
    )


def read_xml(
    data: bytes, path: Path, name: str, sentences: SentenceMode | None = "auto"
) -> Iterator[Imported]:
    """Passes the file to the reader for its root element. A new XML format needs a case here."""
    if lexical_sample.is_lexical_sample(data):
        return lexical_sample.read(data, path, name)
    if semcor.is_unquoted(data):
        return semcor.read_unquoted(data, path, name)
    root = parse_xml(data, name)
    match kind := name_of(root):
        case "corpus" if root.find(".//word[@surface_form]") is not None:
            return ufsac.read(root, path, name, sentences)
        case "corpus":
            return raganato.read(root, path, name)
        case "contextfile":
            return semcor.read(root, path, name)
        case "TEI" | "TEI.2" | "teiCorpus":
            return tei.read(root, path, name, sentences)
        case "text" if root.find(".//u") is not None:  # The Spoken BNC2014.
            return tei.read(root, path, name, sentences)
        case "bncDoc":
            return bnc.read(root, path, name, sentences)
        case "ANNOTATION_DOCUMENT":
            return elan.read(root, path, name, sentences)
        case "html":
            return html.read(data, path, name, sentences)
    raise _refusal(name, UNREAD_XML.get(kind, f"XML with the root element <{kind}>"))


_READERS: dict[Reader, tuple[str, ...]] = {
    plain_text.read: (".txt", ".text"),
    markdown.read: (".md", ".markdown"),
    html.read: (".html", ".htm", ".xhtml"),
    docx.read: (".docx",),
    odt.read: (".odt",),
    rtf.read: (".rtf",),
    epub.read: (".epub",),
    pdf.read: (".pdf",),
    csv.read: (".csv", ".tsv"),
    xlsx.read: (".xlsx",),
    json_records.read: (".jsonl", ".ndjson", ".json"),
    subtitles.read: (".srt", ".ass", ".ssa"),
    vtt.read: (".vtt",),
    chat.read: (".cha",),
    textgrid.read: (".TextGrid",),
    conll.read: (".conllu", ".conllup", ".cupt", ".conllulex", ".conll", ".conllx", ".conll09"),
    vertical_reading.read: (".vrt", ".vert"),
    penn.read: (".mrg", ".ptb", ".psd", ".prd"),
    tagged_words.read: (".pos",),
    read_xml: (".xml", ".tei", ".eaf"),
}

_BY_SUFFIX = {end.lower(): reader for reader, suffixes in _READERS.items() for end in suffixes}
_ARCHIVES = (".gz", ".zip")
_ZIPPED = (".docx", ".odt", ".epub", ".xlsx")
SUFFIXES = (*(suffix for suffixes in _READERS.values() for suffix in suffixes), *_ARCHIVES)
"""A file with another extension is read as the format that it opens as, or as plain text."""

_HEADED = re.compile(
    rf"(?i)\s*([^\t\n]*\t){{0,20}}(word|token|form|{'|'.join(TEXT_HEADINGS)})[\t\r\n]"
)
_SAVE_AS = {".doc": "DOCX", ".pages": "DOCX", ".xls": "XLSX", ".ods": "XLSX", ".wbp": "an export"}
_SOUGHT = frozenset((*_BY_SUFFIX, *_SAVE_AS)) - {".wbp"}
"""A file of `_SAVE_AS` in a folder is likely a text, so failing to read it is an error."""
_BY_LIBRARY = frozenset(
    (docx.read, odt.read, rtf.read, epub.read, pdf.read, xlsx.read, subtitles.read, vtt.read,
     textgrid.read)
)  # fmt: skip
"""Their libraries have no one class of error for a bad file."""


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


def _format_of(data: bytes, path: Path, name: str) -> str:
    """Its usual extension. The content decides where the file's own is used for many formats."""
    suffix = path.suffix.lower()
    if suffix == ".pos":
        return ".xml" if suffix_by_content(data, name) in (".xml", ".sgml") else suffix
    if suffix == ".tsv":
        found = suffix_by_content(data, name)
        is_corpus = found in (".conll", ".vrt") and not _HEADED.match(decode(data, name))
        return found if is_corpus or found == ".webanno" else suffix
    if suffix == ".xml" and is_vertical(data):
        return ".vrt"
    is_text = suffix in (".txt", ".text") or path == STANDARD_INPUT
    if not is_text and (suffix in _BY_SUFFIX or suffix in UNREAD):
        return suffix
    found = suffix_by_content(data, name)
    return ".txt" if not found or (is_text and found in LOOSE) else found


def _in_zip(
    data: bytes, name: str, sentences: SentenceMode | None, budget: limits.UnpackingBudget
) -> list[Imported]:
    """As a folder. A bad file is named in a note, and the rest go on."""
    found: list[Imported] = []
    with unzipped(data, name) as folder:
        budget.spend(sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()))
        listing = list_folder(folder, _SOUGHT)
        notes = [listing.note(most=10)]
        for file, inner in listing.files:
            try:
                found += _documents(read_bytes(file), file, f"{name}/{inner}", sentences, budget)
            except WorkbenchError as error:
                budget.spend(0)  # Past the limit, the whole archive is refused.
                notes.append(str(error))
    if not found:
        raise WorkbenchError(
            " ".join([f"{name} holds no file that we read.", *filter(None, notes[:4])])
        )
    return [replace(found[0], notes=(*filter(None, notes), *found[0].notes)), *found[1:]]


def _documents(
    data: bytes,
    path: Path,
    name: str,
    sentences: SentenceMode | None,
    budget: limits.UnpackingBudget,
) -> list[Imported]:
    suffix = path.suffix.lower()
    if suffix in _SAVE_AS:
        raise WorkbenchError(f"{name} is a {suffix} file. Give it as {_SAVE_AS[suffix]} instead.")
    if suffix in _ARCHIVES:
        with budget.archive():
            if suffix == ".zip":
                return _in_zip(data, name, sentences, budget)
            budget.spend(len(data := gunzip(data, name)))
            return _documents(data, path.with_suffix(""), name, sentences, budget)
    if (suffix := _format_of(data, path, name)) in UNREAD:
        as_it_is = ", or to read it as it is, give it the extension .txt"
        raise _refusal(name, UNREAD[suffix], as_it_is * (UNREAD[suffix] in map(UNREAD.get, LOOSE)))
    reader = resolve(_BY_SUFFIX[suffix])  # Here, so that a missing library is not taken for damage.
    try:
        if suffix in _ZIPPED:
            budget.spend(unpacked_size(data, name))
        found = list(reader(data, path, name, sentences))
    except WorkbenchError:
        raise
    except Exception as error:
        if _BY_SUFFIX[suffix] not in _BY_LIBRARY:
            raise
        raise WorkbenchError(
            f"{name} is empty, damaged, locked with a password or no {suffix[1:].upper()} file "
            f"({' '.join(str(error).split())[:200]}). "
            "Open it in its own program, and save it again."
        ) from error
    if not any(imported.document.text or imported.notes for imported in found):
        raise WorkbenchError(f"{name} holds no sentences. Check that it is the right file.")
    return found


def read_file(
    path: Path, sentences: SentenceMode | None = "auto", name: str = ""
) -> list[Imported]:
    """The documents in one file, which is never written to. With None, prose is left unsplit."""
    name = name or path.name
    found = _documents(read_bytes(path), path, name, sentences, limits.UnpackingBudget(name))
    source = "" if path == STANDARD_INPUT else printable(str(path.resolve()))
    return [replace(imported, source=source) for imported in found]


def read_files(
    paths: Iterable[Path],
    sentences: SentenceMode = "auto",
    report: Callable[[WorkbenchError], object] | None = None,
    tell: Callable[[str], object] = _warn,
    but: Iterable[Path] = (),
) -> Iterator[Imported]:
    """With `report`, a bad file in a folder is passed to that, and the rest go on.

    `tell` hears which files of a folder are no texts. Those in `but` are passed over.
    """
    unwanted = {path.resolve() for path in but}
    for path in paths:
        listing = files_in(path)
        if note := listing.note():
            tell(note)
        for file, name in listing.files:
            if file.resolve() in unwanted:
                continue
            try:
                yield from read_file(file, sentences, name)
            except WorkbenchError as error:
                if report is None or file == path:
                    raise
                report(error)

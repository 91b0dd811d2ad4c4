"""EPUB: the chapters in the order of the spine, without the table of contents."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urldefrag

from workbench.formats.archives import open_zip
from workbench.formats.files import decode
from workbench.formats.metadata import metadata_of
from workbench.formats.prose.html import raised_classes, text_of_html
from workbench.formats.prose.plain_text import from_book
from workbench.formats.xml_files import parse_xml
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

_DUBLIN_CORE = {
    "title": "title", "creator": "author", "date": "date", "publisher": "publisher",
    "language": "language", "subject": "keywords",
}  # fmt: skip
_ENCRYPTION = "META-INF/encryption.xml"


def _member(package: str, href: str) -> str:
    return posixpath.normpath(
        posixpath.join(posixpath.dirname(package), unquote(urldefrag(href).url))
    )


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    with open_zip(data, name) as archive:
        container = parse_xml(archive.read("META-INF/container.xml"), name)
        place = container.find(".//{*}rootfile").get("full-path")
        package = parse_xml(archive.read(place), name)
        pages = {
            item.get("id"): _member(place, item.get("href"))
            for item in package.iterfind("{*}manifest/{*}item")
            if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "")
        }
        spine = (item.get("idref") for item in package.iterfind("{*}spine/{*}itemref"))
        files = list(dict.fromkeys(pages[id_] for id_ in spine if id_ in pages))
        present = set(archive.namelist())
        if _ENCRYPTION in present:  # It may list only fonts.
            locked = parse_xml(archive.read(_ENCRYPTION), name).iter("{*}CipherReference")
            if any(unquote(reference.get("URI", "")) in files for reference in locked):
                raise WorkbenchError(f"{name} is locked with DRM. Give a copy that has none.")
        sheets = (archive.read(file) for file in sorted(present) if file.endswith(".css"))
        raised = raised_classes(b"".join(sheets).decode("latin-1"))
        sources = (decode(archive.read(file), name) for file in files if file in present)
        chapters = [text_of_html(source, name, raised) for source in sources]
    metadata = metadata_of(
        (field, element.text)
        for tag, field in _DUBLIN_CORE.items()
        for element in package.iterfind(f"{{*}}metadata//{{*}}{tag}")
    )
    book = from_book(name, "\n".join(filter(None, chapters)), sentences, metadata)
    missing = ", ".join(file for file in files if file not in present)
    note = f"{name} lists chapters that it does not hold: {missing[:200]}."
    yield book.with_notes(note) if missing else book

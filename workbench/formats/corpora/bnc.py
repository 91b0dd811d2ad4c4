"""The British National Corpus, XML edition: its own sentences and tokens, with speakers."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from workbench.formats.corpora.tagged_words import TaggedWord, add_words
from workbench.formats.corpora.tokenised import DocumentBuilder
from workbench.formats.metadata import metadata_of
from workbench.formats.prose.tei_header import header_metadata, speech_metadata
from workbench.formats.xml_files import XML_ID
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode


def _words(sentence: etree._Element) -> Iterator[TaggedWord]:
    """Each element holds the space that follows its token."""
    for token in sentence.iter("w", "c"):
        if form := (text := token.text or "").strip():
            yield TaggedWord(form, space=" " * (text[-1].isspace() or bool(token.tail)))


def read(
    root: etree._Element, path: Path, name: str, sentences: SentenceMode | None
) -> Iterator[Imported]:
    kinds = (
        pair
        for text in root.iter("wtext", "stext")
        for pair in (
            ("mode", "spoken" if text.tag == "stext" else "written"),
            ("type", text.get("type")),
        )
    )
    id_, about = root.get(XML_ID, ""), speech_metadata(root)
    document = DocumentBuilder(name, metadata=metadata_of((*header_metadata(root), *kinds)))
    for sentence in root.iter("s"):
        number = sentence.get("n", "")
        add_words(document, list(_words(sentence)), number and f"{id_}.{number}", about(sentence))
    yield document.finish()

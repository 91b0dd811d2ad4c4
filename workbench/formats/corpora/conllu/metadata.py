"""The comments of CoNLL-U that are metadata. The sentences' fields keep them as written too."""

import re
from collections.abc import Iterator
from dataclasses import replace

from workbench.formats.corpora.conllu import fields
from workbench.formats.metadata import SPEAKER, metadata_of
from workbench.model.corpus import Imported
from workbench.model.text import Sentence

DOCUMENT_PREFIX = "meta::"
"""As in the GUM corpus."""
_NOT_METADATA = re.compile(
    r"(?:newdoc|newpar|global\.|text(?:\b|_)|translit|mwe\b).*|.*(?:sent_id|_toks|_text)"
)
"""Structure, ids, and other versions of the text."""


def _comments(sentence: Sentence) -> Iterator[tuple[str, str]]:
    for line in (value for name, value in sentence.fields if name == fields.COMMENT):
        key = fields.comment_key(line)
        if key not in fields.OUR_COMMENTS and not _NOT_METADATA.fullmatch(key):
            yield SPEAKER if key == "speaker_id" else key, line.partition("=")[2]


def with_metadata(imported: Imported) -> Imported:
    """The `meta::` comments of a document's first sentence are the document's."""
    document = imported.document
    sentences = []
    about: list[tuple[str, str]] = []
    for at, sentence in enumerate(document.sentences):
        own: list[tuple[str, str]] = []
        for key, value in _comments(sentence):
            of_document = not at and key.startswith(DOCUMENT_PREFIX)
            (about if of_document else own).append((key.removeprefix(DOCUMENT_PREFIX), value))
        sentences.append(replace(sentence, metadata=metadata_of(own)) if own else sentence)
    described = replace(document, sentences=tuple(sentences), metadata=metadata_of(about))
    return replace(imported, document=described)

"""The comments of CoNLL-U that are metadata. The sentences' fields keep them as written too."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.formats.corpora.conllu import fields
from workbench.formats.metadata import SPEAKER, metadata_of
from workbench.model.corpus import AnalysedSentence, Imported
from workbench.model.text import Metadata

DOCUMENT_PREFIX = "meta::"
"""As in the GUM corpus."""
SENTENCE_PREFIX = "sent::"
"""Before a sentence's field whose name alone would mean something else."""
_READ = ("conllu metadata", "read")
"""A document's field. Without it, as in a project of format 1, its comments are just comments."""
_NOT_METADATA = re.compile(
    r"(?:newdoc|newpar|global\.|text(?:\b|_)|translit|mwe\b).*|.*(?:sent_id|_toks|_text)"
)
"""Structure, ids, and other versions of the text."""

_Field = tuple[bool, str]
"""Whether it is the document's, and its name."""


def _field(line: str, first: bool) -> _Field | None:
    """The `meta::` comments of a document's first sentence are the document's."""
    key = fields.comment_key(line)
    if key in fields.OUR_COMMENTS or (_NOT_METADATA.fullmatch(key) and "::" not in key):
        return None
    name = re.sub(f"^({DOCUMENT_PREFIX}|{SENTENCE_PREFIX})", "", key).replace("%3D", "=")
    return first and key.startswith(DOCUMENT_PREFIX), SPEAKER if key == "speaker_id" else name


def _read(lines: Sequence[str], first: bool, of_document: bool) -> Metadata:
    found = ((_field(line, first), line.partition("=")[2]) for line in lines)
    return metadata_of((its[1], value) for its, value in found if its and its[0] == of_document)


def with_metadata(imported: Imported) -> Imported:
    document, sentences = imported.document, []
    about: Metadata = ()
    for at, sentence in enumerate(document.sentences):
        lines = [value for name, value in sentence.fields if name == fields.COMMENT]
        about, own = about if at else _read(lines, True, True), _read(lines, not at, False)
        sentences.append(replace(sentence, metadata=own) if own else sentence)
    kept = document.fields + (_READ,) * bool(about or any(s.metadata for s in sentences))
    described = replace(document, sentences=tuple(sentences), metadata=about, fields=kept)
    return replace(imported, document=described)


def _line(field: _Field, value: str) -> str:
    of_document, name = field
    key = fields.one_line(name).replace("=", "%3D")
    plain = "" if _field(f"# {key}", True) == (False, name) else SENTENCE_PREFIX
    return f"# {DOCUMENT_PREFIX if of_document else plain}{key} = {fields.one_line(value)}"


def current_comments(
    lines: Sequence[str], analysed: AnalysedSentence, first: bool
) -> Iterator[str]:
    """A sentence's comments, with its metadata as it is now. Those that still hold stay as read."""
    now = {(True, name): value for name, value in analysed.document_metadata * first}
    now |= {(False, name): value for name, value in analysed.sentence.metadata}
    said = {(own, k): v for own in (True, False) for k, v in _read(lines, first, own)}
    cleared = said.keys() - now.keys() if _READ in analysed.document_fields else set()
    changed = {field: value for field, value in now.items() if said.get(field) != value}
    kept = [line for line in lines if _field(line, first) not in {*cleared, *changed}]
    opening = bool(kept) and fields.comment_key(kept[0]).startswith("newdoc")
    yield from kept[:opening]
    yield from (_line(field, value) for field, value in changed.items() if field[0])
    yield from kept[opening:]
    yield from (_line(field, value) for field, value in changed.items() if not field[0])

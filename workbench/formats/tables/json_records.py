"""JSON and JSON Lines: records with a text field, whose other fields are metadata."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workbench.formats.corpora import jsonl
from workbench.formats.files import decode
from workbench.formats.limits import too_deep
from workbench.formats.metadata import flattened, metadata_of
from workbench.formats.prose.plain_text import from_parts
from workbench.formats.tables.text_column import TEXT_HEADINGS, refuse_our_results
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

_TEXT_FIELDS = ("full_text", *TEXT_HEADINGS)
_SPACE = re.compile(r"[\s\x1e]*")
_OURS = {"document", "text", "start", "tokens"}
_Record = dict[str, Any]


def _values(text: str, name: str) -> Iterator[Any]:
    """One value, or one after another. Numbers stay as they are written."""
    decoder = json.JSONDecoder(parse_float=str, strict=False)
    at = 0
    while (gap := _SPACE.match(text, at)) and gap.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, gap.end())
        except ValueError as error:
            raise WorkbenchError(
                f"{name} is not JSON or JSON Lines: {error}. Mend that."
            ) from error
        yield value


def _text_field(record: _Record) -> str | None:
    """The outermost field that has such a name."""
    names = (key for key, value in flattened(record) if isinstance(value, str))
    ranks = (
        (key.count("."), _TEXT_FIELDS.index(last), key)
        for key in names
        if (last := key.rpartition(".")[2].lower()) in _TEXT_FIELDS
    )
    return min(ranks, default=(0, 0, None))[2]


def _records(value: Any, outer: _Record) -> Iterator[_Record]:
    """Those in a list, or in an object such as `{"title": …, "turns": […]}`, inherit its fields."""
    if isinstance(value, str):
        yield outer | {"text": value}
    elif isinstance(value, list):
        for item in value:
            yield from _records(item, outer)
    elif isinstance(value, dict):
        own = {key: item for key, item in value.items() if not isinstance(item, list | dict)}
        named = [v for k, v in value.items() if k.lower() in _TEXT_FIELDS and isinstance(v, list)]
        lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        keyed = len(value) > 1 and all(isinstance(item, dict) for item in value.values())
        has_text = any(key.lower() in _TEXT_FIELDS for key in own)
        by_id = keyed and all(map(_text_field, value.values()))
        inner = [] if has_text else named or ([list(value.values())] if by_id else [])
        if not inner and not _text_field(value):
            inner = lists
        yield from _records(inner, outer | own) if inner else [outer | value]


def _read(text: str, name: str, sentences: SentenceMode | None) -> Imported:
    parts, textless = [], 0
    for record in (record for value in _values(text, name) for record in _records(value, {})):
        if field := _text_field(record):
            pairs = list(flattened(record))
            words = " ".join(str(value) for key, value in pairs if key == field).strip()
            parts.append((f"{words}\n\n", metadata_of(pair for pair in pairs if pair[0] != field)))
        else:
            textless += 1
    if not parts:
        raise WorkbenchError(f"{name} is JSON with no text field. Name the field of words `text`.")
    if len(parts) == 1 and not textless:
        imported = from_parts(name, [(parts[0][0], ())], sentences, parts[0][1])
    else:
        imported = from_parts(name, parts, sentences)
    note = f"Left out of {name}: {textless:,} of its records (no text field)."
    return imported.with_notes(note) if textless else imported


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    """Our own export has more than text, and goes to its own reader."""
    text = decode(data, name)
    try:
        first = next(_values(text, name), None)
        if isinstance(first, dict) and _OURS.issubset(first):
            return jsonl.read(data, path, name, sentences)
        if isinstance(first, dict):
            refuse_our_results(list(first), name)
        return iter([_read(text, name, sentences)])
    except RecursionError as error:
        raise too_deep(name) from error

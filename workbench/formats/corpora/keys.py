"""Key files: lines of `[item] instance sense[/weight]... [!! comment]`. Raganato's have no item."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from workbench.formats.archives import gunzip
from workbench.formats.files import decode, read_bytes
from workbench.formats.sense_tags import sense_tags, tag_id
from workbench.model.corpus import AnalysedDocument
from workbench.model.errors import WorkbenchError
from workbench.model.tags import canonical_key


@dataclass(frozen=True, slots=True)
class KeyLine:
    """One line of a key file: an instance's id and its senses, with any weights."""

    item: str
    """The word or the document that opens a Senseval line, or ""."""
    id: str
    senses: tuple[str, ...]
    weights: tuple[float, ...]


def _weighted(field: str, where: str) -> tuple[str, float]:
    sense, _, weight = field.rpartition("/")
    # The slash of `km/h%1:28:00::` is the lemma's, and that of `and/or` or `d/s1` the label's.
    if not sense or "%" in weight or ("%" not in sense and (weight[:1].isalpha() or not weight)):
        return field, 1.0
    try:
        number = float(weight)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise WorkbenchError(f"{where}: {weight!r} is no weight. Write a number, as {sense}/0.5.")
    return sense, number


def _has_items(rows: Collection[list[str]]) -> bool:
    """An instance is never a sense key or weighted, and is on one line or few, unlike a label."""
    seconds = [fields[1] for fields in rows if len(fields) > 2]
    return (
        2 * len(seconds) > len(rows)
        and not any("%" in second or "/" in second for second in seconds)
        and 2 * len(set(seconds)) > len(seconds)
    )


def read_key_lines(data: bytes, name: str, items: bool | None = None) -> list[KeyLine]:
    """One for each instance. `items` says whether lines open with one, where that is known."""
    lines = enumerate(decode(data, name).splitlines(), 1)
    rows = {number: fields for number, line in lines if (fields := line.split("!!")[0].split())}
    has_items = _has_items(rows.values()) if items is None else items
    found: dict[str, KeyLine] = {}
    for number, fields in rows.items():
        item = fields.pop(0) if has_items and len(fields) > 1 else ""
        # Senseval-1 numbers each word's instances afresh.
        id_ = f"{item}.{fields[0]}" if item and fields[0].isdecimal() else fields[0]
        answers = [_weighted(field, f"{name}, line {number}") for field in fields[1:]]
        before = found.get(id_) or KeyLine(item, id_, (), ())
        senses = (canonical_key(sense) for sense, _ in answers)
        weights = (weight for _, weight in answers)
        found[id_] = KeyLine(item, id_, (*before.senses, *senses), (*before.weights, *weights))
    return list(found.values())


def read_keys(data: bytes, name: str, items: bool | None = False) -> dict[str, tuple[str, ...]]:
    """Each instance's senses, by its id."""
    return {line.id: line.senses for line in read_key_lines(data, name, items)}


def keys_in(path: Path, items: bool | None = False) -> dict[str, tuple[str, ...]]:
    """`read_keys` of the file that may lie beside a corpus, gzipped or not."""
    if not path.is_file() and (packed := path.with_name(f"{path.name}.gz")).is_file():
        return read_keys(gunzip(read_bytes(packed), packed.name), packed.name, items)
    return read_keys(read_bytes(path), path.name, items) if path.is_file() else {}


def write(documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool) -> None:
    for number, document in enumerate(documents):
        for analysed in document:
            for tag in sense_tags(analysed, confirmed_only):
                if tag.keys:
                    print(tag_id(number, analysed, tag), *tag.keys, file=out)

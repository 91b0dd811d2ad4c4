"""Senseval's answer files and sense maps. A Raganato key file is an answer file with no items."""

import math
from dataclasses import dataclass

from workbench.formats.prose.plain_text import decode
from workbench.model.errors import WorkbenchError

SenseMap = dict[str, tuple[str, int]]
"""Each sense's parent, and how many senses share that parent."""


@dataclass(frozen=True, slots=True)
class KeyLine:
    item: str
    """The word or the document that opens a Senseval line, or ""."""
    id: str
    senses: tuple[str, ...]
    weights: tuple[float, ...]


def _weighted(field: str, where: str) -> tuple[str, float]:
    sense, _, weight = field.rpartition("/")
    if not sense or "%" in weight:  # The slash of `km/h%1:28:00::` is the lemma's.
        return field, 1.0
    try:
        number = float(weight)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise WorkbenchError(f"{where}: {weight!r} is no weight. Write a number, as {sense}/0.5.")
    return sense, number


def read_key_lines(data: bytes, name: str) -> list[KeyLine]:
    """Lines of `[item] instance sense[/weight]... [!! comment]`, one for each instance."""
    lines = enumerate(decode(data, name).splitlines(), 1)
    rows = [(number, fields) for number, line in lines if (fields := line.split("!!")[0].split())]
    seconds = [fields[1] for _, fields in rows if len(fields) > 2]
    # An instance is never a sense key or weighted, and is on one line or few, unlike a label.
    has_items = (
        2 * len(seconds) > len(rows)
        and not any("%" in second or "/" in second for second in seconds)
        and 2 * len(set(seconds)) > len(seconds)
    )
    found: dict[str, KeyLine] = {}
    for number, fields in rows:
        item = fields.pop(0) if has_items and len(fields) > 1 else ""
        # Senseval-1 numbers each word's instances afresh.
        id_ = f"{item}.{fields[0]}" if item and fields[0].isdecimal() else fields[0]
        answers = [_weighted(field, f"{name}, line {number}") for field in fields[1:]]
        before = found.get(id_) or KeyLine(item, id_, (), ())
        senses, weights = (sense for sense, _ in answers), (weight for _, weight in answers)
        found[id_] = KeyLine(item, id_, (*before.senses, *senses), (*before.weights, *weights))
    return list(found.values())


def read_sense_map(data: bytes, name: str) -> SenseMap:
    """Lines of `sense [n parent [n grandparent]...]`, where the parent has `n` subsenses."""
    parents: SenseMap = {}
    for number, line in enumerate(decode(data, name).splitlines(), 1):
        fields = line.split()
        senses, counts = fields[::2], fields[1::2]
        if fields and not (len(fields) % 2 and all(n.isdecimal() and int(n) for n in counts)):
            raise WorkbenchError(
                f"{name}, line {number} is not of a sense map. Write a sense, the number of its "
                "parent's subsenses, and the parent."
            )
        for sense, count, parent in zip(senses, counts, senses[1:], strict=False):
            if sense != parent:
                parents[sense] = parent, int(count)
    return parents

"""Compiles WordNet's database files (wndb(5)) into the index that `wordnet.py` opens.

Nothing in the index depends on byte offsets, which differ between copies of WordNet 3.0: senses are
numbered in the order of their keys, and synsets by part of speech and then by their lowest sense.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from workbench.lexicon.multiwords import save_multiwords
from workbench.lexicon.names import POS_OF_KEY_DIGIT, RELATIONS
from workbench.lexicon.tables import save_numbers, save_rows, save_sorted_strings, save_strings
from workbench.model.progress import Progress
from workbench.model.tags import POS_OF_LETTER, WORDNET_POS

_SENSES = 206_941
_TASK = "Indexing WordNet"
_POS_OF_LETTER = POS_OF_LETTER | {"s": "ADJ"}
_RELATION_NUMBERS = {symbol: number for number, symbol in enumerate(RELATIONS)}

_Address = tuple[str, str]
"""A synset's part of speech and offset."""


class _Record(NamedTuple):
    """A line of a data file."""

    address: _Address
    words: list[str]
    senses: list[int]
    """One for each word. Words that differ only in case share a sense."""
    rest: str
    """Its pointers and verb frames."""
    gloss: str


def _lines(path: Path) -> list[str]:
    """A file's lines, less the indented licence."""
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith(" ")]


def _records(
    source: Path, pos: str, ordinals: dict[tuple[str, str, str], int]
) -> Iterator[_Record]:
    for line in _lines(source / f"data.{pos.lower()}"):
        fields, _, gloss = line.partition("|")
        offset, _, _, size, fields = fields.split(" ", 4)
        *pairs, rest = fields.split(" ", 2 * int(size, 16))
        words = [re.sub(r"\((a|p|ip)\)$", "", word) for word in pairs[::2]]
        senses = [ordinals[word.lower(), pos, offset] for word in words]
        # Debian puts in this space, in the one gloss that differs between the copies.
        yield _Record(
            (pos, offset), words, senses, rest, gloss.replace('plan:"', 'plan: "').strip()
        )


def _save_senses(source: Path, folder: Path, expected: int) -> dict[tuple[str, str, str], int]:
    """Returns each sense's ordinal by its lemma, part of speech and offset."""
    rows = sorted(line.split() for line in _lines(source / "index.sense"))
    if len(rows) != expected:
        raise ValueError(f"{len(rows)} senses")
    ordinals = {}
    entries = defaultdict(list)
    for ordinal, (key, offset, number, _) in enumerate(rows):
        lemma, _, rest = key.partition("%")
        pos = POS_OF_KEY_DIGIT[rest[0]]
        ordinals[lemma, pos, offset] = ordinal
        entries[lemma, pos].append((int(number), ordinal))
    names = sorted(entries)
    save_sorted_strings(folder, "keys", (row[0] for row in rows))
    save_numbers(folder, "numbers", (int(row[2]) for row in rows))
    save_numbers(folder, "counts", (int(row[3]) for row in rows))
    save_sorted_strings(folder, "entries", map(" ".join, names))
    save_multiwords(folder, names)
    save_rows(folder, "entry-senses", [[s for _, s in sorted(entries[name])] for name in names])
    return ordinals


def _save_synsets(records: list[_Record], folder: Path) -> None:
    synsets = {sense: number for number, record in enumerate(records) for sense in record.senses}
    save_numbers(folder, "synsets", (synsets[sense] for sense in range(len(synsets))))
    save_rows(folder, "members", [record.senses for record in records])
    save_strings(folder, "words", (" ".join(record.words) for record in records))
    save_strings(folder, "glosses", (record.gloss for record in records))


def _mirror_hypernyms(pointers: list[list[tuple[int, int]]]) -> None:
    """Rebuilds hyponyms from hypernyms.

    Both copies move `inhibit` to end a cycle in the verbs, but NLTK's leaves its hyponym pointer.
    """
    hypernym, hyponym = _RELATION_NUMBERS["@"], _RELATION_NUMBERS["~"]
    for row in pointers:
        row[:] = [pointer for pointer in row if pointer[0] != hyponym]
    for child, row in enumerate(pointers):
        for parent in [target for relation, target in row if relation == hypernym]:
            pointers[parent].append((hyponym, child))


def _save_pointers(records: list[_Record], senses: int, folder: Path) -> None:
    numbers = {record.address: number for number, record in enumerate(records)}
    between_synsets: list[list[tuple[int, int]]] = [[] for _ in records]
    between_senses: list[list[tuple[int, int]]] = [[] for _ in range(senses)]
    frames: list[list[int]] = [[] for _ in range(senses)]
    for number, record in enumerate(records):
        size, *fields = record.rest.split()
        end = 4 * int(size)
        for at in range(0, end, 4):
            symbol, offset, letter, ends = fields[at : at + 4]
            relation, target = _RELATION_NUMBERS[symbol], numbers[_POS_OF_LETTER[letter], offset]
            if ends == "0000":
                between_synsets[number].append((relation, target))
            else:
                sense = record.senses[int(ends[:2], 16) - 1]
                other = records[target].senses[int(ends[2:], 16) - 1]
                between_senses[sense].append((relation, other))
        for frame, word in zip(fields[end + 2 :: 3], fields[end + 3 :: 3], strict=True):
            for sense in record.senses if word == "00" else [record.senses[int(word, 16) - 1]]:
                frames[sense].append(int(frame))
    _mirror_hypernyms(between_synsets)
    for name, rows in ("synset", between_synsets), ("sense", between_senses):
        ordered = [sorted(set(row)) for row in rows]
        save_rows(folder, f"{name}-targets", [[target for _, target in row] for row in ordered])
        save_numbers(folder, f"{name}-relations", (kind for row in ordered for kind, _ in row))
    save_rows(folder, "frames", [sorted(set(row)) for row in frames])


def _save_exceptions(source: Path, folder: Path) -> None:
    rows = (
        f"{form} {pos} {bases}"
        for pos in WORDNET_POS
        for line in _lines(source / f"{pos.lower()}.exc")
        for form, bases in [line.split(maxsplit=1)]
    )
    save_sorted_strings(folder, "exceptions", rows)


def compile_index(source: Path, folder: Path, progress: Progress, senses: int = _SENSES) -> None:
    progress(_TASK, 0, 6)
    ordinals = _save_senses(source, folder, senses)
    records: list[_Record] = []
    for done, pos in enumerate(WORDNET_POS, 1):
        progress(_TASK, done, 6)
        records += sorted(_records(source, pos, ordinals), key=lambda record: min(record.senses))
    progress(_TASK, 5, 6)
    _save_synsets(records, folder)
    _save_pointers(records, len(ordinals), folder)
    _save_exceptions(source, folder)
    progress(_TASK, 6, 6)

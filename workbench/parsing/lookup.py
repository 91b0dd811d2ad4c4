"""The dictionary entries open to each word of a clause, walls and idioms included."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np

from workbench.model.tags import UPOS
from workbench.parsing.compilation import NO_CONNECTORS, SKIPPABLE
from workbench.parsing.connectors import LONGEST_IDIOM, idiom_connector
from workbench.parsing.dictionary import Dictionary, Entry
from workbench.parsing.tag_table import ANY_TAG
from workbench.parsing.words import Word

_STOPS = frozenset([":", ".", "...", "!", "?"])
_Row = tuple[int, int, int, int, int, int]
"""As `kernels.arrays` describes a sentence's entries, less the word."""


def entry_rows(
    dictionary: Dictionary, words: Sequence[Word], wanted: Mapping[int, set[int]]
) -> np.ndarray:
    """`wanted` has, by token, tags that its word must have an entry for, if only a borrowed one."""
    found = [dictionary.listed("LEFT-WALL")]
    spellings: list[tuple[str, ...]] = []
    opens = True
    for word in words:
        text = word.text
        entries = own_entries(dictionary, text, opens)
        if word.compound:
            entries = tuple(entry._replace(profile=ANY_TAG) for entry in entries)
        for tag in sorted(wanted.get(word.head, ())):
            if not dictionary.allowing(entries, tag):
                entries += dictionary.borrowed(text, tag)
        found.append(entries)
        spellings.append(
            (text, text[0].lower() + text[1:]) if opens and text[0].isupper() else (text,)
        )
        opens = text in _STOPS or text in dictionary.capitalisers
    found.append(dictionary.listed("RIGHT-WALL"))

    rows = [
        (word, table, -1, -1, profile, number)
        for word, entries in enumerate(found)
        for number, table, profile, _ in entries
    ]
    rows += _idiom_rows(dictionary, spellings)
    quotes = {word for word, entries in enumerate(found) if entries[0].marks & SKIPPABLE} - {1}
    if quotes:
        skip = dictionary.connector_numbers["ZZZ+"]
        rows += [(*row[:3], skip, *row[4:]) for row in rows if row[0] + 1 in quotes and row[3] < 0]
    rows.sort(key=lambda row: row[0])
    return np.array(rows, np.int32)


def own_entries(dictionary: Dictionary, text: str, opens: bool) -> tuple[Entry, ...]:
    """A token with spaces inside that is no idiom links as its last word, or as a verb's first."""
    if "_" not in text.strip("_") or text[0].isupper() or dictionary.known(text):
        return dictionary.entries(text, opens)
    first, *_, last = text.strip("_").split("_")
    verbs = dictionary.allowing(dictionary.known(first), UPOS.index("VERB"))
    return dictionary.entries(last, False) + verbs


@lru_cache(10_000)
def usual_tags(dictionary: Dictionary, form: str) -> tuple[int, ...]:
    """The tags that a token's entries allow, first the one to give it where nothing else tells."""
    entries = own_entries(dictionary, form, False)
    facts = [dictionary.profile_tags(entry.profile) for entry in entries]
    defaults = [UPOS[usual] for _, usual in facts]
    likeliest = (
        "PUNCT",
        "DET",
        "AUX",
        "CCONJ",
        "ADP",
        "PRON",
        "PART",
        "NUM",
        "NOUN",
        "ADJ",
        "VERB",
    )
    first = UPOS.index(next((tag for tag in likeliest if tag in defaults), defaults[0]))
    others = (tag for tag in range(len(UPOS)) if any(mask >> tag & 1 for mask, _ in facts))
    return (first, *(tag for tag in others if tag != first))


def _idiom_rows(dictionary: Dictionary, spellings: Sequence[tuple[str, ...]]) -> list[_Row]:
    """An idiom's words are chained by links of their own, and its last word has its entry."""
    rows = []
    for first, texts in enumerate(spellings):
        for text in texts:
            if text not in dictionary.idiom_starts:
                continue
            for length, entry in _idioms(dictionary, text, spellings[first + 1 :]):
                joins = [
                    dictionary.connector_numbers[idiom_connector(position, direction)]
                    for position in range(length - 1)
                    for direction in "+-"
                ]
                tails = [-1, *joins, -1]
                for position in range(length):
                    table = entry.table if position == length - 1 else NO_CONNECTORS
                    left, right = tails[2 * position : 2 * position + 2]
                    rows.append((first + position + 1, table, left, right, ANY_TAG, entry.number))
    return rows


def _idioms(
    dictionary: Dictionary, text: str, following: Sequence[tuple[str, ...]]
) -> Iterator[tuple[int, Entry]]:
    for length, spelling in enumerate(following[:LONGEST_IDIOM], 2):
        text += "_" + spelling[0]
        for entry in dictionary.listed(text):
            yield length, entry
        if text not in dictionary.idiom_starts:
            return

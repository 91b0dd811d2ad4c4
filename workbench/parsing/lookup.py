"""The dictionary entries open to each word of a clause, walls and idioms included."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

import numpy as np

from workbench.model.tags import UPOS
from workbench.parsing.dictionary import Dictionary, DictionaryEntry
from workbench.parsing.grammar.compilation import NO_CONNECTORS, SKIPPABLE
from workbench.parsing.grammar.connectors import IDIOM, LONGEST_CHAIN, WHOLE, chain_connector
from workbench.parsing.grammar.tag_table import ANY_TAG
from workbench.parsing.kernels.arrays import PART_OF_LAST, PART_OF_NEXT, TAIL
from workbench.parsing.words import ParserWord

_STOPS = frozenset([":", ".", "...", "!", "?"])
_LIKELIEST = "PUNCT DET AUX CCONJ ADP PRON PART NUM NOUN ADJ VERB"
"""Where only its entries tell a token's tag, it is the first of these that one of them has."""
_QUOTED, _EMOTICON = "<QUOTED-WORD>", "<EMOTICON>"
_OPEN_CLASSES = frozenset(map(UPOS.index, ["NOUN", "PROPN", "VERB", "ADJ"]))
_BEFORE, _AFTER = (
    DictionaryEntry(part, NO_CONNECTORS, ANY_TAG, 0) for part in (PART_OF_NEXT, PART_OF_LAST)
)

_Row = tuple[int, int, int, int, int, int]
"""A row of a sentence's entries, as `kernels.arrays` describes them."""


def entry_rows(
    dictionary: Dictionary,
    forms: Sequence[str],
    words: Sequence[ParserWord],
    wanted: Mapping[int, set[int]],
    lenient: Collection[int] = (),
) -> np.ndarray:
    """`wanted` has, by token, tags that its word must have an entry for, if only a borrowed one.

    The `lenient` tokens borrow entries for those tags even if they have some of their own.
    """
    found = [dictionary.listed("LEFT-WALL")]
    chained: list[_Row] = []
    opens = True
    for at, word in enumerate(words):
        text = word.text
        entries = own_entries(dictionary, text, opens)
        if word.compound:
            entries = tuple(entry._replace(profile=ANY_TAG) for entry in entries)
        if word.head in wanted:
            for tag in sorted(wanted[word.head]):
                entries += dictionary.borrowed(text, entries, tag)
                if word.head in lenient:
                    entries += tuple(k for k in dictionary.stand_ins(tag) if k not in entries)
        found.append(entries)
        for spelling in (
            (text, text[0].lower() + text[1:]) if opens and text[0].isupper() else [text]
        ):
            if spelling in dictionary.idiom_starts:
                chained += _idiom_rows(dictionary, words, at, spelling)
        if text == '"':
            chained += _quoted_rows(dictionary, words, at)
        elif not (word.touches or text[0].isalnum()):
            chained += _emoticon_rows(dictionary, forms, words, at)
        if at + 1 < len(words) and (words[at + 1].touches or words[at + 1].text == "'s"):
            chained += _whole_rows(dictionary, words, at, opens)
        opens = text in _STOPS or text in dictionary.capitalisers
    found.append(dictionary.listed("RIGHT-WALL"))

    rows = chained + [
        (word, table, -1, -1, profile, number)
        for word, entries in enumerate(found)
        for number, table, profile, _ in entries
    ]
    before_quotes = {at for at, entries in enumerate(found[2:], 1) if entries[0].marks & SKIPPABLE}
    if before_quotes:
        skip = dictionary.connector_numbers["ZZZ+"]
        rows += [
            (*row[:3], skip, *row[4:])
            for row in rows
            if row[0] in before_quotes and row[TAIL + 1] < 0
        ]
    if chained or before_quotes:
        rows.sort(key=lambda row: row[0])
    return np.array(rows, np.int32)


def own_entries(dictionary: Dictionary, text: str, opens: bool) -> tuple[DictionaryEntry, ...]:
    """A token with spaces inside links as an idiom, as its last word, or as a verb's first."""
    if "_" not in text.strip("_") or text[0].isupper():
        return dictionary.entries(text, opens)
    first, *_, last = text.strip("_").split("_")
    verbs = dictionary.allowing(dictionary.known(first), UPOS.index("VERB"))
    return dictionary.known(text) + dictionary.entries(last, False) + verbs


@lru_cache(10_000)
def usual_tags(dictionary: Dictionary, form: str) -> tuple[int, ...]:
    """The tags that a token's entries allow, first the one to give it where nothing else tells."""
    entries = own_entries(dictionary, form, False)
    facts = [dictionary.profile_tags(entry.profile) for entry in entries]
    defaults = [UPOS[usual] for _, usual in facts]
    first = UPOS.index(next((tag for tag in _LIKELIEST.split() if tag in defaults), defaults[0]))
    others = (tag for tag in range(len(UPOS)) if any(mask >> tag & 1 for mask, _ in facts))
    return (first, *(tag for tag in others if tag != first))


def _idiom_rows(
    dictionary: Dictionary, words: Sequence[ParserWord], at: int, text: str
) -> Iterator[_Row]:
    """An idiom's words are chained by links of their own, and its last word has its connectors."""
    for length, word in enumerate(words[at + 1 : at + LONGEST_CHAIN], 2):
        text += "_" + word.text
        for entry in dictionary.listed(text) if text in dictionary.idioms else ():
            parts = [DictionaryEntry(entry.number, NO_CONNECTORS, ANY_TAG, 0)] * (length - 1)
            yield from _chain(dictionary, IDIOM, at, [*parts, entry._replace(profile=ANY_TAG)])
        if text not in dictionary.idiom_starts:
            return


def _whole_rows(
    dictionary: Dictionary, words: Sequence[ParserWord], at: int, opens: bool
) -> Iterator[_Row]:
    """Words that may also be read as one: `St` `.` and `let` `'s`."""
    text = words[at].text + words[at + 1].text
    if text[-1] == "," or not text[0].isalnum():
        return
    entries = dictionary.known(text)
    if opens and text[0].isupper():
        entries += dictionary.known(text[0].lower() + text[1:])
    if not entries and text[-3::2] == ".." and dictionary.word_class(text) == "<INITIALS>":
        entries = dictionary.listed("<INITIALS>")
    for entry in entries:
        yield from _chain(dictionary, WHOLE, at, [entry, _AFTER])


def _run(words: Sequence[ParserWord], at: int) -> list[ParserWord]:
    """A word and those that follow it with no space."""
    return [words[at], *takewhile(lambda word: word.touches, words[at + 1 : at + LONGEST_CHAIN])]


def _quoted_rows(dictionary: Dictionary, words: Sequence[ParserWord], at: int) -> Iterator[_Row]:
    """A word in scare quotes may be a noun, verb or adjective where it stands between spaces.

    Beside other marks that holds only for a word that is none of these, as in `the word "of".`
    """
    run = _run(words, at)
    if len(run) > 2 and run[2].text == '"':
        if _OPEN_CLASSES.isdisjoint(usual_tags(dictionary, run[1].text)):
            run = run[:3]
        elif run[0].touches:
            return
    if dictionary.word_class("".join(word.text for word in run)) == _QUOTED:
        for entry in dictionary.listed(_QUOTED):
            yield from _chain(dictionary, WHOLE, at, [_BEFORE, entry, *[_AFTER] * (len(run) - 2)])


def _emoticon_rows(
    dictionary: Dictionary, forms: Sequence[str], words: Sequence[ParserWord], at: int
) -> Iterator[_Row]:
    """Marks between two spaces, such as `:'(` or a ruled line, may be one word. `?!` is a stop."""
    run = _run(words, at)
    written = "".join(forms[run[0].first - 1 : run[-1].last])
    if written == run[0].text or not written.strip("!?") or any(map(str.isalnum, written)):
        return
    if dictionary.word_class(written) == _EMOTICON:
        for entry in dictionary.listed(_EMOTICON):
            yield from _chain(dictionary, WHOLE, at, [entry, *[_AFTER] * (len(run) - 1)])


def _chain(
    dictionary: Dictionary, kind: str, at: int, parts: Sequence[DictionaryEntry]
) -> Iterator[_Row]:
    def join(position: int, direction: str) -> int:
        inside = 0 <= position < len(parts) - 1
        return (
            dictionary.connector_numbers[chain_connector(kind, position, direction)]
            if inside
            else -1
        )

    for position, (number, table, profile, _) in enumerate(parts):
        yield (
            at + position + 1,
            table,
            join(position - 1, "-"),
            join(position, "+"),
            profile,
            number,
        )

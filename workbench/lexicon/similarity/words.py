"""From a word as a person writes it to the senses that it could mean, and how likely each is."""

import re
from collections.abc import Sequence
from unicodedata import combining, normalize

import numpy as np

from workbench.lexicon.wordnet import Sense, WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.tags import POS_OF_LETTER, WORDNET_POS

_NAME = re.compile(r"(.*?)(?:#([nvar]))?(?:#([0-9]{1,3}))?", re.DOTALL)


def senses_named(wordnet: WordNet, written: str, pos: str | None = None) -> list[Sense]:
    """The senses of `bank`, `Banks`, `bank#v`, `bank#2`, `bank#v#2` or a sense key, if any.

    A number alone counts in the first part of speech that the word has.
    """
    plain = "".join(c for c in normalize("NFKD", written) if not combining(c))
    parts = _NAME.fullmatch(plain.strip().lower().replace("’", "'"))
    assert parts
    word, letter, number = parts.groups()
    pos = POS_OF_LETTER.get(letter, pos)
    spellings = word, word.replace("-", " "), re.sub("[ _]", "-", word), word.rstrip(".")
    for spelling in spellings:
        senses = [sense for sense in wordnet.look_up(spelling) if pos in (None, sense.pos)]
        if senses and number:
            entry = wordnet.senses(senses[0].lemma, senses[0].pos)
            return [sense for sense in entry if sense.number == int(number)]
        if senses:
            return senses
    return []


def known_senses(wordnet: WordNet, written: str, pos: str | None = None) -> list[Sense]:
    if senses := senses_named(wordnet, written, pos):
        return senses
    kind = f" as {pos}" if pos else ""
    raise WorkbenchError(
        f"WordNet has no “{written}”{kind}. "
        "Give a noun, verb, adjective or adverb, or a sense such as bank#2 or run#v#1."
    )


def sense_name(sense: Sense) -> str:
    """A name that `senses_named` reads back."""
    letter = "" if sense.pos == "NOUN" else f"#{WORDNET_POS[sense.pos]}"
    return f"{sense.lemma}{letter}#{sense.number}"


def _weights(counts: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    return counts + 1 / numbers


def sense_weights(wordnet: WordNet) -> np.ndarray:
    """By ordinal: its tag count, and a little more for an early sense than for a late one."""
    return _weights(wordnet.sense_counts, wordnet.sense_numbers)


def sense_shares(senses: Sequence[Sense]) -> np.ndarray:
    """The prior probability of each, with nothing else known."""
    weights = _weights(*np.transpose([(sense.count, sense.number) for sense in senses]))
    return weights / weights.sum()


def sense_entries(wordnet: WordNet) -> np.ndarray:
    """By ordinal, the number of its entry: its lemma and part of speech."""
    rows = wordnet.entry_senses
    entries = np.empty_like(rows.values)
    entries[rows.values] = np.arange(len(rows)).repeat(np.diff(rows.starts))
    return entries

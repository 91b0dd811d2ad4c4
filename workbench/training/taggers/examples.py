"""The tagged words of a corpus, and the senses that they may have."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.analysis.taggers.tagger import Entry, TaggerInput
from workbench.lexicon.names import spelling
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Target
from workbench.model.errors import WorkbenchError
from workbench.model.tags import WORDNET_POS


@dataclass(frozen=True, slots=True)
class Text:
    """A document to learn from. Its targets' decisions are the right senses."""

    name: str
    lines: Sequence[TaggerInput]
    own_labels: bool = False
    """Whether its senses are a corpus's own labels, and not WordNet 3.0's."""


class Occurrence(NamedTuple):
    """An occurrence of a word: a target in its sentence and document."""

    text: Text
    line: TaggerInput
    target: Target

    @property
    def entry(self) -> Entry:
        return self.target.lemma, self.target.pos

    @property
    def sense(self) -> str:
        """The first of the right senses, or "" where the word is untagged."""
        decision = self.target.decision
        return decision.keys[0] if decision and decision.keys else ""


def uses_in(texts: Iterable[Text], words: Sequence[str] = ()) -> Iterator[Occurrence]:
    """Every target, or those of some words: `bank` for any part of speech, or `bank.n`."""
    words = list(map(spelling, words))
    for text in texts:
        for line in text.lines:
            for target in line.targets:
                letter = WORDNET_POS.get(target.pos)
                if not words or target.lemma in words or f"{target.lemma}.{letter}" in words:
                    yield Occurrence(text, line, target)


class SenseInventory:
    """The sense inventory: WordNet's senses, or for some words a corpus's own labels."""

    def __init__(self, wordnet: WordNet, uses: Iterable[Occurrence]) -> None:
        self.wordnet = wordnet
        found: defaultdict[Entry, Counter[str]] = defaultdict(Counter)
        for use in uses:
            if use.text.own_labels and use.sense:
                found[use.entry][use.sense] += 1
        self.labels = {entry: tuple(dict(n.most_common())) for entry, n in found.items()}

    def senses(self, entry: Entry) -> Sequence[str]:
        return self.labels.get(entry) or self.wordnet.keys(*entry)

    def saved(self) -> dict[str, tuple[str, ...]]:
        return {" ".join(entry): labels for entry, labels in self.labels.items()}

    def examples(self, uses: Iterable[Occurrence]) -> list[Occurrence]:
        """The uses that are tagged with one of their word's senses."""
        found = [use for use in uses if use.sense in self.senses(use.entry)]
        if not found:
            raise WorkbenchError(
                "There are no senses to learn from. Confirm some, or give a tagged corpus."
            )
        return found

    def is_ambiguous(self, entry: Entry) -> bool:
        return entry in self.labels or len(self.senses(entry)) > 1


def by_entry(uses: Iterable[Occurrence]) -> dict[Entry, list[Occurrence]]:
    found: defaultdict[Entry, list[Occurrence]] = defaultdict(list)
    for use in uses:
        found[use.entry].append(use)
    return found

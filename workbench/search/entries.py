"""A project's dictionary entries: senses with their numbers, and with their uses counted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from workbench.editing.project import Project
from workbench.lexicon.inventory import load_inventory
from workbench.lexicon.names import spelling
from workbench.lexicon.sense_table import table_cells
from workbench.model.inventory import DictionarySense
from workbench.model.tags import WORDNET_POS
from workbench.search.index.corpus import Corpus
from workbench.search.uses import SenseUses

OWN = "own"
"""The source of a project's own senses."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CountedSense(DictionarySense):
    """A sense on offer in a project, with how often it is used there."""

    number: int
    confirmed: int
    suggested: int

    @property
    def name(self) -> str:
        return f"{self.lemma}#{self.number}"


def counted_senses(
    project: Project, corpus: Corpus, lemmas: Iterable[str] = ()
) -> tuple[list[CountedSense], SenseUses]:
    """All the senses of these words, or with none the project's own. And where they are used."""
    inventory, own = load_inventory(project.inventory), dict[tuple[str, str], list]()
    for s in project.own_senses.values():
        added = DictionarySense(s.key, s.lemma, s.pos, s.gloss, s.examples, source=OWN)
        own.setdefault((s.lemma, s.pos), []).append(added)
    asked = [(lemma, pos) for lemma in dict.fromkeys(map(spelling, lemmas)) for pos in WORDNET_POS]
    entries = asked or sorted(own)
    uses = SenseUses(corpus, {lemma for lemma, _ in entries})
    groups = {group[:3]: group[3] for group in project.grain.groups}
    found = [
        CountedSense(
            s.key,
            *entry,
            s.gloss,
            s.examples,
            groups.get((*entry, s.key), s.group),
            source=s.source,
            number=number,
            confirmed=uses.confirmed[*entry, s.key],
            suggested=uses.suggested[*entry, s.key],
        )
        for entry in entries
        for number, s in enumerate([*inventory.senses(*entry), *own.get(entry, ())], 1)
        if asked or s.key in project.own_senses
    ]
    return found, uses


def entry_cells(senses: Sequence[CountedSense]) -> Iterator[Sequence[str | int]]:
    """A sense table with two more columns, which its reader ignores."""
    counts: list[Sequence[str | int]]
    counts = [("confirmed", "suggested"), *((s.confirmed, s.suggested) for s in senses)]
    return ((*row, *more) for row, more in zip(table_cells(senses), counts, strict=True))

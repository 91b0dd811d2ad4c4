"""The subcorpora that a count is within, or that keyness compares."""

from dataclasses import dataclass

from workbench.editing.project import Project
from workbench.editing.subcorpora import saved_filters
from workbench.search.fields import field_codes, field_names
from workbench.search.index.corpus import Corpus
from workbench.search.index.tables import Mask
from workbench.search.index.values import escape
from workbench.search.subcorpora import scope_of, subcorpus_named

_MOST_VALUES = 100


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """A subcorpus in one state of the index: its name, and which sentences it has."""

    name: str
    sentences: Mask

    def within(self, other: "Part") -> "Part":
        return Part(f"{self.name} in {other.name}", self.sentences & other.sentences)

    @property
    def rest(self) -> "Part":
        return Part("the rest", ~self.sentences)


def active_part(project: Project, corpus: Corpus) -> Part | None:
    """The one that the project's window keeps to, if any."""
    scope = scope_of(project)
    return Part(scope.name, scope.selection(corpus).mask) if scope.name else None


def part_named(project: Project, corpus: Corpus, name: str) -> Part:
    return Part(name, subcorpus_named(project, name, corpus).mask)


def part_names(project: Project, corpus: Corpus) -> list[str]:
    """Those to offer: the saved ones, and a filter for each value of the fields that have few."""
    fields = sorted(field_names(corpus), key=lambda name: name == "document")
    values = {name: field_codes(corpus, name)[1] for name in fields if name.isidentifier()}
    few = {name: some for name, some in values.items() if len(some) <= _MOST_VALUES}
    filters = [f'{name}="{escape(value)}"' for name, some in few.items() for value in some if value]
    return [*saved_filters(project), *filters]

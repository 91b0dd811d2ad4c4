"""The subcorpora that a count is within, or that keyness compares."""

from dataclasses import dataclass

from workbench.editing.project import Project
from workbench.search.engine import parse_query
from workbench.search.fields import sentences_where
from workbench.search.index.corpus import Corpus
from workbench.search.index.tables import Mask


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """A subcorpus in one state of the index: its name, and which sentences it has."""

    name: str
    sentences: Mask


def part_named(project: Project, corpus: Corpus, name: str) -> Part:
    return Part(name, sentences_where(corpus, parse_query(f"[] within <doc {name}/>").within))

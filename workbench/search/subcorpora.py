"""The sentences of a subcorpus, which is given by its saved name or by a filter."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from workbench.editing.contents import ProjectReader
from workbench.editing.subcorpora import SetSubcorpora, saved_filters
from workbench.model.errors import WorkbenchError
from workbench.model.text import DocumentEntry
from workbench.search.engine import parse_query
from workbench.search.fields import Documents, Selection, selection
from workbench.search.index.tables import Mask
from workbench.search.query.syntax import Condition

EXAMPLE = 'party="Whig|Republican" & year>=1850'


def _parse_filter(text: str) -> Condition:
    try:
        return parse_query(f"[] within <doc {text}/>").within
    except WorkbenchError as error:
        raise WorkbenchError(f"“{text}” is no filter. Write one as {EXAMPLE}.") from error


def passing(corpus: Documents, text: str) -> Selection:
    """The sentences that pass a filter. `corpus` is a project, or a state of its index."""
    return selection(corpus, text, _parse_filter)


def subcorpus_named(
    project: ProjectReader, name: str, corpus: Documents | None = None
) -> Selection:
    """A saved one, or else a filter."""
    saved = saved_filters(project)
    if name not in saved and not set(name) & set("=<>"):
        others = f"Use {', '.join(saved)}, or" if saved else "Use"
        raise WorkbenchError(f"There is no subcorpus {name}. {others} a filter such as {EXAMPLE}.")
    return passing(project if corpus is None else corpus, saved.get(name, name))


def saving(project: ProjectReader, name: str, text: str) -> SetSubcorpora:
    """The edit that saves a sound filter."""
    if not (name := " ".join(name.split())) or not text.strip():
        raise WorkbenchError(f"A subcorpus needs a name, and a filter such as {EXAMPLE}.")
    passing(project, text)
    return SetSubcorpora("save subcorpus", {name: text.strip()})


class Scope(NamedTuple):
    """What a window works in: the active subcorpus, or with no name the whole project."""

    project: ProjectReader
    name: str = ""
    filter: str = ""

    def selection(self, corpus: Documents) -> Selection:
        """Empty if the filter names a field that has since gone."""
        with suppress(WorkbenchError):
            return passing(corpus, self.filter)
        return Selection(
            np.zeros(sum(len(d.sentences) for d in corpus.documents), bool), frozenset(), []
        )

    def mask(self, corpus: Documents) -> Mask | None:
        return self.selection(corpus).mask if self.name else None

    @property
    def documents(self) -> list[DocumentEntry]:
        return self.selection(self.project).documents if self.name else self.project.documents

    def has(self, sentence: int) -> bool:
        return not self.name or sentence in self.selection(self.project).ids

    def sentences_of(self, *documents: DocumentEntry) -> list[int]:
        ids = self.selection(self.project).ids if self.name else self.project
        return [id_ for document in documents for id_ in document.sentences if id_ in ids]


def scope_of(project: ProjectReader) -> Scope:
    text = project.subcorpus and saved_filters(project).get(project.subcorpus)
    return Scope(project, project.subcorpus, text) if text else Scope(project)

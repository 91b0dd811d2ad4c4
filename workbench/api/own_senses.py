"""Managing a project's own senses, and finding the uses that need one, for scripts and commands."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from workbench.analysis.jobs import Settings
from workbench.api.finding import Inputs, opened
from workbench.data.paths import PathName
from workbench.editing import own_senses as edits
from workbench.editing.own_senses import Place, SenseImport
from workbench.editing.project import Project
from workbench.formats.tables.sense_tables import read_senses, write_table
from workbench.formats.writing import check_destination
from workbench.lexicon.inventory import load_inventory
from workbench.lexicon.names import spelling
from workbench.model.analysis import OwnSense
from workbench.model.errors import WorkbenchError
from workbench.model.steps import finished
from workbench.model.tags import canonical_key
from workbench.model.text import SentenceMode
from workbench.search.entries import CountedSense, counted_senses, entry_cells
from workbench.search.novelty import LEAST_USES, NewWord, UseCluster, clusters_of, new_words
from workbench.search.searcher import Searcher
from workbench.search.subcorpora import subcorpus_named
from workbench.search.uses import SenseUses, Use, uses_at

Uses = str | Iterable[Use]
"""A query, whose matched words are meant, or the uses of a cluster."""


@dataclass(frozen=True, slots=True)
class Novelty:
    """A word that the inventory lacks or does not fit, with those uses in clusters."""

    word: NewWord
    clusters: list[UseCluster]


def novelties(
    searcher: Searcher,
    least: int,
    lemmas: Sequence[str],
    clusters: int | None,
    subcorpus: str | None,
) -> list[Novelty]:
    """Named words are listed however few their unfit uses."""
    if least < 1 or (clusters is not None and clusters < 1):
        raise WorkbenchError("Ask for 1 or more uses, and for 1 or more clusters.")
    within = None if subcorpus is None else subcorpus_named(searcher.project, subcorpus).mask
    corpus, wanted = searcher.analysed(within), set(map(spelling, lemmas))
    return [
        Novelty(word, finished(clusters_of(searcher.states, corpus, word.positions, clusters)))
        for word in finished(new_words(corpus, 1 if wanted else least, within))
        if not wanted or word.lemma in wanted
    ]


def whats_new(
    inputs: Inputs,
    *lemmas: str,
    least: int = LEAST_USES,
    clusters: int | None = None,
    subcorpus: str | None = None,
    model: PathName = "fast",
    sentences: SentenceMode = "auto",
    jobs: int | None = None,
) -> list[Novelty]:
    """The words of a project or of files that have at least so many uses which no sense fits."""
    with opened(inputs, Settings(os.fspath(model)), sentences, jobs) as searcher:
        return novelties(searcher, least, lemmas, clusters, subcorpus)


def list_senses(searcher: Searcher, lemmas: Sequence[str]) -> list[CountedSense]:
    found = counted_senses(searcher.project, searcher.index.current(), lemmas)[0]
    if lemmas and not found:
        raise WorkbenchError(f"The project has no sense of “{lemmas[0]}”. Give a dictionary form.")
    return found and counted_senses(searcher.project, searcher.analysed(), lemmas)[0]


def own_senses(
    project: Project | PathName,
    *lemmas: str,
    output: PathName | None = None,
    model: PathName = "fast",
    jobs: int | None = None,
) -> list[CountedSense]:
    """The project's own senses, or all senses of these words, with their uses counted.

    `output` gets them as a sense table.
    """
    with opened(project, Settings(os.fspath(model)), jobs=jobs) as searcher:
        check_destination(None if output is None else Path(output), searcher.project.own_files)
        found = list_senses(searcher, lemmas)
    if output is not None:
        write_table(entry_cells(found), Path(output))
    return found


def _places(
    project: Project, sense: OwnSense, uses: Uses, model: PathName, of: str | None = None
) -> list[Place]:
    """Those of the uses that are the word's, and that have the sense `of`, or else no tag yet."""
    if not uses:
        return []
    with closing(Searcher(project, Settings(os.fspath(model)))) as searcher:
        if isinstance(uses, str):
            corpus = (matches := searcher.matches(uses)).corpus
            starts = corpus.target_starts(matches.targets)
        else:
            corpus, places = searcher.analysed(), [use.place for use in uses]
            if any(sentence not in project for sentence, _ in places):
                raise WorkbenchError("Those uses are not this project's. Find them again in it.")
            firsts = corpus.starts[corpus.numbers_of([sentence for sentence, _ in places])]
            starts = firsts + np.array([tokens[0] - 1 for _, tokens in places], np.int64)
        starts = np.unique(starts[starts >= 0])
        entry = corpus.attributes.vocabularies["entry"][f"{sense.lemma}\t{sense.pos}"]
        starts = starts[corpus.tokens["entry"][starts] == entry]
        if not len(starts):
            raise WorkbenchError(f"That finds no use of the {sense.pos} {sense.lemma}. Check it.")
        if of is None:
            senses = np.array(corpus.values("sense", starts), object)
            starts = starts[~corpus.is_decided(starts) | (senses == "no-sense")]
        else:
            its = SenseUses(corpus, [sense.lemma]).positions((sense.lemma, sense.pos, of))
            starts = np.intersect1d(starts, its)
        if not len(starts):
            which = f"has the sense {of}" if of else "is still without a sense"
            raise WorkbenchError(f"None of those uses of the {sense.pos} {sense.lemma} {which}.")
        return [use.place for use in uses_at(corpus, starts)]


def add_sense(
    project: Project,
    lemma: str,
    pos: str,
    gloss: str,
    *examples: str,
    uses: Uses = (),
    model: PathName = "fast",
) -> OwnSense:
    """Add a sense. Those of `uses` that have no sense yet get it, as confirmed in bulk."""
    sense = edits.new_sense(lemma, pos, gloss, examples)
    project.apply(edits.add(sense, _places(project, sense, uses, model), bulk=True))
    return sense


def edit_sense(project: Project, key: str, gloss: str | None = None, *examples: str) -> OwnSense:
    """Give an own sense another gloss, or other examples. The one example "" removes them all."""
    sense = edits.own_sense(project, key)
    gloss = sense.gloss if gloss is None else gloss
    project.apply(edits.reword(project, key, gloss, examples or sense.examples))
    return project.own_senses[sense.key]


def merge_senses(project: Project, *keys: str, into: str) -> None:
    """Another sense of the word takes these own senses' tags, and they are deleted."""
    project.apply(edits.merge(project, keys, into))


def split_sense(
    project: Project, key: str, gloss: str, *examples: str, uses: Uses, model: PathName = "fast"
) -> OwnSense:
    """Add a sense of the same word, for those of `uses` that have the sense `key` now."""
    key = canonical_key(key)
    if not (old := project.own_senses.get(key) or load_inventory(project.inventory).sense(key)):
        raise WorkbenchError(f"The project has no sense {key}. Take a key from its list of senses.")
    sense = edits.new_sense(old.lemma, old.pos, gloss, examples)
    project.apply(edits.split(sense, _places(project, sense, uses, model, of=key), bulk=True))
    return sense


def delete_senses(project: Project, *keys: str) -> None:
    """Delete own senses, with every annotator's tags on them."""
    project.apply(edits.delete(project, keys))


def import_senses(project: Project, table: PathName) -> SenseImport:
    """Make a sense table's rows the project's own senses. Importing it again rewords them."""
    found = edits.import_rows(project, read_senses(Path(table)))
    if found.edit.senses:
        project.apply(found.edit)
    return found

"""Choosing a sense inventory and a grain, and listing senses, for scripts and commands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from workbench.api.settings import laid_over, read_choices
from workbench.data.paths import PathName, PathNames, listed, paths_of
from workbench.editing import inventories
from workbench.editing.documents.importing import noting_foreign_tags, prepare_document
from workbench.editing.documents.metadata import describe_documents
from workbench.editing.documents.reimporting import import_documents
from workbench.editing.inventories import UnmappedDecision, move_to, unmapped_note
from workbench.editing.project import Project
from workbench.editing.snapshot import snapshot
from workbench.formats.tables.sense_maps import read_map
from workbench.formats.tables.sense_tables import read_inventory, write_table
from workbench.formats.writing import check_destination
from workbench.lazy_imports import lazy_imports
from workbench.lexicon.grouping import check_map, load_grouping
from workbench.lexicon.names import spelling
from workbench.lexicon.sense_table import table_cells
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import DictionarySense, Grain, InventorySpec, inventory_title
from workbench.model.progress import Progress, silent
from workbench.model.tags import WORDNET_POS
from workbench.storage.document_rows import DocumentRows

with lazy_imports():  # Importing plain text needs no inventory, and so no numpy.
    from workbench.lexicon.inventory import load_inventory


def _over_project(
    project: Project, spec: InventorySpec, grain: Grain
) -> tuple[InventorySpec, Grain]:
    sense_map = grain.sense_map or project.grain.sense_map
    return laid_over(project.inventory, spec), replace(project.grain, sense_map=sense_map)


def import_with(
    project: Project,
    found: Sequence[Imported],
    annotator: str | None,
    spec: InventorySpec,
    grain: Grain,
    metadata: Sequence[Mapping[str, str]] = (),
) -> tuple[Sequence[DocumentRows], list[str]]:
    """Store documents, and these choices over the project's. Gives the new ones, and notes."""
    spec, grain = _over_project(project, spec, grain)
    documents = [
        prepare_document(imported, annotator) for imported in noting_foreign_tags(found, spec)
    ]
    new, notes, ids = import_documents(project, documents)
    if (described := describe_documents(project, zip(ids, metadata, strict=False))).documents:
        project.apply(described)
    if not spec.base and (spec, grain) == (project.inventory, project.grain):
        return new, list(notes)
    project.apply((move := move_to(project, spec, grain)).edit)
    summary = filter(None, [unmapped_note(move.unmapped, spec)])
    return new, [*notes, *summary, *map(str, move.unmapped)]


def set_inventory(
    project: Project,
    inventory: PathName | None = None,
    *,
    add_senses: PathNames = (),
    sense_map: PathName | None = None,
) -> list[UnmappedDecision]:
    """Move a project to these senses, by default WordNet 3.0's, as one undo step.

    Gives the decisions that have no counterpart there. They stay as they were made.
    """
    grain = replace(project.grain, sense_map=read_map(sense_map))
    move = move_to(project, read_inventory(inventory, add_senses), grain)
    project.apply(move.edit)
    return move.unmapped


def group_senses(project: Project, name: str, *keys: str) -> None:
    """Put senses of one word in a named group. With the name "", take them out of theirs."""
    inventory = load_inventory(project.inventory)
    found = [project.own_senses.get(key) or inventory.sense(key) for key in keys]
    entries = {sense and (sense.lemma, sense.pos) for sense in found}
    if len(entries) != 1 or not (entry := entries.pop()):
        raise WorkbenchError("A group holds senses of one word. Take their keys from `senses`.")
    project.apply(inventories.group_senses(project, *entry, dict.fromkeys(keys, name)))


def _listed(
    lemmas: Sequence[str],
    spec: InventorySpec,
    grain: Grain,
    own: Sequence[DictionarySense],
    progress: Progress,
) -> Iterator[DictionarySense]:
    inventory, grouping = load_inventory(spec, progress), load_grouping(spec, grain)
    added: dict[tuple[str, str], list[DictionarySense]] = {}
    for sense in own:
        added.setdefault((sense.lemma, sense.pos), []).append(sense)
    entries = [] if lemmas else sorted({*inventory.entries(), *added})
    for lemma in dict.fromkeys(map(spelling, lemmas)):
        its = [e for pos in WORDNET_POS if inventory.keys(*(e := (lemma, pos))) or e in added]
        if not its:
            raise WorkbenchError(
                f"{inventory_title(spec.name)} has no word “{lemma}”. Give its dictionary form."
            )
        entries += its
    for entry in entries:
        for sense in *inventory.senses(*entry), *added.get(entry, ()):
            label = grouping.label(sense.key, *entry) if grain else sense.key
            yield sense if label == sense.key else replace(sense, group=label)


def senses(
    *lemmas: str,
    project: Project | PathName | None = None,
    inventory: PathName | None = None,
    add_senses: PathNames = (),
    sense_map: PathName | None = None,
    output: PathName | None = None,
    progress: Progress = silent,
) -> list[DictionarySense]:
    """The senses of these words, or of all, with their groups. `output` gets them as a table."""
    (spec, grain), own = read_choices(inventory, add_senses, sense_map, progress), []
    if project is not None:
        with snapshot(project if isinstance(project, Project) else Path(project)) as state:
            spec, grain = _over_project(state, spec, grain)
            own = [
                DictionarySense(s.key, s.lemma, s.pos, s.gloss, s.examples)
                for s in state.own_senses.values()
            ]
    check_map(spec, grain if sense_map else Grain(), {sense.key for sense in own})
    found = list(_listed(lemmas, spec, grain, own, progress))
    if output is not None:
        check_destination(
            Path(output), paths_of(filter(None, [inventory, sense_map, *listed(add_senses)]))
        )
        write_senses(found, Path(output))
    return found


def write_senses(found: Iterable[DictionarySense], path: Path | None) -> None:
    write_table(table_cells(found), path)

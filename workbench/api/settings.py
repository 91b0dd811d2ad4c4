"""From a run's options to its settings. What reads an inventory's files loads only if needed."""

import os
from dataclasses import replace
from pathlib import Path

from workbench.analysis.jobs import Settings, TreeSource
from workbench.analysis.taggers.catalogue import choose, usable_inventory
from workbench.data.paths import PathName, PathNames
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import Grain, InventorySpec
from workbench.model.progress import Progress, silent


def read_choices(
    inventory: PathName | None,
    add_senses: PathNames,
    sense_map: PathName | None,
    progress: Progress = silent,
) -> tuple[InventorySpec, Grain]:
    """What the three options name. A wordnet is compiled now, so that a bad one fails early."""
    if inventory is None and sense_map is None and not add_senses:
        return InventorySpec(), Grain()
    from workbench.formats.tables.sense_maps import read_map
    from workbench.formats.tables.sense_tables import read_inventory
    from workbench.lexicon.inventory import load_inventory

    spec = read_inventory(inventory, add_senses)
    if spec.wordnet:
        load_inventory(spec, progress)
    return spec, Grain(read_map(sense_map))


def laid_over(held: InventorySpec, given: InventorySpec) -> InventorySpec:
    """An added table replaces an earlier one of the same name."""
    kept = (s for s in held.additions if all(s.name != new.name for new in given.additions))
    return InventorySpec(given.base or held.base, (*kept, *given.additions))


def settings_for(
    model: PathName,
    tree_from: TreeSource = "model",
    links: bool = True,
    inventory: PathName | None = None,
    add_senses: PathNames = (),
    sense_map: PathName | None = None,
    project: PathName | None = None,
    progress: Progress = silent,
) -> Settings:
    """The senses named are laid over those of any `project` that the run learns from."""
    settings = Settings(os.fspath(model), tree_from=tree_from, links=links)
    spec, own = InventorySpec(), set[str]()
    if project:
        from workbench.editing.snapshot import snapshot

        with snapshot(Path(project)) as taught:
            spec, own = taught.inventory, set(taught.own_senses)
    given, grain = read_choices(inventory, add_senses, sense_map, progress)
    chosen = laid_over(spec, given)
    if usable_inventory(choose(settings.model), chosen) != chosen != spec:
        raise WorkbenchError(
            f"The tagger {settings.model} was not trained on added senses. "
            "Choose a neural model, such as fast, which reads their glosses."
        )
    if grain and choose(settings.model).neural:  # A classic tagger may have labels of its own.
        from workbench.lexicon.grouping import check_map

        check_map(chosen, grain, own)
    return replace(settings, inventory=chosen, grain=grain)

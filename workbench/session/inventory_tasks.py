"""Background tasks that read and write sense tables, and plan a move to another inventory."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.analysis.taggers.catalogue import choose, usable_inventory
from workbench.editing.inventories import Move, move_to
from workbench.editing.snapshot import snapshot
from workbench.formats.tables.sense_maps import read_map
from workbench.formats.tables.sense_tables import (
    read_addition,
    read_base,
    read_senses,
    write_table,
)
from workbench.lexicon.sense_table import Row
from workbench.model.inventory import InventorySpec, Source
from workbench.model.progress import Progress

Pick = Source | Path | None
"""What is at hand, a file that is still to be read, or the default."""


@dataclass(frozen=True, slots=True)
class InventoryChoice:
    """An inventory and a sense map, as the user picked them."""

    base: Pick
    additions: tuple[Source | Path, ...]
    sense_map: Pick


def _read(pick: Pick, read: Callable[[Path], Source | None]) -> Source | None:
    return read(pick) if isinstance(pick, Path) else pick


def read_table(path: Path, progress: Progress) -> list[Row]:
    return read_senses(path)


def save_table(cells: Sequence[Sequence[str | int]], path: Path, progress: Progress) -> None:
    write_table(iter(cells), path)


def plan_move(
    path: Path, choice: InventoryChoice, model: str, progress: Progress
) -> tuple[int, Move]:
    """With the number of the last change that the plan takes in."""
    added = filter(None, (_read(pick, read_addition) for pick in choice.additions))
    latest = {source.name: source for source in added}
    spec = InventorySpec(_read(choice.base, read_base), tuple(latest.values()))
    usable_inventory(choose(model), spec)
    with snapshot(path) as project:
        grain = replace(project.grain, sense_map=_read(choice.sense_map, read_map))
        return project.last_change(), move_to(project, spec, grain, progress)

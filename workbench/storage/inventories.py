"""A project's sense inventory and grain, with copies of the files that they name."""

import msgspec

from workbench.lexicon import sources
from workbench.model.inventory import Grain, InventorySpec, Source
from workbench.storage.database import explained, to_json
from workbench.storage.project_file import ProjectFile


def _copied(spec: InventorySpec, grain: Grain) -> list[Source]:
    return [source for source in (*spec.sources, grain.sense_map) if source and source.digest]


def read_choice(file: ProjectFile) -> tuple[InventorySpec, Grain]:
    """Any copy that this machine's cache lacks is put there."""
    with explained(file.path):
        spec = msgspec.json.decode(file.setting("inventory") or "{}", type=InventorySpec)
        grain = msgspec.json.decode(file.setting("grain") or "{}", type=Grain)
    for source in _copied(spec, grain):
        if not sources.path_of(source).is_file():
            for (packed,) in file.rows("SELECT packed FROM source WHERE digest = ?", source.digest):
                sources.restore(source, packed)
    return spec, grain


def write_choice(file: ProjectFile, spec: InventorySpec, grain: Grain) -> None:
    file.set_setting("inventory", to_json(spec))
    file.set_setting("grain", to_json(grain))
    held = {digest for (digest,) in file.rows("SELECT digest FROM source")}
    wanted = {source.digest: source for source in _copied(spec, grain)}
    file.for_each("DELETE FROM source WHERE digest = ?", zip(held - wanted.keys()))
    new = ((digest, sources.packed_copy(wanted[digest])) for digest in wanted.keys() - held)
    file.for_each("INSERT INTO source VALUES (?, ?)", new)

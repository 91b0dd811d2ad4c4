"""Whether a project works on trees, on links or on both."""

from dataclasses import dataclass

from workbench.editing.contents import layers_in
from workbench.editing.edits import Edit
from workbench.model.trees import Layers
from workbench.storage.project_file import Change, ProjectFile


@dataclass(frozen=True, slots=True)
class SetLayers:
    """Make a project work on trees alone, links alone or both."""

    layers: Layers
    label: str = "choose layers"

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        before = layers_in(file)
        file.set_setting("layers", self.layers)
        return SetLayers(before), Change(documents=tuple(file.documents.ids()))

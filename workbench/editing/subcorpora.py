"""A project's saved subcorpora: each is a name for a filter on metadata."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import msgspec

from workbench.editing.contents import ProjectReader
from workbench.editing.edits import Edit
from workbench.storage.database import explained, to_json
from workbench.storage.project_file import Change, ProjectFile

_SETTING = "subcorpora"


def _stored(file: ProjectFile) -> dict[str, str]:
    with explained(file.path):
        return msgspec.json.decode(file.setting(_SETTING) or "{}", type=dict[str, str])


def saved_filters(project: ProjectReader) -> dict[str, str]:
    return _stored(project.file)


@dataclass(frozen=True, slots=True)
class SetSubcorpora:
    """Save filters under these names. An empty one removes its subcorpus."""

    label: str
    filters: Mapping[str, str]

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        held = _stored(file)
        after = {name: text for name, text in {**held, **self.filters}.items() if text}
        file.set_setting(_SETTING, to_json(after))
        return replace(self, filters={name: held.get(name, "") for name in self.filters}), Change()

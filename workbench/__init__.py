"""Sense Workbench: from raw English to a parsed, sense-tagged corpus.

The names here are the documented interface. Each is imported when first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from workbench.editing.project import Project
    from workbench.editing.scripting import analyse, export, parse
    from workbench.model.errors import WorkbenchError

__all__ = ["Project", "WorkbenchError", "analyse", "export", "parse"]

_HOMES = {"Project": "editing.project", "WorkbenchError": "model.errors"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'editing.scripting')}"), name)

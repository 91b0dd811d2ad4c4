"""Sense Workbench: from raw English to a parsed, sense-tagged corpus.

The names here are the documented interface. Each is imported when first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from workbench.analysis.taggers.maxent.settings import MaxentSettings
    from workbench.editing.agreeing import agree
    from workbench.editing.discovering import discover
    from workbench.editing.evaluating import evaluate
    from workbench.editing.opinions import why
    from workbench.editing.project import Project
    from workbench.editing.scripting import analyse, export, parse
    from workbench.editing.training import feature_table, train
    from workbench.experiments.taggers.recipe import Training
    from workbench.model.errors import WorkbenchError

__all__ = [
    "MaxentSettings",
    "Project",
    "Training",
    "WorkbenchError",
    "agree",
    "analyse",
    "discover",
    "evaluate",
    "export",
    "feature_table",
    "parse",
    "train",
    "why",
]

_HOMES = {
    "Project": "editing.project",
    "WorkbenchError": "model.errors",
    "MaxentSettings": "analysis.taggers.maxent.settings",
    "Training": "experiments.taggers.recipe",
    "agree": "editing.agreeing",
    "discover": "editing.discovering",
    "evaluate": "editing.evaluating",
    "feature_table": "editing.training",
    "train": "editing.training",
    "why": "editing.opinions",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'editing.scripting')}"), name)

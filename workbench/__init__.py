"""Sense Workbench: from raw English to a parsed, sense-tagged corpus.

The names here are the documented interface. Each is imported when first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from workbench.analysis.similarity.measures import measure_named
    from workbench.analysis.taggers.maxent.settings import MaxentSettings
    from workbench.editing.annotators.agreeing import agree
    from workbench.editing.methods.comparing import closest_senses, group, similarity
    from workbench.editing.methods.discovering import discover
    from workbench.editing.methods.evaluating import evaluate
    from workbench.editing.methods.opinions import why
    from workbench.editing.methods.training import feature_table, train
    from workbench.editing.project import Project
    from workbench.editing.scripting import analyse, export, parse
    from workbench.experiments.taggers.recipe import Training
    from workbench.lexicon.similarity.catalogue import MeasureOptions
    from workbench.model.errors import WorkbenchError

__all__ = [
    "MaxentSettings",
    "MeasureOptions",
    "Project",
    "Training",
    "WorkbenchError",
    "agree",
    "analyse",
    "closest_senses",
    "discover",
    "evaluate",
    "export",
    "feature_table",
    "group",
    "measure_named",
    "parse",
    "similarity",
    "train",
    "why",
]

_HOMES = {
    "Project": "editing.project",
    "WorkbenchError": "model.errors",
    "MaxentSettings": "analysis.taggers.maxent.settings",
    "Training": "experiments.taggers.recipe",
    "agree": "editing.annotators.agreeing",
    "closest_senses": "editing.methods.comparing",
    "group": "editing.methods.comparing",
    "similarity": "editing.methods.comparing",
    "measure_named": "analysis.similarity.measures",
    "MeasureOptions": "lexicon.similarity.catalogue",
    "discover": "editing.methods.discovering",
    "evaluate": "editing.methods.evaluating",
    "feature_table": "editing.methods.training",
    "train": "editing.methods.training",
    "why": "editing.methods.opinions",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'editing.scripting')}"), name)

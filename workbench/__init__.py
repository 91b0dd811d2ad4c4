"""Sense Workbench: from raw English to a parsed, sense-tagged corpus.

The names here are the documented interface. Each is imported when first used.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# Or onnxruntime keeps a device id and reports its use. Every door to the product is behind this.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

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
    from workbench.editing.project_scripting import choose_sense, correct_parse, export, sentences
    from workbench.editing.scripting import analyse, analyse_files, parse, tag, write
    from workbench.experiments.taggers.recipe import Training
    from workbench.lexicon.similarity.catalogue import MeasureOptions
    from workbench.model.corpus import AnalysedSentence
    from workbench.model.errors import WorkbenchError
else:  # Out of a type checker's sight, or it would take any misspelt name for one of ours.

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "AnalysedSentence",
    "MaxentSettings",
    "MeasureOptions",
    "Project",
    "Training",
    "WorkbenchError",
    "agree",
    "analyse",
    "analyse_files",
    "choose_sense",
    "closest_senses",
    "correct_parse",
    "discover",
    "evaluate",
    "export",
    "feature_table",
    "group",
    "measure_named",
    "parse",
    "sentences",
    "similarity",
    "tag",
    "train",
    "why",
    "write",
]

_HOMES = {
    "analysis.similarity.measures": ["measure_named"],
    "analysis.taggers.maxent.settings": ["MaxentSettings"],
    "editing.annotators.agreeing": ["agree"],
    "editing.methods.comparing": ["closest_senses", "group", "similarity"],
    "editing.methods.discovering": ["discover"],
    "editing.methods.evaluating": ["evaluate"],
    "editing.methods.opinions": ["why"],
    "editing.methods.training": ["feature_table", "train"],
    "editing.project": ["Project"],
    "editing.project_scripting": ["choose_sense", "correct_parse", "export", "sentences"],
    "editing.scripting": ["analyse", "analyse_files", "parse", "tag", "write"],
    "experiments.taggers.recipe": ["Training"],
    "lexicon.similarity.catalogue": ["MeasureOptions"],
    "model.corpus": ["AnalysedSentence"],
    "model.errors": ["WorkbenchError"],
}

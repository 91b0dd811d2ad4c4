"""Sense Workbench: from raw English to a parsed, sense-tagged corpus.

The names here are the documented interface. Each is imported when first used.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# Or onnxruntime keeps a device id and reports its use. Every door to the product is behind this.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from workbench.analysis.taggers.maxent.settings import MaxentSettings
    from workbench.api.agreement import agree
    from workbench.api.analysis import analyse, analyse_files, parse, tag, write
    from workbench.api.counting import count, draw_sample, keyness
    from workbench.api.discovery import discover
    from workbench.api.evaluation import evaluate
    from workbench.api.experiments import experiment
    from workbench.api.explanations import why
    from workbench.api.finding import find
    from workbench.api.inventories import group_senses, senses, set_inventory
    from workbench.api.metadata import (
        add_metadata,
        remove_subcorpus,
        save_subcorpus,
        set_metadata,
        subcorpora,
    )
    from workbench.api.own_senses import (
        add_sense,
        delete_senses,
        edit_sense,
        import_senses,
        merge_senses,
        own_senses,
        split_sense,
        whats_new,
    )
    from workbench.api.projects import choose_sense, correct_parse, export, sentences
    from workbench.api.similarity import closest_senses, group, similarity
    from workbench.api.sketching import sketch
    from workbench.api.training import feature_table, train
    from workbench.editing.project import Project
    from workbench.formats.diagrams.options import PictureOptions
    from workbench.lexicon.similarity.catalogue import MeasureOptions
    from workbench.lexicon.similarity.measures import measure_named
    from workbench.model.corpus import AnalysedSentence
    from workbench.model.errors import WorkbenchError
    from workbench.training.taggers.recipe import Training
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
    "PictureOptions",
    "Project",
    "Training",
    "WorkbenchError",
    "add_metadata",
    "add_sense",
    "agree",
    "analyse",
    "analyse_files",
    "choose_sense",
    "closest_senses",
    "correct_parse",
    "count",
    "delete_senses",
    "discover",
    "draw_sample",
    "edit_sense",
    "evaluate",
    "experiment",
    "export",
    "feature_table",
    "find",
    "group",
    "group_senses",
    "import_senses",
    "keyness",
    "measure_named",
    "merge_senses",
    "own_senses",
    "parse",
    "remove_subcorpus",
    "save_subcorpus",
    "senses",
    "sentences",
    "set_inventory",
    "set_metadata",
    "similarity",
    "sketch",
    "split_sense",
    "subcorpora",
    "tag",
    "train",
    "whats_new",
    "why",
    "write",
]

_HOMES = {
    "lexicon.similarity.measures": ["measure_named"],
    "analysis.taggers.maxent.settings": ["MaxentSettings"],
    "api.agreement": ["agree"],
    "api.similarity": ["closest_senses", "group", "similarity"],
    "api.counting": ["count", "draw_sample", "keyness"],
    "api.discovery": ["discover"],
    "api.evaluation": ["evaluate"],
    "api.experiments": ["experiment"],
    "api.explanations": ["why"],
    "api.inventories": ["group_senses", "senses", "set_inventory"],
    "api.metadata": [
        "add_metadata",
        "remove_subcorpus",
        "save_subcorpus",
        "set_metadata",
        "subcorpora",
    ],
    "api.own_senses": [
        "add_sense",
        "delete_senses",
        "edit_sense",
        "import_senses",
        "merge_senses",
        "own_senses",
        "split_sense",
        "whats_new",
    ],
    "api.finding": ["find"],
    "api.sketching": ["sketch"],
    "api.training": ["feature_table", "train"],
    "formats.diagrams.options": ["PictureOptions"],
    "editing.project": ["Project"],
    "api.projects": ["choose_sense", "correct_parse", "export", "sentences"],
    "api.analysis": ["analyse", "analyse_files", "parse", "tag", "write"],
    "training.taggers.recipe": ["Training"],
    "lexicon.similarity.catalogue": ["MeasureOptions"],
    "model.corpus": ["AnalysedSentence"],
    "model.errors": ["WorkbenchError"],
}

"""Each word's XPOS and FEATS: the person's, else the likeliest for its part of speech and tree."""

from workbench.analysis.morphology.tagging import with_morphology

__all__ = ["with_morphology"]

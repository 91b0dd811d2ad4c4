"""Phrase structure: the constituent tree that a linkage's domains make."""

from workbench.analysis.phrases.brackets import phrase_structure, phrase_tree

__all__ = ["phrase_structure", "phrase_tree"]

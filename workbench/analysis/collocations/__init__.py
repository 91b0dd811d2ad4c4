"""Collocations: where a sentence spells one of WordNet's multiword entries, and if it means it."""

from workbench.analysis.collocations.classifier import collocations_by_count, find_collocations

__all__ = ["collocations_by_count", "find_collocations"]

"""Universal Dependencies trees: the model's best under a person's decisions, or a linkage's own."""

from workbench.analysis.dependencies.relations import relation_names
from workbench.analysis.dependencies.tree import dependency_tree

__all__ = ["dependency_tree", "relation_names"]

"""Universal Dependencies trees, read off linkages by the tables in `resources/dependencies/`."""

from workbench.analysis.dependencies.relations import relation_names
from workbench.analysis.dependencies.tree import dependency_tree

__all__ = ["dependency_tree", "relation_names"]

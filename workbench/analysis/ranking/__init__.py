"""The learned ranker: scores for links, from the model's view of the dependency tree."""

from workbench.analysis.ranking.ranker import link_scores

__all__ = ["link_scores"]

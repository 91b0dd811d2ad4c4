"""Queries: CQL and Grew's patterns, and the engines that match them against the index."""

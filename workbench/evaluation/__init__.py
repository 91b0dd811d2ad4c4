"""Scoring, inter-annotator agreement and the published experiments."""

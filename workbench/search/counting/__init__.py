"""Frequencies, keyness, samples and estimates over a query's matches."""

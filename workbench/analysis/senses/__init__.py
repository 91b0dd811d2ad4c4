"""Scoring the senses of any dictionary, and the probability that none of them fits."""

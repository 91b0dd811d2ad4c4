"""Fitting the models: the encoder, the ranker, the classic taggers and the small heads."""

"""Fitting the small heads that read glosses and tell when no sense fits."""

"""Training, scoring and the published experiments."""

"""Training the classifier that tells which multiwords of plain text are meant."""

"""Getting suggestions computed, cached and taught, for the window and for commands."""

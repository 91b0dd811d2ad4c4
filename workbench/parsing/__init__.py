"""The link parser: the English link dictionary on an engine of our own."""

"""The corpus index: a project's words and their analysis, as columns of numbers."""

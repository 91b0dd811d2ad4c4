"""The experiments on word similarity and noun groups."""

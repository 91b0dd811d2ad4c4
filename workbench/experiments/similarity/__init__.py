"""The experiments on similarity and noun groups, and the fitting of our own two methods."""

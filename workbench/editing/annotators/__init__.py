"""Several people's decisions on the same texts."""

"""Finding language data and caches."""

"""The project file, and the cache of its suggestions."""

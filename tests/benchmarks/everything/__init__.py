"""The one benchmark of every feature. `__main__` says how to run it."""

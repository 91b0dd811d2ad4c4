"""Worker processes, batch runs, Dask, and the store of results."""

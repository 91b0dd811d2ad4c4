"""Spreading a stream of jobs over this machine's cores or a Dask cluster, and keeping its order."""

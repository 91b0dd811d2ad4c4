"""The executors of a batch run: this machine's cores, or a Dask cluster."""

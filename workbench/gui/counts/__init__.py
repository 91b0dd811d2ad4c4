"""The Counts page: frequencies, keyness, plots and samples."""

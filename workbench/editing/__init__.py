"""An open project: edits, undo history, the job queue and the worker processes."""

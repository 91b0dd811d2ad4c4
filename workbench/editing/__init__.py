"""An open project: edits, undo, text corrections and merging."""

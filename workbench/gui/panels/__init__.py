"""The docked panels. Each reads the open project and sends it edits."""

"""The window. It shows an open project and sends it edits, and holds no linguistics."""

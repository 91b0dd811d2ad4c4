"""Long work that the window does not wait for: in another process, or a little at a time."""

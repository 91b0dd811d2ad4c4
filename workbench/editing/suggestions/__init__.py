"""A project's suggestions: looked up, completed, and adapted to its decisions."""

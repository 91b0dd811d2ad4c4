"""What panels, pages and dialogs are built from. None of it knows of a project."""

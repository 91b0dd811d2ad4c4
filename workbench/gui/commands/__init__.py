"""What the menus and keys do, as edits to the open project."""

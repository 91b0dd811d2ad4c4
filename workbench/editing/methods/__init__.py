"""The thesis's and the classic methods, as calls on files and projects."""

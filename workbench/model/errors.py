"""The error that users see."""


class WorkbenchError(Exception):
    """Something the user can put right. The message is one line: the cause, then the way out."""

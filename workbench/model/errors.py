"""The error that users see."""


class WorkbenchError(Exception):
    """Something the user can put right. The message is one line: the cause, then the way out."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.splitlines()))  # It may quote a library or a file.

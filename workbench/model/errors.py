"""The error that users see, and their wish to stop."""

from collections.abc import Iterator
from contextlib import contextmanager


class WorkbenchError(Exception):
    """Something the user can put right. The message is one line: the cause, then the way out."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.splitlines()))  # It may quote a library or a file.


@contextmanager
def interruptible() -> Iterator[None]:
    """Ctrl-C as a numba kernel returns comes wrapped in SystemErrors. This unwraps it."""
    try:
        yield
    except SystemError as error:
        cause: BaseException | None = error
        while isinstance(cause, SystemError):
            cause = cause.__cause__
        if isinstance(cause, KeyboardInterrupt):
            raise cause from None
        raise

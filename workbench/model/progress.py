"""How slow work tells an interface where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the units done, and their total (0 where it is unknown)."""


def silent(task: str, done: int, total: int) -> None:
    """Report to nobody."""

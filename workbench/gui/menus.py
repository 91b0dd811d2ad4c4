"""Actions and menus as data. `actions.py` is the table of them."""

from collections.abc import Callable
from dataclasses import dataclass

from workbench.gui.shell import Shell

Predicate = Callable[[Shell], object]


@dataclass(frozen=True, slots=True)
class Action:
    """A row of the table of actions: a command, its shortcuts, and when it is enabled."""

    text: str
    """Without its `&`, this is also the action's name."""
    keys: str
    """Separated by spaces. Menus show the first."""
    run: Callable[[Shell], object]
    enabled: Predicate = lambda w: True
    icon: str = ""
    checked: Predicate | None = None

    @property
    def name(self) -> str:
        return self.text.replace("&", "").removesuffix("…")


@dataclass(frozen=True, slots=True)
class Menu:
    """A menu or submenu in the table of actions."""

    text: str
    entries: tuple["Action | Menu | None", ...]
    """None is a separator."""
    page: str = ""
    """The one page on which its actions work, if not on all. Pages can share keys."""

    @property
    def name(self) -> str:
        return self.text.replace("&", "")

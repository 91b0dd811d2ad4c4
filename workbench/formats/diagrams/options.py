"""What a picture of a sentence shows."""

from dataclasses import dataclass
from typing import Literal, get_args

from workbench.model.errors import WorkbenchError

Drawn = Literal["links", "tree", "both"]
NARROWEST, WIDEST = 5, 500


@dataclass(frozen=True, slots=True)
class PictureOptions:
    """The choices for a picture in SVG, PDF, PNG or TikZ."""

    layers: Drawn | None = None
    """By default the linkage, or the tree where there is no linkage."""
    senses: bool = True
    caption: bool = True
    width: float = 25
    """In centimetres. A longer sentence wraps, and with 0 it stays on one line."""
    compare: bool = False
    """Whether successive analyses of one sentence are drawn together, each with the first."""
    names: tuple[str, str] | None = None
    """What the key calls two analyses that are drawn together."""

    def __post_init__(self) -> None:
        if self.layers not in (None, *get_args(Drawn)):
            raise WorkbenchError(f"A picture has no layer {self.layers}. Give links, tree or both.")
        if self.width and not NARROWEST <= self.width <= WIDEST:
            raise WorkbenchError(
                f"Give a width from {NARROWEST} to {WIDEST} centimetres, or 0 for one line."
            )


DEFAULT = PictureOptions()

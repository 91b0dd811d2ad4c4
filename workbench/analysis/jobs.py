"""What to analyse, and how. Light to import, so that the window can describe work for a worker."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from workbench.model.decisions import Decision
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import Grain, InventorySpec
from workbench.model.text import Sentence
from workbench.model.trees import Layers

Ranker = Literal["learned", "cost"]
TreeSource = Literal["model", "linkage"]


@dataclass(frozen=True, slots=True)
class Settings:
    """The tagger and the parse ranker that an `Analyser` uses."""

    model: str = "fast"
    """A model's name, or its folder."""
    ranker: Ranker = "learned"
    tree_from: TreeSource = field(default="model", kw_only=True)
    """`linkage` reads the tree off the linkage on show, as the `cost` ranker always does."""
    links: bool = field(default=True, kw_only=True)
    """False skips the link parser."""
    inventory: InventorySpec = field(default_factory=InventorySpec, kw_only=True)
    grain: Grain = field(default_factory=Grain, kw_only=True, repr=False, compare=False)
    """For the writers. No analysis depends on it, so no fingerprint holds it."""

    def __post_init__(self) -> None:
        if self.tree_from not in get_args(TreeSource):
            raise WorkbenchError(
                f"A tree cannot come from {self.tree_from}. Give model or linkage."
            )
        if not self.links and (self.tree_from == "linkage" or self.ranker == "cost"):
            raise WorkbenchError(
                "With no links there is no linkage to rank or read. Drop one option."
            )


@dataclass(frozen=True, slots=True)
class Wants:
    """The parts of an `Analysis` to compute. Lemmas and parts of speech always come."""

    senses: bool = False
    vectors: bool = False
    """Of the targets, for learning from a person's choices."""
    parse: bool = False
    tree: bool = False
    """With `senses`, this brings local contexts too. Without `parse` it needs no link parser."""
    phrases: bool = False
    checkers: bool = False
    tallies: bool = field(default=True, kw_only=True)
    """False where no share or probability of a link or a linkage is shown."""
    linkages: range = range(1)
    """The linkages that each get an analysis, as far as there are so many. The best is 0."""
    layers: Layers = "both"
    """`trees` overrules `parse` and `phrases`, even for a tagger that would use the links."""


EVERYTHING = Wants(senses=True, vectors=True, parse=True, tree=True, phrases=True)


@dataclass(frozen=True, slots=True)
class Job:
    """Sentences to analyse, in the passage that the encoder reads as their context."""

    passage: tuple[Sentence, ...]
    decisions: Mapping[int, tuple[Decision, ...]]
    """An entry for each sentence to analyse, by its index in the passage."""
    wants: Wants
    one_attachment: bool = True
    """Whether accepting one attachment of a phrase rules out the other, as it does in a project."""

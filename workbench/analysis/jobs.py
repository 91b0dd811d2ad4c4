"""What to analyse, and how. Light to import, so that the window can describe work for a worker."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from workbench.model.decisions import Decision
from workbench.model.inventory import Grain, InventorySpec
from workbench.model.text import Sentence

Ranker = Literal["learned", "cost"]


@dataclass(frozen=True, slots=True)
class Settings:
    """The tagger and the parse ranker that an `Analyser` uses."""

    model: str = "fast"
    """A model's name, or its folder."""
    ranker: Ranker = "learned"
    inventory: InventorySpec = field(default_factory=InventorySpec, kw_only=True)
    grain: Grain = field(default_factory=Grain, kw_only=True, repr=False, compare=False)
    """For the writers. No analysis depends on it, so no fingerprint holds it."""


@dataclass(frozen=True, slots=True)
class Wants:
    """The parts of an `Analysis` to compute. Lemmas and parts of speech always come."""

    senses: bool = False
    vectors: bool = False
    """Of the targets, for learning from a person's choices."""
    parse: bool = False
    tree: bool = False
    """With `senses`, this brings local contexts too."""
    phrases: bool = False
    checkers: bool = False
    linkages: range = range(1)
    """The linkages that each get an analysis, as far as there are so many. The best is 0."""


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

"""What a maximum-entropy tagger is made of, and how it is trained. Light to import."""

from dataclasses import dataclass
from typing import Literal

Group = Literal["context", "distribution", "window", "classes", "dictionary"]
"""`context`: local contexts, matched by similarity. `distribution`: a word with one of its senses.
`window`: nearby words and tags, for one sense. `classes`: the same, for all senses of a kind.
`dictionary`: WordNet's tag counts and gloss overlaps."""


@dataclass(frozen=True, slots=True)
class MaxentSettings:
    """The feature groups and training hyperparameters of a maximum-entropy tagger."""

    features: tuple[Group, ...] = ("context", "distribution", "window", "classes", "dictionary")
    trainer: Literal["lbfgs", "iis"] = "lbfgs"
    iterations: int = 40
    variance: float = 0.1
    """Of the Gaussian prior on a weight. 0 is no prior."""
    normalisation: Literal["sum", "maximum"] = "sum"
    """`maximum` counts only the best of each set of a word's similar senses."""
    per_word: bool = False
    similarity: Literal["standard", "thesis"] = "standard"
    """Nouns are similar from 0.4 of `sbsm5`, or from 0.19296 in the thesis's layman taxonomy."""
    tagged_contexts: bool = False
    """Whether a context word that a person tagged matches only through that sense."""
    drop: tuple[str, ...] = ()
    """Patterns with `*` for features to leave out, as `give#* initiator person#1`."""
    induce: int = 0
    """Keep at most this many features, added greedily by gain. 0 keeps all."""
    merge: int = 0
    """Make one feature of any that this many of a word's senses share. 0 merges none."""
    generalise: bool = False
    """Replace a sense's similar arguments with their most informative subsumer."""
    smallest: float = 0.0
    """Weights nearer to 0 than this are not saved."""


THESIS = MaxentSettings(
    features=("context", "distribution"),
    trainer="iis",
    iterations=31,
    variance=0.0,
    normalisation="maximum",
    similarity="thesis",
    tagged_contexts=True,
)
PRESETS = {"default": MaxentSettings(), "thesis": THESIS}

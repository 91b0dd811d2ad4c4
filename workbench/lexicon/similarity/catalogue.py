"""The measures' names and options. It imports nothing heavy, so menus and `--help` can read it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, get_args

from workbench.model.errors import WorkbenchError

DEFAULT = "default"
"""Our own measure. It needs the sense vectors, and is in `learned`."""
OURS = "Taxonomy, antonymy and the sense vectors together, for every part of speech"

MEASURES = {
    "path": "One over the number of synsets on the shortest path (Rada and others)",
    "edge": "Twice the taxonomy's depth, less the shortest path (Resnik)",
    "sussna": "A path whose links cost less where they are deep and few (Sussna)",
    "wup": "The subsumer's depth over the senses' mean depth (Wu and Palmer)",
    "hso": "A short path with few turns, over links of any kind (Hirst and St-Onge)",
    "lch": "The log of the shortest path, scaled by the taxonomy's depth (Leacock and Chodorow)",
    "res": "The subsumer's information content (Resnik)",
    "jcn": "One over the information that the senses do not share (Jiang and Conrath)",
    "lin": "The subsumer's information content over the senses' mean (Lin)",
    "sbsm1": "The smaller shape over the larger (Dionisio)",
    "sbsm2": "sbsm1 times the subsumer's depth",
    "sbsm3": "sbsm1 times the subsumer's shape",
    "sbsm4": "sbsm1 times the mean branching above the subsumer",
    "sbsm5": "sbsm1 times 1 - 1/depth of the subsumer",
    "sbsm6": "sbsm1 times 1 - 1/shape of the subsumer",
    "sbsm7": "sbsm1 times 1 - 1/branching above the subsumer",
    "sbsm8": "sbsm1 times Wu and Palmer's ratio of depths",
    "sbsm9": "The subsumer's shape over the senses' mean shape",
}
CONTENT_MEASURES = ("res", "jcn", "lin")
SHAPE_MEASURES = tuple(name for name in MEASURES if name.startswith("sbsm"))

Taxonomy = Literal["full", "layman", "flattened"]


@dataclass(frozen=True, slots=True)
class MeasureOptions:
    """The last is for `res`, `jcn` and `lin`, and the others are for `sbsm1` to `sbsm9`."""

    taxonomy: Taxonomy = "full"
    """`layman` skips technical synsets. `flattened` hands their branching to the next kept one."""
    additive: bool = False
    """Whether a shape is a sum of branchings, and not their product."""
    normalised: bool = True
    meronyms: bool = False
    """Whether a part and its whole score at least as a sense and its hypernym would."""
    top_nodes: bool = False
    """Whether to keep `entity#1`, `physical_entity#1` and `abstraction#6`."""
    counts: Path | None = None
    """A file in NLTK's `wordnet_ic` format, to use in place of WordNet's tag counts."""

    def of(self, measure: str) -> "MeasureOptions":
        """Only the options that `measure` takes."""
        shaped = self if measure in SHAPE_MEASURES else STANDARD
        return replace(shaped, counts=self.counts if measure in CONTENT_MEASURES else None)

    def check_for(self, measure: str) -> None:
        """Refuse an option that `measure` would ignore."""
        if self.taxonomy not in get_args(Taxonomy):
            names = ", ".join(get_args(Taxonomy))
            raise WorkbenchError(f"There is no taxonomy {self.taxonomy!r}. Choose {names}.")
        if self != self.of(measure):
            raise WorkbenchError(
                f"{measure} does not take those options. Counts are for res, jcn and lin, "
                "and the others for sbsm1 to sbsm9."
            )


STANDARD = MeasureOptions()
THESIS = MeasureOptions(taxonomy="layman", top_nodes=True)

ALGORITHMS = {
    "first": "Sense 1, whatever the other nouns are",
    "resnik": "Each pair of nouns gives its similarity to the senses under its subsumer",
    "greedy": "Every similarity counts",
    "exclusive": "Similarities near the noun's highest count",
    "related": "Similarities of at least a threshold count",
}
"""The ways to label a group of nouns. Ours, `DEFAULT`, is in `learned.grouping`."""
MOST_NOUNS = 500

"""The measures' names and options. It imports nothing heavy, so menus and `--help` can read it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

DEFAULT = "default"
"""Our own measure. It needs the sense vectors, so it is in `analysis.similarity`."""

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
    """Each measure reads the options that are its own. All but the last are for `sbsm1` to `9`."""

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


STANDARD = MeasureOptions()
THESIS = MeasureOptions(taxonomy="layman", top_nodes=True)

"""Which documents and sentences a second annotator is given."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from workbench.model.errors import WorkbenchError
from workbench.model.text import DocumentEntry


@dataclass(frozen=True, slots=True)
class Assignment:
    """Some of a project's documents, or a random sample from them. The same seed draws the same."""

    documents: Collection[int] | None = None
    """Their ids, or None for all."""
    sample: int | None = None
    unit: Literal["sentence", "document"] = "sentence"
    seed: int = 1

    def sentences(self, documents: Sequence[DocumentEntry]) -> set[int]:
        chosen = [d for d in documents if self.documents is None or d.id in self.documents]
        units = [d.sentences for d in chosen if d.sentences]
        if self.unit == "sentence":
            units = [(sentence,) for unit in units for sentence in unit]
        if self.sample is not None and self.sample < len(units):
            units = random.Random(self.seed).sample(units, max(self.sample, 0))
        if not units and self != EVERYTHING:
            raise WorkbenchError("The copy would have no sentence. Choose some documents.")
        return {sentence for unit in units for sentence in unit}


EVERYTHING = Assignment()

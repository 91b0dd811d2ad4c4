"""A treebank's gold trees, and the encoder's output for their sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from workbench.analysis.dependencies import relation_names
from workbench.analysis.dependencies.relations import relation_types
from workbench.analysis.ud_rules import nearest_relation, universal
from workbench.formats.corpora import conllu
from workbench.formats.corpora.conllu.fields import as_read
from workbench.model.analysis import Dependency
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.tags import UPOS
from workbench.model.text import Sentence
from workbench.neural.model import Model
from workbench.neural.output import EncoderOutput
from workbench.neural.passages import passages
from workbench.training.corpus_files import corpus_bytes

_WRONG = -8.0
"""The log-probability that the gold tree, posing as a model, gives to what it lacks."""


@dataclass(frozen=True)
class GoldTree:
    """A gold dependency tree. It gives arcs and tags as a model does, as log-probabilities."""

    sentence: Sentence
    tags: tuple[str, ...]
    arcs: tuple[tuple[int, str], ...]
    """Each token's head and relation."""

    @cached_property
    def relation_names(self) -> tuple[str, ...]:
        return tuple(relation_names())

    @property
    def upos(self) -> np.ndarray:
        return _one_hot_log_probabilities([UPOS.index(tag) for tag in self.tags], len(UPOS))

    @cached_property
    def heads(self) -> np.ndarray:
        return _one_hot_log_probabilities([head for head, _ in self.arcs], len(self.arcs) + 1)

    @cached_property
    def _relations(self) -> np.ndarray:
        names = self.relation_names
        return _one_hot_log_probabilities(
            [names.index(relation) for _, relation in self.arcs], len(names)
        )

    def relations(self, dependents: np.ndarray, heads: np.ndarray) -> np.ndarray:
        return self._relations[dependents - 1]

    def right(self, tree: Sequence[Dependency]) -> list[bool]:
        """Which tokens count towards LAS, which ignores subtypes as in the CoNLL 2018 task."""
        return [
            arc.head == head and universal(arc.relation) == universal(relation)
            for arc, (head, relation) in zip(tree, self.arcs, strict=True)
        ]


def _one_hot_log_probabilities(choices: list[int], options: int) -> np.ndarray:
    return np.where(np.eye(options, dtype=bool)[choices], 0, _WRONG).astype(np.float32)


def _gold_tree(sentence: Sentence) -> GoldTree:
    """Other treebanks have subtypes of their own, which are dropped."""
    rows, known = list(map(as_read, sentence.tokens)), relation_types()
    tags = tuple(row["upos"] for row in rows)
    if unknown := set(tags).difference(UPOS):
        raise ValueError(f"{min(unknown)} is no UPOS tag")
    arcs = ((int(row["head"]), nearest_relation(row["deprel"], known, "dep")) for row in rows)
    return GoldTree(sentence, tags, tuple(arcs))


def read_treebank(path: Path) -> list[list[GoldTree]]:
    """The documents of a CoNLL-U file, which may be gzipped."""
    try:
        found = conllu.read(corpus_bytes(path), path, path.name, "auto")
        documents = (imported.document.sentences for imported in found)
        return [list(map(_gold_tree, sentences)) for sentences in documents if sentences]
    except (OSError, ValueError) as error:
        raise WorkbenchError(
            f"{path} is no treebank ({error}). Give CoNLL-U with UPOS tags, heads and relations."
        ) from error


def encode_treebank(
    model: Model, documents: Sequence[list[GoldTree]], progress: Progress = silent
) -> Iterator[tuple[GoldTree, EncoderOutput]]:
    """Each gold tree, with the encoder's output, read in the same passages as the product's."""
    for done, document in enumerate(documents, 1):
        for passage in passages([len(gold.tags) for gold in document]):
            golds = document[passage.start : passage.stop]
            yield from zip(golds, model.read([gold.sentence.forms for gold in golds]), strict=True)
        progress("Reading a treebank", done, len(documents))

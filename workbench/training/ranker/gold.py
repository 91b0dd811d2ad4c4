"""A treebank's tree as a judge of links, linkages and trees."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from workbench.analysis.dependencies import dependency_tree, relation_names
from workbench.analysis.dependencies.relations import relation_types
from workbench.analysis.dependencies.rules import WordSelector, rules_for
from workbench.analysis.ranking.features import SoftTree
from workbench.analysis.ud_rules import universal
from workbench.formats.corpora import conllu
from workbench.model.analysis import Dependency
from workbench.model.errors import WorkbenchError
from workbench.model.linkage import Linkage
from workbench.model.tags import UPOS
from workbench.model.text import Sentence
from workbench.training.corpus_files import corpus_bytes
from workbench.training.encoder.examples import treebank_texts

_WRONG = -8.0
"""The log-probability that the gold tree, posing as a model, gives to what it lacks."""


_ArcPattern = tuple[tuple[str, ...], str, str, bool]
"""Relations, how to reach the head and the dependent, and whether the head is on the left."""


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

    def closeness(self, linkage: Linkage) -> float:
        """The gold arcs that the linkage allows, with half credit for those that it leaves open."""
        tree = dependency_tree(self.sentence, linkage, self.tags, (), self)
        return sum(
            right * (0.5 if arc.source == "guess" else 1)
            for arc, right in zip(tree, self.right(tree), strict=True)
        )

    def link_scores(self, left: np.ndarray, right: np.ndarray, labels: Sequence[str]) -> np.ndarray:
        """About 0 for a link that some rule can read as a gold arc, and -1 for any other.

        It looks at one link at a time, so it only steers the search: `closeness` has the last word.
        """
        tree = SoftTree(self)
        ends = {"itself": np.eye(len(tree.any)), "content": tree.content, "above": tree.above}

        @cache
        def supported(pattern: _ArcPattern) -> np.ndarray:
            relations, head, dependent, head_is_left = pattern
            arcs = tree.any * np.array([False, *(r in relations for _, r in self.arcs)])[:, None]
            found = ends[dependent] @ (arcs if relations else ends["itself"]) @ ends[head].T > 0.5
            return found.T if head_is_left else found

        @cache
        def scores(patterns: frozenset[_ArcPattern]) -> np.ndarray:
            if not patterns:
                return np.zeros_like(tree.any)
            return np.where(np.any([supported(pattern) for pattern in patterns], axis=0), 0.1, -1)

        links = zip(labels, left.tolist(), right.tolist(), strict=True)
        return np.array([scores(_arc_patterns(label))[i, j] for label, i, j in links])


def read_treebank(path: Path) -> list[list[GoldTree]]:
    """The documents of a CoNLL-U file, which may be gzipped."""
    try:
        documents = conllu.read(corpus_bytes(path), path, path.name, "auto")
        sentences = iter([s for imported in documents for s in imported.document.sentences])
        return [
            [
                GoldTree(
                    next(sentences),
                    tuple(UPOS[tag] for tag in example.upos),
                    tuple(
                        zip(map(int, example.heads), map(_known, example.relations), strict=True)
                    ),
                )
                for example in text
            ]
            for text in treebank_texts(path)
        ]
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise WorkbenchError(
            f"{path} is no treebank ({error}). Give CoNLL-U with UPOS tags, heads and relations."
        ) from error


def _known(relation: str) -> str:
    """Other treebanks have subtypes of their own."""
    return next(r for r in (relation, universal(relation), "dep") if r in relation_types())


def _one_hot_log_probabilities(choices: list[int], options: int) -> np.ndarray:
    return np.where(np.eye(options, dtype=bool)[choices], 0, _WRONG).astype(np.float32)


def reach_of(end: WordSelector) -> str:
    """Which word of the tree a rule's end is taken for, when no other link is known."""
    return "above" if end.steps else "itself" if end.itself else "content"


@cache
def _arc_patterns(label: str) -> frozenset[_ArcPattern]:
    """What the label's rules can make of its two ends, up to the first rule that always applies."""
    found: set[_ArcPattern] = set()
    for _, rule in rules_for(label):
        for arc in rule.arcs:
            if arc.head.start != arc.dependent.start:
                ends = reach_of(arc.head), reach_of(arc.dependent)
                found.add((arc.relations, *ends, arc.head.start != "R"))
        if rule.stand_in and not rule.arcs:
            first, second = sorted(rule.stand_in, key=lambda end: end.start)
            found.add(((), reach_of(first), reach_of(second), True))
        if not rule.conditions and not (rule.stand_in and rule.arcs):
            break
    return frozenset(found)

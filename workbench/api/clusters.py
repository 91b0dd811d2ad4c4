"""A word's clustered uses as plain values. Light to import."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.editing.edits import Decide
from workbench.model.decisions import SenseDecision

MOST_CLUSTERS = 30


@dataclass(frozen=True, slots=True)
class Member:
    """One use of the word in a cluster, as a concordance line."""

    number: int
    """Its place among the word's uses, in the order of the texts."""
    document: str
    tokens: tuple[int, ...]
    before: str
    word: str
    after: str
    sense: str
    """The one that a person gave it, or ""."""


@dataclass(frozen=True, slots=True)
class Cluster:
    """Uses of a word with like contexts: an induced sense."""

    features: tuple[str, ...]
    """Those that set it apart most."""
    members: tuple[Member, ...]
    """The most typical first."""
    commonest_sense: str
    """Of its tagged members, or ""."""


@dataclass(frozen=True, slots=True)
class Clustering:
    """The result of word sense induction: a word's clusters, and their dendrogram."""

    lemma: str
    pos: str
    clusters: tuple[Cluster, ...]
    joins: tuple[tuple[float, float, float, float, float], ...]
    """The dendrogram, with leaves at 0, 1, 2...: two places, their heights, and the join's."""
    leaves: tuple[int, ...]
    """Each leaf's cluster, from 0. A leaf may stand for many uses."""
    cut: float
    """The height that parts the clusters."""

    def strokes(self) -> list[tuple[int | None, list[float], list[float]]]:
        """Each join as a line: its cluster (None above the cut), its places and its heights."""
        return [
            (
                self.leaves[round(a)] if top < self.cut else None,
                [a, a, b, b],
                [low_a, top, top, low_b],
            )
            for a, b, low_a, low_b, top in self.joins
        ]


def confirm_clusters(
    clustering: Clustering, sentences: Sequence[int], names: Mapping[int, str]
) -> Decide:
    """Give each untagged use of a named cluster that sense. `sentences` has each use's id."""
    entry = clustering.lemma, clustering.pos
    made = [
        (sentences[m.number], SenseDecision(m.tokens, *entry, "senses", (key,), bulk=True))
        for at, key in names.items()
        for m in clustering.clusters[at].members
        if not m.sense
    ]
    return Decide("confirm clusters", made)

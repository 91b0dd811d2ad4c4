"""A word's clustered uses as plain values. Light to import."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Member:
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
    features: tuple[str, ...]
    """Those that set it apart most."""
    members: tuple[Member, ...]
    """The most typical first."""
    senses: tuple[tuple[str, int], ...]
    """How often its tagged members have each sense, the commonest first."""


@dataclass(frozen=True, slots=True)
class Clustering:
    lemma: str
    pos: str
    clusters: tuple[Cluster, ...]
    joins: tuple[tuple[float, float, float, float, float], ...]
    """The dendrogram, with leaves at 0, 1, 2...: two branches' places and heights, and the join's."""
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

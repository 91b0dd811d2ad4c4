"""Which arcs of a tree are wrong, and which of them an annotator would correct first."""

from collections.abc import Sequence

from workbench.model.analysis import Dependency

Arcs = Sequence[tuple[int, str]]


def wrong_tokens(tree: Sequence[Dependency], gold: Arcs) -> list[int]:
    pairs = enumerate(zip(tree, gold, strict=True), 1)
    return [t for t, (a, right) in pairs if right[1] != "punct" and (a.head, a.relation) != right]


def next_correction(tree: Sequence[Dependency], gold: Arcs, wrong: Sequence[int]) -> int:
    """Annotators work from the root down. Of words equally high, the most doubtful comes first."""

    def depth(token: int) -> int:
        steps = 0
        while token := gold[token - 1][0]:
            steps += 1
        return steps

    return min(wrong, key=lambda token: (depth(token), tree[token - 1].p or 0))

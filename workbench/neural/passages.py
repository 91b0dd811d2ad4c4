"""Which consecutive sentences the encoder reads together."""

from collections.abc import Sequence

PASSAGE_TOKENS = 88


def passages(lengths: Sequence[int], limit: int = PASSAGE_TOKENS) -> list[range]:
    """Runs of sentences with at most `limit` tokens in all. A longer sentence stands alone.

    >>> passages([40, 40, 40, 200, 5])
    [range(0, 2), range(2, 3), range(3, 4), range(4, 5)]
    """
    starts: list[int] = []
    total = 0
    for index, length in enumerate(lengths):
        total += length
        if not starts or total > limit:
            starts.append(index)
            total = length
    return [range(*ends) for ends in zip(starts, [*starts[1:], len(lengths)], strict=False)]

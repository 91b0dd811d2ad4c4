"""Where a punctuation mark can hang without crossing an arc, and where it usually does."""

from collections.abc import Sequence

_OPENING = frozenset("([{")
_CLOSING = frozenset(")]}.?!")


def punctuation_heads(
    mark: int, form: str, heads: Sequence[int], words: Sequence[int]
) -> list[int]:
    """The possible heads of token `mark`, the usual one first.

    `words` are the tokens that are no marks, in order, and `heads[word]` is known for each. As in
    the treebanks, a mark goes with the subordinate phrase that it sets off.
    """
    before = [word for word in words if word < mark]
    after = words[len(before) :]
    spanning = {heads[word] for word in words if (word < mark) != (heads[word] < mark)}
    left = _edge(before[-1], mark, heads, spanning) if before else []
    right = _edge(after[0], mark, heads, spanning) if after else []
    if form in _OPENING or not left:
        return right + left
    if form in _CLOSING or not right:
        return left + right
    right_is_subordinate = right[0] not in spanning and 0 < heads[right[0]] < mark
    return right + left if right_is_subordinate or left[0] in spanning else left + right


def _edge(word: int, mark: int, heads: Sequence[int], spanning: set[int]) -> list[int]:
    """The heads of the phrases that end at `word`, beside the mark, largest first."""
    edge = [word]
    while word not in spanning and heads[word] and (heads[word] < mark) == (word < mark):
        word = heads[word]
        edge.append(word)
    return edge[::-1]

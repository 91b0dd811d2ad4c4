"""Senseval's sense maps, which say what counts as right at a coarser grain."""

from workbench.formats.files import decode
from workbench.model.errors import WorkbenchError
from workbench.model.tags import canonical_key

SenseMap = dict[str, tuple[str, int]]
"""Each sense's parent, and how many senses share that parent."""


def read_sense_map(data: bytes, name: str) -> SenseMap:
    """Lines of `sense [n parent [n grandparent]...]`, where the parent has `n` subsenses."""
    parents: SenseMap = {}
    for number, line in enumerate(decode(data, name).splitlines(), 1):
        fields = line.split()
        senses, counts = list(map(canonical_key, fields[::2])), fields[1::2]
        if fields and not (len(fields) % 2 and all(n.isdecimal() and int(n) for n in counts)):
            raise WorkbenchError(
                f"{name}, line {number} is not of a sense map. Write a sense, the number of its "
                "parent's subsenses, and the parent."
            )
        for sense, count, parent in zip(senses, counts, senses[1:], strict=False):
            if sense != parent:
                parents[sense] = parent, int(count)
    return parents

"""A three-way merge of a document's text, sentence by sentence.

The base is their text with the corrections undone that we have not seen. Where ours still reads as
the base does, we take theirs. Where both have changed it, ours stays.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.editing.documents.corrections import adopt_sentences
from workbench.editing.documents.edits import SetHistory
from workbench.editing.documents.reconciling import aligned
from workbench.editing.edits import Edit
from workbench.editing.project import Project
from workbench.model.text import DocumentEntry
from workbench.storage.database import to_json
from workbench.storage.history import Correction, wording


class _Hunk(NamedTuple):
    """A run of their sentences, and the corrections that made it what it is."""

    first: int
    stop: int
    corrections: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class TextMerge:
    """The edits that take in the other copy's corrections to a text, and the conflicts."""

    edits: Sequence[Edit] = ()
    taken: int = 0
    """How many passages get their wording."""
    conflicts: Sequence[str] = ()
    """Where both corrected the text, and differently."""


def _base(theirs: Sequence[str], unseen: Mapping[str, Correction]) -> tuple[list[str], list[_Hunk]]:
    """The base's wordings, and for each the hunk that it became part of."""
    base, hunks = list(theirs), [_Hunk(i, i + 1) for i in range(len(theirs))]
    for id_, correction in reversed(list(unseen.items())):
        added = list(correction.added)
        size = len(added)
        starts = [i for i, w in enumerate(base) if [w] == added[:1] and base[i : i + size] == added]
        if starts:
            # Corrections that we have seen, and so do not undo, may have moved it.
            at = min(starts, key=lambda start: abs(start - correction.index))
            run = hunks[at : at + size]
            ids = frozenset({id_}).union(*(hunk.corrections for hunk in run))
            base[at : at + size] = correction.removed
            whole = _Hunk(min(h.first for h in run), max(h.stop for h in run), ids)
            hunks[at : at + size] = [whole] * len(correction.removed)
    return base, hunks


def _corrected(hunks: Sequence[_Hunk]) -> Iterator[tuple[range, _Hunk]]:
    """Hunks that overlap as one, each with its place in the base."""
    at = 0
    while at < len(hunks):
        end, (first, stop, ids) = at + 1, hunks[at]
        while end < len(hunks) and hunks[end].first < stop:
            stop, ids, end = max(stop, hunks[end].stop), ids | hunks[end].corrections, end + 1
        if ids:
            yield range(at, end), _Hunk(first, stop, ids)
        at = end


def _run(indexes: range, same: Mapping[int, int]) -> range | None:
    """Where consecutive sentences are in our text, if they are all there and still consecutive."""
    start = same.get(indexes[0], -1)
    run = range(start, start + len(indexes))
    return run if [same.get(index) for index in indexes] == list(run) else None


def merge_text(
    ours: Project, theirs: Project, mine: DocumentEntry, other: DocumentEntry
) -> TextMerge:
    seen = ours.file.history.corrections(mine.id)
    unseen = {k: c for k, c in theirs.file.history.corrections(other.id).items() if k not in seen}
    if not unseen:
        return TextMerge()
    sentences, text = list(map(theirs.sentence, other.sentences)), theirs.text(other.id)
    here, there = [wording(ours.sentence(s)) for s in mine.sentences], list(map(wording, sentences))
    base, hunks = _base(there, unseen)
    untouched, agreed = aligned(base, here), aligned(there, here)
    edits: list[Edit] = []
    conflicts = []
    # From the end, so that each edit leaves the offsets of the next as they are.
    for place, (first, stop, ids) in reversed(list(_corrected(hunks))):
        if base[place.start : place.stop] == there[first:stop]:
            continue
        if run := _run(place, untouched):
            edits.append(adopt_sentences(ours, mine.id, run, sentences[first:stop], text))
        elif not _run(range(first, stop), agreed):
            conflicts.append(f"{mine.name}, their sentence {first + 1}")
            unseen = {k: c for k, c in unseen.items() if k not in ids}
    log = [(id_, to_json(correction)) for id_, correction in (seen | unseen).items()]
    logging = [SetHistory(mine.id, {"correction": log})] if unseen else []
    return TextMerge([*edits, *logging], len(edits), conflicts[::-1])

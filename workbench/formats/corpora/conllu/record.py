"""The comments that record a sentence's decisions, and weighing them against later edits.

Other tools keep comments that they do not understand, so a record can be stale. The checksums
tell which cells are no longer as we wrote them, and there the file has the last word.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from textwrap import wrap
from urllib.parse import unquote

import msgspec

from workbench.formats.corpora.conllu import cells
from workbench.formats.corpora.conllu.cells import CELLS, COLUMN_CELLS, WIDTH, Cell, Row
from workbench.formats.corpora.decision_objects import (
    JsonObject,
    Signature,
    decision_object,
    renumbered,
    signed_from,
)
from workbench.formats.corpora.tokenised import glossed
from workbench.model.analysis import OwnSense
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import (
    CollocationDecision,
    Decision,
    LapsedDecision,
    LinkageDecision,
    LinkDecision,
    NoParseDecision,
    SenseDecision,
    Signed,
    TreeDecision,
    head_decisions,
)


def _objects(decisions: Sequence[Signed], rows: Sequence[Row]) -> Iterator[JsonObject]:
    """A column that is all decisions, as a treebank's is, is signed once and not repeated."""
    left = {signed.decision: signed for signed in decisions}
    for column, cell in COLUMN_CELLS.items() if decisions else ():
        shown = [cell.decision(number, row) for number, row in enumerate(rows, 1)]
        found = [left[decision] for decision in shown if decision in left]
        if len(found) == len(rows):
            ((signature, _),) = Counter((s.annotator, s.time) for s in found).most_common(1)
            yield {"column": column, "annotator": signature[0], "time": signature[1]}
            for signed in (s for s in found if (s.annotator, s.time) == signature):
                del left[signed.decision]
    yield from map(decision_object, left.values())


def comments(
    analysed: AnalysedSentence, lines: Sequence[str], status: str, human: Collection[str]
) -> dict[str, str]:
    """For a sentence written as `lines`. The JSON is ASCII, so no tool recomposes or splits it."""
    columns = (line.split("\t") for line in lines)
    rows = [cells.row_of(found) for found in columns if found[0].isdigit()]
    sums = [
        (cells.checksum(row["form"]) + "".join(c.checksum(row, human) for c in CELLS)).rstrip(".")
        for row in rows
    ]
    lists = {
        "decisions": list(_objects(analysed.decisions, rows)),
        "own_senses": msgspec.to_builtins(analysed.own_senses),
    }
    found = {key: json.dumps(value, separators=(",", ":")) for key, value in lists.items() if value}
    return found | {"checksums": " ".join([cells.parse_checksum(rows, status), *sums])}


def _overrules(edit: Decision, recorded: Decision) -> bool:
    """Whether they cannot both hold, though their subjects may differ."""
    match edit, recorded:
        case SenseDecision(tokens), CollocationDecision(others, joined=joined) if tokens == others:
            return not joined
        case SenseDecision(tokens), SenseDecision(others) | CollocationDecision(others, _, _, True):
            return not set(tokens).isdisjoint(others)
        case LinkDecision(left, right), LinkDecision(accepted=False):
            return (left, right) == (recorded.left, recorded.right)
        case LinkageDecision(links), LinkDecision(accepted=False):
            return any(map(recorded.covers, links))
        case LinkageDecision(links), LinkageDecision(accepted=False):
            return links == recorded.links
    return edit.subject == recorded.subject


def _is_on(decision: Decision, cell: Cell, number: int) -> bool:
    return decision.subject.replace(",", " ").split()[:2] == [cell.subject, str(number)]


@dataclass(slots=True)
class ReconciledDecisions:
    """A sentence's decisions, where its record and its lines have been compared."""

    recorded: list[Signed] = field(default_factory=list)
    """Those that still hold."""
    edits: list[Decision] = field(default_factory=list)
    """What was changed in the file since."""
    suggested: list[Decision] = field(default_factory=list)
    glosses: list[OwnSense] = field(default_factory=list)
    """Those of the edited senses."""
    dropped: int = 0
    """How many recorded decisions gave way."""

    def edit(self, made: Sequence[Decision], stale: Collection[Decision]) -> None:
        new = [d for d in made if all(d != signed.decision for signed in self.recorded)]
        kept = [
            signed
            for signed in self.recorded
            if signed.decision in made
            or not (signed.decision in stale or any(_overrules(d, signed.decision) for d in new))
        ]
        self.dropped += len(self.recorded) - len(kept)
        self.recorded = kept
        self.edits += new


class DecisionRecord:
    """What a sentence's comments say that we wrote. Raises `ValueError` where they are damaged."""

    def __init__(self, metadata: Mapping[str, str | None], rows: Sequence[Row]) -> None:
        self._rows = rows
        self._objects = msgspec.json.decode(
            metadata.get("decisions") or "[]", type=list[JsonObject]
        )
        self.own_senses = msgspec.json.decode(
            metadata.get("own_senses") or "[]", type=list[OwnSense]
        )
        self._parse, *words = (metadata.get("checksums") or "").split()
        size = WIDTH * (len(CELLS) + 1)
        self._sums = [
            wrap(word.ljust(size, "."), WIDTH, break_on_hyphens=False)[: len(CELLS) + 1]
            for word in words
        ]
        self._was = self._alignment()
        """By a word's number now, the one that it had. Words that are new have none."""
        self._in_place = len(words) == len(rows) and all(
            self._was.get(number) == number for number in range(1, len(rows) + 1)
        )

    def _alignment(self) -> dict[int, int]:
        before = [sums[0] for sums in self._sums]
        now = [cells.checksum(row["form"]) for row in self._rows]
        was = {0: 0}
        for _, a, a_end, b, b_end in SequenceMatcher(None, before, now, False).get_opcodes():
            if a_end - a == b_end - b:  # The same, or respelt word for word.
                was |= {b + i: a + i for i in range(1, a_end - a + 1)}
        return was

    def _edited(self, cell: Cell, number: int, human: Collection[str]) -> bool:
        row = self._rows[number - 1]
        if number not in self._was:
            return any(row.get(name, "_") != "_" for name in cell.names)
        if row["head"].isdigit():  # A head that was only renumbered is the same head.
            row = row | {"head": str(self._was.get(int(row["head"]), "new"))}
        return cell.checksum(row, human) != self._sums[self._was[number] - 1][CELLS.index(cell) + 1]

    def _parts(self, signed: Signed, human: Collection[str]) -> list[Signed]:
        """An accepted tree that was edited since is taken arc by arc, so that the rest holds."""
        if not isinstance(signed.decision, TreeDecision):
            return [signed]
        numbers = range(1, len(self._rows) + 1)
        if self._in_place and not any(
            self._edited(COLUMN_CELLS["head"], n, human) for n in numbers
        ):
            return [signed]
        return [replace(signed, decision=arc) for arc in head_decisions([signed.decision])]

    def _signed(self, human: Collection[str]) -> tuple[list[Signed], int]:
        """The recorded decisions on today's numbers, and how many have lost their words."""
        now = {old: new for new, old in self._was.items()}
        found: dict[str, Signed] = {}
        lost = 0
        for item in self._objects:
            if cell := COLUMN_CELLS.get(str(item.get("column"))):
                by = msgspec.convert(item, Signature)
                for number, row in enumerate(self._rows, 1):
                    if not self._edited(cell, number, human) and (d := cell.decision(number, row)):
                        found[d.subject] = Signed(d, by.annotator, by.time)
                continue
            for part in self._parts(signed_from(item), human):
                stays = self._in_place or isinstance(part.decision, LapsedDecision)
                if signed := part if stays else renumbered(part, now):
                    found[signed.decision.subject] = signed
                lost += not signed
        return list(found.values()), lost

    def reconciled(self, status: str, human: Collection[str]) -> ReconciledDecisions:
        recorded, lost = self._signed(human)
        result = ReconciledDecisions(recorded, dropped=lost)
        for number, row in enumerate(self._rows, 1):
            for cell in CELLS:
                shown, author = cell.decision(number, row), cell.author(row, human)
                if not self._edited(cell, number, human):
                    if shown and cell is cells.SENSE and not author and self._in_place:
                        result.suggested.append(shown)
                    continue
                stale = [s.decision for s in result.recorded if _is_on(s.decision, cell, number)]
                # An editor leaves a model's mark as it was, but does not put one on by chance.
                handed_back = cell is cells.SENSE and stale and not author
                emptied = row.get(cell.names[0]) == "_" and cell is not COLUMN_CELLS["feats"]
                result.edit([shown] if shown and not (handed_back or emptied) else [], stale)
                if isinstance(shown, SenseDecision):
                    result.glosses += glossed(shown, unquote(row.get("SenseGloss", "")))
        # Other tools do not renumber links, so beside changed words they cannot be read.
        if self._in_place and cells.parse_checksum(self._rows, status) != self._parse:
            kinds = LinkDecision, LinkageDecision, NoParseDecision
            decided = (s.decision for s in result.recorded if isinstance(s.decision, kinds))
            stale = [decision for decision in decided if getattr(decision, "accepted", True)]
            result.edit(list(cells.parse_decisions(self._rows, status)), stale)
        return result

"""Concordance lines: showing, tagging and exporting them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.data.files import written_whole
from workbench.editing.edits import Decide
from workbench.editing.project import Project
from workbench.formats.sense_tags import BULK, HUMAN
from workbench.formats.tables.csv import write_rows
from workbench.formats.tables.rows import Row
from workbench.formats.writing import check_destination
from workbench.model.analysis import Target
from workbench.model.decisions import SenseDecision, Verdict

_COLUMNS = (
    "document",
    "sentence",
    "left",
    "words",
    "right",
    "lemma",
    "pos",
    "sense",
    "source",
    "p",
    "unit",
)
_CONTEXT = 100
"""Characters on either side."""


@dataclass(frozen=True, slots=True)
class ConcordanceLine:
    """One hit of a search: where its tokens are, and their target if they have one."""

    sentence: int
    document: int
    index: int
    """The sentence's place in its document."""
    tokens: tuple[int, ...]
    target: Target | None
    """Of its matched word, or of the multiword that this is in. A word that takes no sense, such
    as a name, has one with no probabilities. None until the sentence is analysed."""
    token: int = 0
    """The matched word."""
    unit: str = ""
    """`word`, `multiword` or `name`, or "" for a word that takes no sense."""
    alone: Target | None = None
    """In a multiword, the matched word by itself. To tag that takes it out of the multiword."""

    @property
    def keys(self) -> tuple[str, ...]:
        """The person's senses, else the likeliest."""
        if self.target and self.target.decision:
            return self.target.decided_keys
        best = self.target and self.target.likeliest
        return (best[0],) if best else ()

    @property
    def confidence(self) -> float | None:
        """The likeliest sense's probability. None once it is decided."""
        best = self.target.likeliest if self.target and not self.target.decision else None
        return best[1] if best else None

    def is_of(self, lemma: str, pos: str = "") -> bool:
        return (
            self.target is not None and self.target.lemma == lemma and pos in ("", self.target.pos)
        )


class KwicContexts:
    """The text around lines. It keeps what it reads, so make a new one if the documents change."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._texts: dict[int, str] = {}
        self._spans: dict[int, list[tuple[int, int]]] = {}

    def load(self, lines: Iterable[ConcordanceLine]) -> None:
        wanted = {line.sentence for line in lines} - self._spans.keys()
        self._spans |= self._project.file.documents.token_spans(wanted) if wanted else {}

    def of(self, line: ConcordanceLine) -> tuple[str, str, str]:
        """What stands left of the words, the words, and what stands right, each on one line."""
        if line.sentence not in self._spans:
            self.load([line])
        if line.document not in self._texts:
            self._texts[line.document] = self._project.text(line.document)
        text, spans = self._texts[line.document], self._spans[line.sentence]
        start, end = spans[line.tokens[0] - 1][0], spans[line.tokens[-1] - 1][1]
        parts = text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]
        left, words, right = (" ".join(part.split()) for part in parts)
        return left, words, right


def _tag(
    line: ConcordanceLine, verdict: Verdict, keys: Sequence[str], bulk: bool = False
) -> tuple[int, SenseDecision]:
    target = line.target
    assert target
    decision = SenseDecision(
        target.tokens, target.lemma, target.pos, verdict, tuple(keys), bulk=bulk
    )
    return line.sentence, decision


def tag_in_bulk(line: ConcordanceLine, keys: Sequence[str]) -> tuple[int, SenseDecision]:
    return _tag(line, "senses", keys, bulk=True)


def _among(
    lines: Sequence[ConcordanceLine], line: ConcordanceLine, keys: tuple[str, ...]
) -> tuple[int, SenseDecision]:
    """With several lines at once, a sense that only the model had given the line is bulk."""
    decision = line.target.decision if line.target else None
    suggested = line.keys == keys and (decision is None or decision.bulk)
    return _tag(line, "senses", keys, bulk=suggested and len(lines) > 1)


def tag_lines(lines: Sequence[ConcordanceLine], lemma: str, pos: str, key: str) -> Decide:
    """Give one of an entry's senses to those of the lines that are of that entry.

    A word in a multiword is taken out of it, unless a person has tagged the multiword.
    """
    own = (k if k.is_of(lemma, pos) else _taken_out(k) for k in lines)
    return Decide("tag lines", [_among(lines, k, (key,)) for k in own if k.is_of(lemma, pos)])


def _taken_out(line: ConcordanceLine) -> ConcordanceLine:
    decided = line.target is not None and line.target.decision is not None
    return replace(line, target=line.alone) if line.alone and not decided else line


def mark_lines(lines: Iterable[ConcordanceLine], verdict: Verdict) -> Decide:
    return Decide("mark lines", [_tag(line, verdict, ()) for line in lines if line.target])


def confirm_lines(lines: Sequence[ConcordanceLine]) -> Decide:
    """Give each undecided line its own likeliest sense."""
    return Decide("confirm lines", [_among(lines, k, k.keys) for k in lines if k.confidence])


def clear_lines(lines: Iterable[ConcordanceLine]) -> Decide:
    decided = [
        (k.sentence, k.target.decision.subject) for k in lines if k.target and k.target.decision
    ]
    return Decide("clear lines", dropped=decided)


@dataclass(frozen=True, slots=True)
class BulkConfirmation:
    """An edit that confirms many suggestions at once, with the expected number of errors."""

    edit: Decide
    count: int
    expected_errors: float


def confirm_above(lines: Iterable[ConcordanceLine], confidence: float) -> BulkConfirmation:
    """What confirming every undecided line that is at least this sure would do."""
    sure = [(line, p) for line in lines if (p := line.confidence) and p >= confidence]
    edit = Decide("confirm in bulk", [tag_in_bulk(line, line.keys) for line, _ in sure])
    return BulkConfirmation(edit, len(sure), sum(1 - p for _, p in sure))


def _row(project: Project, contexts: KwicContexts, line: ConcordanceLine) -> Row:
    target = line.target or Target((), "", "", ())
    decision = target.decision
    source = (BULK if decision.bulk else HUMAN) if decision else "suggestion" * bool(line.keys)
    sense = ";".join(line.keys) or (decision.verdict if decision else "")
    place = project.document(line.document).name, line.index + 1
    p = line.confidence and round(line.confidence, 4)
    return *place, *contexts.of(line), target.lemma, target.pos, sense, source, p, line.unit


def export_lines(project: Project, lines: Sequence[ConcordanceLine], path: Path) -> None:
    """Write the lines as CSV, in their order."""
    check_destination(path, project.own_files)
    contexts = KwicContexts(project)
    contexts.load(lines)
    with written_whole(path) as draft, draft.open("w", encoding="utf-8", newline="") as out:
        write_rows([_COLUMNS, *(_row(project, contexts, line) for line in lines)], out)

"""Comparing two annotators' decisions, and settling their differences."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from workbench.analysis.jobs import Settings
from workbench.editing.annotators.merging import their_decisions
from workbench.editing.annotators.syntax import SyntaxPair, topic
from workbench.editing.annotators.versions import syntax_pairs
from workbench.editing.documents.reconciling import by_sentence, clashes
from workbench.editing.edits import Decide
from workbench.editing.project import Project
from workbench.editing.snapshot import snapshot
from workbench.evaluation.agreement import AgreementReport, report
from workbench.lexicon.grouping import Grouping, load_grouping
from workbench.model.decisions import (
    CollocationDecision,
    Decision,
    LemmaDecision,
    MorphologyDecision,
    NoteDecision,
    ParseDecision,
    SenseDecision,
    StatusDecision,
    of_kind,
)
from workbench.model.inventory import Source
from workbench.model.progress import Progress, silent
from workbench.storage.decisions import Placed

ADJUDICATED = "adjudicated"
"""The annotator's name on a settled difference. Both originals stay under their own names."""

_BySentence = Mapping[int, tuple[Decision, ...]]
Remarks = tuple[NoteDecision | StatusDecision, ...]


def _by_sentence(placed: Iterable[Placed]) -> _BySentence:
    found = by_sentence(sorted(placed, key=lambda pair: pair[1].time))
    return {sentence: tuple(s.decision for s in signed) for sentence, signed in found.items()}


def _answer(decision: SenseDecision, grouping: Grouping) -> tuple[str, ...]:
    return tuple(sorted(grouping.decided(decision))) or (decision.verdict,)


def _same_words(
    one: Sequence[Decision], other: Sequence[Decision]
) -> Iterator[tuple[SenseDecision, SenseDecision]]:
    """Pairs of sense decisions that share a word. One may have joined what the other did not."""
    others = of_kind(other, SenseDecision)
    return ((a, b) for a in of_kind(one, SenseDecision) for b in others if clashes(a, b))


@dataclass(frozen=True, slots=True)
class Disagreement:
    """One question that two annotators answered differently: a sense, an arc, a link or a tag."""

    sentence: int
    tokens: tuple[int, ...]
    """The words in question. None for the parse as a whole."""
    one: tuple[Decision, ...]
    other: tuple[Decision, ...]
    outcome: tuple[Decision, ...] = ()
    """What it was settled as, if it has been."""
    syntax: SyntaxPair | None = field(default=None, compare=False, repr=False)
    """Both analyses of the sentence, where the question is one of syntax."""
    remarks: tuple[Remarks, Remarks] = ((), ())
    """Each one's notes on the sentence."""

    def settled_by(self, adjudicated: Iterable[Decision]) -> "Disagreement":
        """With the outcome that these decisions on its sentence give it."""
        if self.syntax:
            outcome = (d for d in adjudicated if topic(d) == topic(self.one[0]))
        else:
            outcome = (d for d in adjudicated if any(clashes(d, x) for x in self.one + self.other))
        return replace(self, outcome=tuple(outcome))


class Comparison(NamedTuple):
    """Two annotators' agreement, and their differences in the corpus's order."""

    report: AgreementReport
    differences: list[Disagreement]


def _with_joins(sense: SenseDecision, decisions: Sequence[Decision]) -> tuple[Decision, ...]:
    return (sense, *(d for d in of_kind(decisions, CollocationDecision) if clashes(sense, d)))


def _remarks(decisions: Sequence[Decision]) -> Remarks:
    skipped = (d for d in of_kind(decisions, StatusDecision) if d.note)
    return (*of_kind(decisions, NoteDecision), *skipped)


def _differences(
    sentence: int,
    one: Sequence[Decision],
    other: Sequence[Decision],
    syntax: SyntaxPair | None,
    grouping: Grouping,
) -> Iterator[Disagreement]:
    for first, second in syntax.differences if syntax else ():
        tokens = tuple(filter(None, topic(first)[1]))
        yield Disagreement(sentence, tokens, (first,), (second,), syntax=syntax)
    for a, b in _same_words(one, other):
        if _answer(a, grouping) != _answer(b, grouping):
            tokens = tuple(sorted({*a.tokens, *b.tokens}))
            yield Disagreement(sentence, tokens, _with_joins(a, one), _with_joins(b, other))
    others = {decision.subject: decision for decision in other}
    for own in (d for d in one if isinstance(d, LemmaDecision | MorphologyDecision)):
        if others.get(own.subject, own) != own:
            yield Disagreement(sentence, (own.token,), (own,), (others[own.subject],))


def _compare(
    project: Project,
    ones: _BySentence,
    others: _BySentence,
    sense_map: Source | None,
    settings: Settings,
    progress: Progress,
) -> Comparison:
    grain = replace(project.grain, sense_map=sense_map or project.grain.sense_map)
    grouping = load_grouping(project.inventory, grain)
    ids = (s for document in project.documents for s in document.sentences)
    both = {s: (ones[s], others[s]) for s in ids if s in ones and s in others}
    syntax = syntax_pairs(project, both, settings, progress)
    settled = _by_sentence(project.file.decisions.by(ADJUDICATED))
    words = (pair for sides in both.values() for pair in _same_words(*sides))
    senses = [(a.lemma, _answer(a, grouping), _answer(b, grouping)) for a, b in words]
    return Comparison(
        report(senses, [(pair.one, pair.other) for pair in syntax.values()]),
        [
            replace(found, remarks=(_remarks(one), _remarks(other))).settled_by(settled.get(s, ()))
            for s, (one, other) in both.items()
            for found in _differences(s, one, other, syntax.get(s), grouping)
        ],
    )


def compare(
    project: Project,
    one: str,
    other: str,
    sense_map: Source | None = None,
    settings: Settings | None = None,
    progress: Progress = silent,
) -> Comparison:
    """Two annotators of a project, at its grain or at that of `sense_map`."""
    ones, others = (_by_sentence(project.file.decisions.by(who)) for who in (one, other))
    return _compare(project, ones, others, sense_map, settings or Settings(), progress)


def comparison(
    path: Path, one: str, other: str, settings: Settings, progress: Progress
) -> Comparison:
    """`compare` as a task."""
    with snapshot(path) as project:
        return compare(project, one, other, None, settings, progress)


def compare_projects(
    one: Path, other: Path, sense_map: Source | None = None, progress: Progress = silent
) -> AgreementReport:
    """The agreement of the decisions in force in two projects on the same texts."""
    with snapshot(one) as ours, snapshot(other) as theirs:
        placed = their_decisions(ours, theirs)
        names = theirs.annotators()
        # Where theirs is merged into ours already, their decisions are not ours too.
        own = {
            sentence: tuple(s.decision for s in ours.signed(sentence) if s.annotator not in names)
            if set(ours.annotators()).difference(names)
            else ours.decisions(sentence)
            for sentence in ours.decision_counts()
        }
        others = _by_sentence(found for found in placed if found[1].standing)
        return _compare(ours, own, others, sense_map, Settings(), progress).report


def adjudicate(project: Project, difference: Disagreement, outcome: Sequence[Decision]) -> Decide:
    """Settle a difference: with either side's decisions, or with others."""
    sentence, made = difference.sentence, list(outcome)
    dropped = [*difference.one, *difference.other, *difference.outcome]
    if difference.syntax:
        earlier = [s.decision for s in reversed(project.signed(sentence, ADJUDICATED))]
        in_force = [d for d in project.decisions(sentence) if isinstance(d, ParseDecision)]
        made, overruled = difference.syntax.settle(outcome[0], earlier, in_force)
        dropped += overruled
    return Decide(
        "adjudicate",
        [(sentence, decision) for decision in made],
        [(sentence, decision.subject) for decision in dropped],
        next(iter(difference.tokens), None),
        ADJUDICATED,
    )

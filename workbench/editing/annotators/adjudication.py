"""Comparing two annotators' decisions, and settling their differences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.editing.annotators.colleagues import their_decisions
from workbench.editing.documents.reconciling import clashes
from workbench.editing.edits import Decide
from workbench.editing.project import Project
from workbench.editing.snapshot import snapshot
from workbench.evaluation.agreement import AgreementReport, link_verdicts, report
from workbench.lexicon.grouping import Grouping, load_grouping
from workbench.model.decisions import (
    CollocationDecision,
    Decision,
    HeadDecision,
    LemmaDecision,
    NoParseDecision,
    ParseDecision,
    PosDecision,
    SenseDecision,
    of_kind,
)
from workbench.model.inventory import Source
from workbench.model.progress import Progress
from workbench.storage.decisions import Placed

ADJUDICATED = "adjudicated"
"""The annotator's name on a settled difference. Both originals stay under their own names."""

_BySentence = Mapping[int, Sequence[Decision]]


def _by_sentence(placed: Iterable[Placed]) -> _BySentence:
    found = defaultdict(list)
    for sentence, signed in placed:
        found[sentence].append(signed.decision)
    return found


def _grouping(project: Project, sense_map: Source | None = None) -> Grouping:
    grain = replace(project.grain, sense_map=sense_map or project.grain.sense_map)
    return load_grouping(project.inventory, grain)


def _answer(decision: SenseDecision, grouping: Grouping) -> tuple[str, ...]:
    return tuple(sorted(grouping.decided(decision))) or (decision.verdict,)


def _same_words(
    one: Sequence[Decision], other: Sequence[Decision]
) -> Iterator[tuple[SenseDecision, SenseDecision]]:
    """Pairs of sense decisions that share a word. One may have joined what the other did not."""
    others = of_kind(other, SenseDecision)
    return ((a, b) for a in of_kind(one, SenseDecision) for b in others if clashes(a, b))


def _report(ones: _BySentence, others: _BySentence, grouping: Grouping) -> AgreementReport:
    both = [(ones[sentence], others[sentence]) for sentence in ones if sentence in others]
    senses = [
        (a.lemma, _answer(a, grouping), _answer(b, grouping))
        for pair in both
        for a, b in _same_words(*pair)
    ]
    return report(senses, [(a, b) for pair in both for _, a, b in link_verdicts(*pair)])


def compare(
    project: Project, one: str, other: str, sense_map: Source | None = None
) -> AgreementReport:
    """The agreement of two annotators of a project, at its grain or at that of `sense_map`."""
    by = project.file.decisions.by
    return _report(_by_sentence(by(one)), _by_sentence(by(other)), _grouping(project, sense_map))


def compare_projects(one: Path, other: Path, sense_map: Source | None = None) -> AgreementReport:
    """The agreement of the decisions in force in two projects on the same texts."""
    with snapshot(one) as ours, snapshot(other) as theirs:
        placed = their_decisions(ours, theirs)
        names = theirs.annotators()
        # Where theirs is merged into ours already, their decisions are not ours too.
        own = {
            sentence: [s.decision for s in ours.signed(sentence) if s.annotator not in names]
            if set(ours.annotators()).difference(names)
            else ours.decisions(sentence)
            for sentence in ours.decision_counts()
        }
    return _report(
        own,
        _by_sentence(found for found in placed if found[1].standing),
        _grouping(ours, sense_map),
    )


@dataclass(frozen=True, slots=True)
class Disagreement:
    """A disagreement between two annotators on some words, or on a parse, to be adjudicated."""

    sentence: int
    tokens: tuple[int, ...]
    """The words in question. None for the parse as a whole."""
    one: tuple[Decision, ...]
    other: tuple[Decision, ...]
    outcome: tuple[Decision, ...]
    """What it was settled as, if it has been."""


def _parses_differ(one: Sequence[Decision], other: Sequence[Decision]) -> bool:
    if any(a != b for _, a, b in link_verdicts(one, other)):
        return True
    others = {decision.subject: decision for decision in other}
    words = [d for d in one if isinstance(d, PosDecision | HeadDecision)]
    hopeless = {bool(of_kind(decisions, NoParseDecision)) for decisions in (one, other)}
    return any(others.get(d.subject, d) != d for d in words) or len(hopeless) > 1


def _with_joins(sense: SenseDecision, decisions: Sequence[Decision]) -> list[Decision]:
    return [sense, *(d for d in of_kind(decisions, CollocationDecision) if clashes(sense, d))]


def _differences(
    sentence: int,
    one: Sequence[Decision],
    other: Sequence[Decision],
    settled: Sequence[Decision],
    grouping: Grouping,
) -> Iterator[Disagreement]:
    def difference(
        tokens: tuple[int, ...], a: Sequence[Decision], b: Sequence[Decision]
    ) -> Disagreement:
        outcome = (d for d in settled if any(clashes(d, own) for own in (*a, *b)))
        return Disagreement(sentence, tokens, tuple(a), tuple(b), tuple(outcome))

    parses = [[d for d in decisions if isinstance(d, ParseDecision)] for decisions in (one, other)]
    if all(parses) and _parses_differ(*parses):
        yield difference((), *parses)
    for a, b in _same_words(one, other):
        if _answer(a, grouping) != _answer(b, grouping):
            tokens = tuple(sorted({*a.tokens, *b.tokens}))
            yield difference(tokens, _with_joins(a, one), _with_joins(b, other))
    lemmas = {decision.token: decision for decision in of_kind(other, LemmaDecision)}
    for lemma in of_kind(one, LemmaDecision):
        if lemmas.get(lemma.token, lemma) != lemma:
            yield difference((lemma.token,), [lemma], [lemmas[lemma.token]])


def differences(project: Project, one: str, other: str) -> list[Disagreement]:
    """Where two annotators decided differently, in the corpus's order."""
    ones, others, settled = (
        _by_sentence(project.file.decisions.by(who)) for who in (one, other, ADJUDICATED)
    )
    both = (
        s for document in project.documents for s in document.sentences if s in ones and s in others
    )
    return [
        found
        for s in both
        for found in _differences(s, ones[s], others[s], settled.get(s, ()), _grouping(project))
    ]


def comparison(
    path: Path, one: str, other: str, progress: Progress
) -> tuple[AgreementReport, list[Disagreement]]:
    """`compare` and `differences`, as a task."""
    with snapshot(path) as project:
        return compare(project, one, other), differences(project, one, other)


def adjudicate(difference: Disagreement, outcome: Sequence[Decision]) -> Decide:
    """Settle a difference: with either side's decisions, or with others."""
    sentence, rivals = difference.sentence, difference.one + difference.other + difference.outcome
    return Decide(
        "adjudicate",
        [(sentence, decision) for decision in outcome],
        [(sentence, decision.subject) for decision in rivals],
        next(iter(difference.tokens), None),
        ADJUDICATED,
    )

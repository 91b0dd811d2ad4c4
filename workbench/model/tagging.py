"""Laying a person's sense decisions over a sentence's suggestions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from workbench.model.analysis import Analysis, Target
from workbench.model.decisions import Decision, LinkageDecision, SenseDecision, of_kind


def with_senses(analysis: Analysis, decisions: Iterable[Decision]) -> Analysis:
    """`analysis` with each sense decision on its target.

    A decision outranks suggestions that read its words differently, as a newer model's may: it
    takes their place as a target with no probabilities.
    """
    decided = of_kind(decisions, SenseDecision)
    if not decided or analysis.targets is None:
        return analysis
    suggested = {target.tokens: target for target in analysis.targets}
    taken = {token for decision in decided for token in decision.tokens}
    targets = [target for target in analysis.targets if taken.isdisjoint(target.tokens)]
    for decision in decided:
        target = suggested.get(decision.tokens) or Target(decision.tokens, "", "", ())
        if (target.lemma, target.pos) != (decision.lemma, decision.pos):
            target = replace(target, lemma=decision.lemma, pos=decision.pos, senses=())
        targets.append(replace(target, decision=decision))
    return replace(analysis, targets=tuple(sorted(targets, key=lambda target: target.tokens)))


@dataclass(frozen=True, slots=True)
class Summary:
    """What a list of sentences shows of each."""

    linkages: float
    exact: bool
    targets: int
    """Words that have senses to choose from, or a decision."""
    confirmed: int
    doubt: float
    """How many of the undecided senses and links are expected to be wrong."""


def summarise(analysis: Analysis, decisions: Iterable[Decision]) -> Summary:
    """Sum up an analysis that `with_senses` has been through."""
    targets = analysis.targets or ()
    confirmed = sum(target.decision is not None for target in targets)
    guesses = [best[1] for t in targets if t.decision is None and (best := t.likeliest)]
    doubt = len(guesses) - sum(guesses)
    parse = analysis.parse
    if parse is None:
        return Summary(0, True, confirmed + len(guesses), confirmed, doubt)
    if not any(decision.accepted for decision in of_kind(decisions, LinkageDecision)):
        best_links = set(parse.linkages[0].links)
        doubt += sum(1 - tally.p for tally in parse.links if tally.link in best_links)
    return Summary(float(parse.count), parse.exact, confirmed + len(guesses), confirmed, doubt)

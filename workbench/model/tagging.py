"""Laying a person's sense decisions over a sentence's suggestions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from workbench.model.analysis import Analysis, Target
from workbench.model.decisions import (
    Decision,
    LinkageDecision,
    NoParseDecision,
    SenseDecision,
    StatusDecision,
    of_kind,
)
from workbench.model.trees import Layers, doubt_of, doubtful_tokens, is_settled


def decided_target(decision: SenseDecision, suggested: Target | None) -> Target:
    target = suggested or Target(decision.tokens, "", "", ())
    if (target.lemma, target.pos) != (decision.lemma, decision.pos):
        return replace(target, lemma=decision.lemma, pos=decision.pos, senses=(), decision=decision)
    return replace(target, decision=decision)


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
    targets += [decided_target(decision, suggested.get(decision.tokens)) for decision in decided]
    return replace(analysis, targets=tuple(sorted(targets, key=lambda target: target.tokens)))


Status = Literal["untouched", "in progress", "done", "skipped"]


@dataclass(frozen=True, slots=True)
class Summary:
    """What a list of sentences shows of each."""

    linkages: float
    exact: bool
    targets: int
    """Words that have senses to choose from, or a decision."""
    confirmed: int
    doubt: float
    """How many of the undecided senses, links and arcs are expected to be wrong."""
    status: Status
    note: str = ""
    """Why it is skipped."""


def _syntax(
    analysis: Analysis, decisions: Sequence[Decision], layers: Layers
) -> tuple[float, bool]:
    """The doubt of the layers that are worked on, and whether a person has settled them all."""
    parse, tree = analysis.parse, analysis.tree
    accepted = any(decision.accepted for decision in of_kind(decisions, LinkageDecision))
    links_settled = accepted or NoParseDecision() in decisions or layers == "trees"
    doubt = 0.0
    if parse and not links_settled:
        best_links = set(parse.linkages[0].links)
        doubt += sum(1 - tally.kind_p for tally in parse.links if tally.link in best_links)
    if layers == "links" or not tree:
        return doubt, links_settled and layers != "trees"
    # An accepted linkage speaks for the tree as well, unless it leaves an arc in doubt.
    implied = accepted and layers == "both" and not doubtful_tokens(tree)
    tree_settled = implied or is_settled(tree)
    return doubt + (0 if tree_settled else sum(map(doubt_of, tree))), links_settled and tree_settled


def summarise(
    analysis: Analysis, decisions: Sequence[Decision], layers: Layers = "both"
) -> Summary:
    """Sum up an analysis that `with_senses` has been through."""
    targets, parse = analysis.targets or (), None if layers == "trees" else analysis.parse
    confirmed = sum(target.decision is not None for target in targets)
    guesses = [best[1] for t in targets if t.decision is None and (best := t.likeliest)]
    doubt, settled = _syntax(analysis, decisions, layers if analysis.parse else "trees")
    if layers != "trees" or confirmed:  # On trees alone, senses count once one is decided.
        doubt, settled = doubt + len(guesses) - sum(guesses), settled and not guesses
    status: Status = "untouched"
    note = ""
    if said := of_kind(decisions, StatusDecision):
        status, note, doubt = said[0].status, said[0].note, 0.0
    elif analysis.failure:
        status, note = "skipped", analysis.failure
    elif decisions:
        status = "done" if settled else "in progress"
    count, exact = (float(parse.count), parse.exact) if parse else (0.0, True)
    return Summary(count, exact, confirmed + len(guesses), confirmed, doubt, status, note)

"""Verb senses whose WordNet frames do not fit the objects that a person's parse decisions fix."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.contexts.frames import NO_OBJECT
from workbench.analysis.relation_table import OBJECT, relation_name
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Target
from workbench.model.decisions import (
    Decision,
    HeadDecision,
    LinkageDecision,
    LinkDecision,
    TreeDecision,
    of_kind,
)
from workbench.model.linkage import link_type

MISFIT = 0.25
"""What a sense's odds are multiplied by. Not 0, as WordNet's lists of frames have gaps."""


def has_object(target: Target) -> bool:
    """A passive's subject and a relative clause's noun count too."""
    return any(relation.key == OBJECT for relation in target.context)


def fitting(wordnet: WordNet, target: Target) -> list[bool]:
    """For each of a verb's senses, whether it has a frame for the verb as it is used."""
    wanted = has_object(target)
    return [
        any((frame not in NO_OBJECT) == wanted for frame in sense.frames)
        for sense in wordnet.senses(target.lemma, "VERB")
    ]


def _settled(target: Target, decisions: Sequence[Decision]) -> bool:
    """Whether a person has said that the verb has an object, or that it has none."""
    if any(decision.accepted for decision in of_kind(decisions, LinkageDecision)):
        return True
    if of_kind(decisions, TreeDecision) or any(
        d.head in target.tokens and d.relation == "obj" and has_object(target)
        for d in of_kind(decisions, HeadDecision)
    ):
        return True
    return any(
        d.left in target.tokens and link_type(d.label) == "O" and d.accepted == has_object(target)
        for d in of_kind(decisions, LinkDecision)
    )


def with_frames(
    wordnet: WordNet, targets: Sequence[Target], decisions: Sequence[Decision]
) -> tuple[Target, ...]:
    """Targets that have their contexts, with senses that the decisions rule out made unlikely."""
    if not relation_name("object"):  # The user has dropped it, so no verb would seem to have one.
        return tuple(targets)

    def weighed(target: Target) -> Target:
        senses = zip(wordnet.senses(target.lemma, "VERB"), fitting(wordnet, target), strict=True)
        misfits = {sense.key for sense, fit in senses if sense.frames and not fit}
        odds = {key: p * MISFIT if key in misfits else p for key, p in target.senses}
        total = sum(odds.values()) or 1
        return replace(target, senses=tuple((key, p / total) for key, p in odds.items()))

    return tuple(
        weighed(t) if t.pos == "VERB" and len(t.senses) > 1 and _settled(t, decisions) else t
        for t in targets
    )

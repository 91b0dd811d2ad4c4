"""Chooses among the classifier's classes, under a person's decisions and UD's rules."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.analysis.morphology.classifier import classify
from workbench.analysis.morphology.features import Arc
from workbench.analysis.ud_rules import ud_rules, universal
from workbench.model.analysis import Analysis
from workbench.model.decisions import Decision, FeatsDecision, LemmaDecision, XposDecision, of_kind
from workbench.model.features import NO_FEATURES, format_features, parse_features
from workbench.model.text import Sentence
from workbench.model.trees import arcs_of
from workbench.neural.output import EncoderOutput

_BINDING = 1000.0
"""Outweighs any score, so a class that fits more of what is known always wins."""
_DISAGREEING = 4.0
"""Taken off the score of a finite verb's class that does not agree with its subject."""


def _agreement(at: int, feats: Sequence[str], arcs: Sequence[Arc]) -> tuple[str, str] | None:
    """The number and person of a verb's subject, where that is a plain noun or pronoun."""
    head, relation = arcs[at]
    predicate = head if universal(relation) in ("aux", "cop") else at + 1
    dependents = {relation: n for n, (head, relation) in enumerate(arcs) if head == predicate}
    if (
        not dependents.keys() & {"nsubj", "nsubj:pass", "csubj"}
        and arcs[predicate - 1][1] == "conj"
    ):
        first = arcs[predicate - 1][0]
        dependents = {relation: n for n, (head, relation) in enumerate(arcs) if head == first}
    subject = dependents.get("nsubj", dependents.get("nsubj:pass"))
    if subject is None or (subject + 1, "conj") in arcs:
        return None
    found = parse_features(feats[subject])
    if found.get("PronType") == "Rel" and arcs[predicate - 1][1] == "acl:relcl":
        found = parse_features(feats[arcs[predicate - 1][0] - 1])
    number = found.get("Number", "").replace("Ptan", "Plur")
    return (number, found.get("Person", "3")) if number else None


def _with_tree_features(
    feats: Sequence[str], tags: Sequence[str], arcs: Sequence[Arc]
) -> list[str]:
    """With what UD asks of the words that `fixed` and `goeswith` join."""
    found, rules = list(feats), ud_rules()
    for at, (head, relation) in enumerate(arcs):
        added = {}
        if relation == "goeswith":
            found[at], added = NO_FEATURES, {"Typo": "Yes"}
        elif relation == "fixed" and head:
            external = rules.external_tags.get(universal(arcs[head - 1][1]), ())
            fitting = [tag for tag in external if rules.feature_fits(tags[head - 1], "ExtPos", tag)]
            added = {"ExtPos": fitting[0]} if fitting else {}
        if added:
            found[head - 1] = format_features(parse_features(found[head - 1]) | added)
    return found


def with_morphology(
    analysis: Analysis,
    sentence: Sentence,
    decisions: Sequence[Decision],
    encoded: EncoderOutput | None,
    model: str = "fast",
) -> Analysis:
    """With a tree, it gets its XPOS and FEATS, and later parts of a word lose their lemma."""
    if not analysis.tree:
        return analysis
    tags, arcs = analysis.tags, arcs_of(analysis.tree)
    classifier, scores = classify(sentence, tags, arcs, encoded, model)
    scores += 2 * _BINDING * classifier.allowed_for(tags)
    own_xpos = {d.token - 1: d.xpos for d in of_kind(decisions, XposDecision)}
    own_feats = {d.token - 1: d.feats for d in of_kind(decisions, FeatsDecision)}
    for given, column in zip((own_xpos, own_feats), classifier.columns, strict=True):
        for at, value in given.items():
            scores[at] += _BINDING / 2 * (column == value)
    first = [
        own_feats.get(at, f) for at, f in enumerate(classifier.columns[1][scores.argmax(axis=1)])
    ]
    for at, tag in enumerate(tags):
        if tag in ("VERB", "AUX") and (subject := _agreement(at, first, arcs)):
            scores[at] -= _DISAGREEING * classifier.disagreeing(*subject)
    xpos, feats = (column[np.argmax(scores, axis=1)].tolist() for column in classifier.columns)
    feats = _with_tree_features(feats, tags, arcs)
    parts = {at for at, (_, relation) in enumerate(arcs) if relation == "goeswith"}
    parts -= {decision.token - 1 for decision in of_kind(decisions, LemmaDecision)}
    return replace(
        analysis,
        lemmas=tuple("_" if at in parts else lemma for at, lemma in enumerate(analysis.lemmas)),
        xpos=tuple(own_xpos.get(at, tag) for at, tag in enumerate(xpos)),
        feats=tuple(own_feats.get(at, value) for at, value in enumerate(feats)),
    )

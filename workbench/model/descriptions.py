"""A decision in words, for lists that must make sense away from the diagram."""

from collections.abc import Iterable

from workbench.model.decisions import (
    CollocationDecision,
    Decision,
    FeatsDecision,
    HeadDecision,
    LapsedDecision,
    LemmaDecision,
    LinkageDecision,
    LinkDecision,
    NoParseDecision,
    NoteDecision,
    PosDecision,
    RejectedHeadDecision,
    SenseDecision,
    StatusDecision,
    TreeDecision,
    XposDecision,
)
from workbench.model.text import Sentence

VERDICTS = {"no-sense": "no fitting sense", "name": "proper name", "untagged": "not tagged"}


def describe_decision(decision: Decision, sentence: Sentence) -> str:
    def words(tokens: Iterable[int]) -> str:
        text = " ".join(sentence.tokens[token - 1].text for token in tokens if token)
        return f"“{text}”" if text else "the wall"

    def arc(token: int, head: int, relation: str) -> str:
        if not head:
            return f"{words([token])} as root"
        return f"{words([token])} as {relation or 'dependent'} of {words([head])}"

    verb = "accepted" if getattr(decision, "accepted", True) else "rejected"
    match decision:
        case LinkDecision(left, right, label, accepted, by_hand):
            verb = ("added" if accepted else "deleted") if by_hand else verb
            link = f"{label} link".lstrip()
            return f"{verb} {link} between {words([left])} and {words([right])}"
        case LinkageDecision(links):
            return f"{verb} linkage {' '.join(link.label for link in links)}"
        case PosDecision(token, pos):
            return f"{verb} {pos} for {words([token])}"
        case HeadDecision(token, head, relation):
            return arc(token, head, relation)
        case RejectedHeadDecision(token, head, relation):
            return f"rejected {arc(token, head, relation)}"
        case TreeDecision(arcs):
            return f"accepted tree {' '.join(relation for _, relation in arcs)}"
        case NoParseDecision():
            return "no right parse"
        case LemmaDecision(token, lemma):
            return f"lemma {lemma} for {words([token])}"
        case XposDecision(token, xpos):
            return f"XPOS {xpos} for {words([token])}"
        case FeatsDecision(token, feats):
            return f"{'no features' if feats == '_' else feats} for {words([token])}"
        case CollocationDecision(tokens, _, _, joined):
            return f"{words(tokens)} {'joined' if joined else 'kept apart'}"
        case SenseDecision(tokens, groups=groups) if groups:
            return f"sense group {', '.join(groups)} for {words(tokens)}"
        case SenseDecision(tokens, _, _, verdict, keys):
            return f"{VERDICTS.get(verdict) or 'sense ' + ', '.join(keys)} for {words(tokens)}"
        case NoteDecision(token, text):
            return f"note on {words([token])}: {text}"
        case StatusDecision(status, note):
            return f"sentence marked as {status}" + f": {note}" * bool(note)
        case LapsedDecision(description):
            return description

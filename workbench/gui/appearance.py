"""How a sentence's words, links and decisions are named and graded, the same in every panel."""

from collections.abc import Callable, Iterable, Sequence
from textwrap import shorten
from typing import Literal

from workbench.editing.state import SentenceState
from workbench.gui import wording
from workbench.model import trees
from workbench.model.analysis import Dependency, Target
from workbench.model.decisions import (
    Decision,
    LinkageDecision,
    LinkDecision,
    SenseDecision,
    StatusDecision,
    of_kind,
)
from workbench.model.descriptions import VERDICTS, describe_decision
from workbench.model.linkage import Link, LinkTally, Parse, fragments
from workbench.model.text import Sentence

SURE_LINK = 0.9
"""The probability from which an arc is drawn quietly."""
_SURE_SENSE, _LIKELY_SENSE = 0.8, 0.5
_QUOTED = 6
_NOUNS, _VERBS = {"NOUN", "PROPN"}, {"VERB", "AUX"}

Certainty = Literal["confirmed", "sure", "doubtful", "unsure", "plain"]
CERTAINTY_COLOURS = {
    "confirmed": "accepted", "sure": "text", "doubtful": "doubt", "unsure": "doubt",
    "plain": "quiet",
}  # fmt: skip
"""The name of each certainty's colour."""
SenseKeys = Callable[[str, str], Sequence[str]]


def certainty_of(target: Target) -> Certainty:
    if target.decision:
        return "confirmed"
    if target.likeliest is None:
        return "plain"
    p = target.likeliest[1]
    return "sure" if p >= _SURE_SENSE else "doubtful" if p >= _LIKELY_SENSE else "unsure"


def parse_of(state: SentenceState | None) -> Parse | None:
    return state.parse if state else None


def tree_of(state: SentenceState | None) -> Sequence[Dependency]:
    return (state.analysis.tree or ()) if state and state.analysis else ()


def is_tree_accepted(state: SentenceState | None) -> bool:
    return state is not None and trees.is_accepted(tree_of(state) or None, state.decisions)


def tally_of(state: SentenceState, link: Link) -> LinkTally | None:
    parse = parse_of(state)
    return next((tally for tally in parse.links if tally.link == link), None) if parse else None


def unlinked(state: SentenceState) -> set[int]:
    """The words that neither the linkage on show nor a link of the user's own reaches."""
    parse, linkage = parse_of(state), state.linkage
    if parse is None or linkage is None:
        return set()
    return set(linkage.unlinked) - {end for k in parse.own_links for end in (k.left, k.right)}


def first_fragment(state: SentenceState) -> list[int]:
    """The first words on show that link to each other, but not to the rest of the sentence."""
    parse, linkage = parse_of(state), state.linkage
    found = fragments((*linkage.links, *parse.own_links)) if parse and linkage else []
    return found[0] if found else []


def misread(state: SentenceState) -> set[int]:
    """The nouns that the linkage on show takes for verbs, and the reverse."""
    if state.analysis is None or state.linkage is None:
        return set()
    pairs = enumerate(zip(state.analysis.tags, state.linkage.tags, strict=True), 1)
    found = {n for n, tags in pairs if _NOUNS.intersection(tags) and _VERBS.intersection(tags)}
    return found.difference(state.linkage.unlinked)


def misreading(state: SentenceState, tokens: Iterable[int]) -> str:
    """What is amiss with the first of `tokens` that is misread, if any is."""
    token = min(misread(state).intersection(tokens), default=0)
    if not (token and state.analysis and state.linkage):
        return ""
    linked, shown = state.linkage.tags[token - 1], state.analysis.tags[token - 1]
    return f"“{word(state, token)}” is tagged {shown}, but linked as {linked}."


def choice_of(tally: LinkTally) -> tuple[int, int, str]:
    """The same for links that one click decides together, such as `Ss` and `Ss*g`."""
    return tally.link.left, tally.link.right, tally.label


def status_of(state: SentenceState | None) -> str:
    """What the user has marked the sentence as, if anything."""
    return next((d.status for d in of_kind(state.decisions if state else (), StatusDecision)), "")


def is_accepted(state: SentenceState | None) -> bool:
    """Whether the user has accepted the whole linkage on show."""
    if state is None or state.linkage is None:
        return False
    return LinkageDecision(state.linkage.links, True) in state.decisions


def word(state: SentenceState, token: int) -> str:
    """A token's text. Of a word that the sentence has twice, the second is `the₂`."""
    if token == 0:
        return "(wall)"
    texts = [each.text for each in state.sentence.tokens]
    text = texts[token - 1]
    return text + wording.subscript(texts[:token].count(text)) * (texts.count(text) > 1)


def words(state: SentenceState, tokens: Iterable[int]) -> str:
    parts, last = [], None
    for token in tokens:
        parts += ["…"] * (last not in (None, token - 1)) + [state.sentence.tokens[token - 1].text]
        last = token
    return " ".join(parts)


def marked(sentence: Sentence, tokens: Sequence[int]) -> str:
    """The sentence on one line, with brackets around some of its words."""
    if not tokens:
        return wording.one_line(sentence.text)
    start = sentence.tokens[tokens[0] - 1].start - sentence.start
    end = sentence.tokens[tokens[-1] - 1].end - sentence.start
    text = sentence.text
    return wording.one_line(f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}")


def quote(sentence: Sentence, tokens: Sequence[int]) -> str:
    """As `marked`, but with only a few words on each side."""
    if not tokens:
        return ""
    before, _, rest = marked(sentence, tokens).partition("⟦")
    inside, _, after = rest.partition("⟧")
    left, right = before.split(" "), after.split(" ")
    before = " ".join(["…"] * (len(left) > _QUOTED) + left[-_QUOTED:])
    after = " ".join(right[:_QUOTED] + ["…"] * (len(right) > _QUOTED))
    return f"{before}⟦{shorten(inside, 80, placeholder=' …')}⟧{after}"


def link_name(state: SentenceState, link: Link | LinkDecision) -> str:
    return f"{word(state, link.left)} –{link.label}– {word(state, link.right)}"


def attachment(state: SentenceState, head: int, relation: str) -> str:
    return f"{relation} of “{word(state, head)}”" if head else "root"


def target_of(decision: SenseDecision) -> Target:
    """The word as the decision has it, whatever is suggested there now."""
    return Target(decision.tokens, decision.lemma, decision.pos, (), decision=decision)


def sense_text(target: Target, sense_keys: SenseKeys) -> str:
    """The decided senses or else the likeliest, as `bank#1,9`, or why there is none."""
    if target.decision and target.decision.verdict != "senses":
        return VERDICTS[target.decision.verdict]
    keys = target.decided_keys if target.decision else (target.likeliest or ())[:1]
    order = sense_keys(target.lemma, target.pos)
    if groups := [key for key in keys if key not in order and "%" not in key]:
        return f"{target.lemma}: {', '.join(map(wording.group_name, groups))}" + ", …" * (
            len(groups) < len(keys)
        )
    numbers = [str(order.index(key) + 1) if key in order else "…" for key in keys]
    return f"{target.lemma}#{','.join(numbers)}" if numbers else target.lemma


def decision_name(state: SentenceState, decision: Decision) -> str:
    return wording.capitalised(wording.one_line(describe_decision(decision, state.sentence)))

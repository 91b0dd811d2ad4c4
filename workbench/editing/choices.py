"""What a user can choose about a sentence, each as the one edit that carries it out.

A choice also takes back the decisions that it contradicts, in the same undo step.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from workbench.editing import own_senses
from workbench.editing.edits import CompoundEdit, Decide
from workbench.editing.state import SentenceState
from workbench.lexicon.names import spelling
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.analysis import Collocation, Target
from workbench.model.decisions import (
    CollocationDecision,
    Decision,
    HeadDecision,
    LemmaDecision,
    LinkageDecision,
    LinkDecision,
    MorphologyDecision,
    NoParseDecision,
    NoteDecision,
    PosDecision,
    RejectedHeadDecision,
    SenseDecision,
    StatusDecision,
    TreeDecision,
    Verdict,
    check_fits,
    head_decisions,
    of_kind,
)
from workbench.model.errors import WorkbenchError
from workbench.model.linkage import Link, Linkage, LinkTally
from workbench.model.tags import WORDNET_POS
from workbench.parsing.contradictions import contradict, overlap


def sentence_edit(
    state: SentenceState,
    label: str,
    made: Sequence[Decision] = (),
    dropped: Iterable[Decision] = (),
    token: int | None = None,
) -> Decide:
    for decision in made:
        check_fits(decision, len(state.sentence.tokens))
    return Decide(
        label,
        [(state.id, decision) for decision in made],
        [(state.id, decision.subject) for decision in dropped],
        token,
    )


def _tallies(state: SentenceState) -> tuple[LinkTally, ...]:
    parse = state.analysis.parse if state.analysis else None
    return parse.links if parse else ()


def _link_decision(state: SentenceState, link: Link, accepted: bool) -> LinkDecision:
    label = next((tally.label for tally in _tallies(state) if tally.link == link), link.label)
    return LinkDecision(link.left, link.right, label, accepted)


def _accepted_linkages(state: SentenceState) -> list[LinkageDecision]:
    return [d for d in of_kind(state.decisions, LinkageDecision) if d.accepted]


def _covering(state: SentenceState, link: Link, accepted: bool) -> list[LinkDecision]:
    decisions = of_kind(state.decisions, LinkDecision)
    return [d for d in decisions if d.accepted == accepted and d.covers(link)]


def reject_link(state: SentenceState, link: Link) -> Decide:
    undone = [d for d in _accepted_linkages(state) if link in d.links]
    made = _link_decision(state, link, False)
    return sentence_edit(state, "reject link", [made], [*undone, *_covering(state, link, True)])


def accept_link(state: SentenceState, link: Link) -> Decide:
    """Keep only linkages with `link`, and so with no other attachment of its phrase."""
    undone: list[Decision] = [d for d in _accepted_linkages(state) if link not in d.links]
    parse = state.analysis.parse if state.analysis else None
    own = [k for k in (parse.own_links if parse else ()) if k != link and overlap(k, link)]
    undone += [d for d in _accepted_links(state) if d.link in own]
    made = [_link_decision(state, link, True)]
    return sentence_edit(state, "accept link", made, [*undone, *_covering(state, link, False)])


def draw_link(state: SentenceState, one: int, other: int, label: str = "") -> Decide:
    """Ask for a link between two tokens, in place of those that it contradicts.

    If the grammar has no sensible linkage with it, it is kept as the user's own.
    """
    link = Link(min(one, other), max(one, other), label)
    undone: list[Decision] = [*_accepted_linkages(state), *_covering(state, link, False)]
    undone += [d for d in _accepted_links(state) if contradict(link, d.link)]
    made: list[Decision] = [LinkDecision(link.left, link.right, label, True)]
    for whole in _accepted_linkages(state) if label else ():
        rest = (k for k in whole.links if not contradict(link, k))
        made.append(LinkageDecision(tuple(sorted([*rest, link])), True))
    return _replacing(state, "draw link", made, undone)


def add_link(state: SentenceState, one: int, other: int, label: str) -> Decide:
    """Add one link to the linkage on show. Only links that it would cross or cover go."""
    return _edit_linkage(state, "add link", Link(min(one, other), max(one, other), label), True)


def relabel_link(state: SentenceState, link: Link, label: str) -> Decide:
    """Change one link's label, and nothing else."""
    return _edit_linkage(state, "relabel link", Link(link.left, link.right, label), True)


def delete_link(state: SentenceState, link: Link) -> Decide:
    """Take one link out of the linkage on show, and put no other in its place."""
    return _edit_linkage(state, "delete link", Link(link.left, link.right, ""), False)


def _edit_linkage(state: SentenceState, name: str, link: Link, present: bool) -> Decide:
    """An accepted linkage stays accepted. Any other is recorded by how it differs from the best."""
    parse, shown = state.analysis and state.analysis.parse, state.linkage
    if not parse or shown is None:
        raise WorkbenchError("The sentence has no linkage to edit yet.")
    if present and not link.label:
        raise WorkbenchError("A single link needs a label, such as MV or MVp.")
    pair = link.left, link.right

    def stays(other: Link) -> bool:
        return not overlap(link, other) if present else (other.left, other.right) != pair

    made: list[Decision] = [LinkDecision(*pair, link.label, present, True)]
    undone: list[Decision] = [d for d in _accepted_links(state) if not stays(d.link)]
    undone += _covering(state, link, False) if present else ()
    wholes = _accepted_linkages(state)
    for whole in wholes:
        links = [*filter(stays, whole.links), *[link] * present]
        made.append(LinkageDecision(tuple(sorted(links)), True))
    best = parse.linkages[0].links
    for other in filter(stays, sorted(set(best) ^ set(shown.links))):
        made.append(LinkDecision(other.left, other.right, other.label, other not in best, True))
    return _replacing(state, name, made, undone)


def _accepted_links(state: SentenceState) -> list[LinkDecision]:
    return [d for d in of_kind(state.decisions, LinkDecision) if d.accepted]


def _replacing(
    state: SentenceState, name: str, made: Sequence[Decision], undone: Iterable[Decision]
) -> Decide:
    subjects = {decision.subject for decision in made}
    return sentence_edit(state, name, made, [d for d in undone if d.subject not in subjects])


def accept_linkage(state: SentenceState, linkage: Linkage) -> Decide:
    """Accept the linkage as it is drawn, with those of the user's own links that have a label."""
    parse = state.analysis.parse if state.analysis else None
    own = [link for link in (parse.own_links if parse else ()) if link.label]
    links = tuple(sorted({*linkage.links, *own}))
    undone: list[Decision] = [LinkageDecision(links, False), NoParseDecision()]
    return sentence_edit(state, "accept linkage", [LinkageDecision(links, True)], undone)


def invalidate_linkage(state: SentenceState, linkage: Linkage) -> Decide:
    undone = [d for d in _accepted_linkages(state) if d.links == linkage.links]
    return sentence_edit(
        state, "invalidate linkage", [LinkageDecision(linkage.links, False)], undone
    )


def mark_no_parse(state: SentenceState) -> Decide:
    return sentence_edit(
        state, "mark no right parse", [NoParseDecision()], _accepted_linkages(state)
    )


def decided_heads(state: SentenceState) -> dict[int, HeadDecision]:
    return {decision.token: decision for decision in head_decisions(state.decisions)}


def head_edit(
    state: SentenceState,
    label: str,
    made: HeadDecision | RejectedHeadDecision,
    kept: Mapping[int, HeadDecision],
) -> Decide:
    """Only the `kept` heads stay. An accepted tree that loses an arc leaves the others decided."""
    before = decided_heads(state)
    undone: list[Decision] = [d for d in before.values() if d.token not in kept]
    new = []
    if kept != before:
        undone += of_kind(state.decisions, TreeDecision)
        new = [decision for decision in kept.values() if decision not in state.decisions]
    if isinstance(made, HeadDecision):
        new = [decision for decision in new if decision != made]
        undone += [
            d
            for d in of_kind(state.decisions, RejectedHeadDecision)
            if d.token == made.token and d.covers(made.head, made.relation)
        ]
    return sentence_edit(state, label, [*new, made], undone, made.token)


def set_head(state: SentenceState, token: int, head: int, relation: str = "") -> Decide:
    """Give a token its head. With no `relation`, the model chooses that.

    Earlier heads that would make a second root or a cycle give way.
    """
    made = HeadDecision(token, head, relation if head else "root")
    kept = {t: d for t, d in decided_heads(state).items() if t == token or not d.head == 0 == head}
    chain = dict(kept)
    above = chain.pop(head, None)
    while above and above.head != token:
        above = chain.pop(above.head, None)
    if above:
        del kept[above.token]
    return head_edit(state, "set head", made, kept | {token: made})


def take_back(state: SentenceState, decisions: Iterable[Decision]) -> Decide:
    return sentence_edit(state, "take back decision", dropped=decisions)


def _readings(
    state: SentenceState, tokens: Iterable[int]
) -> list[SenseDecision | CollocationDecision]:
    """The decisions that say what any of `tokens` means, alone or joined."""
    joined = [d for d in of_kind(state.decisions, CollocationDecision) if d.joined]
    readings: list[SenseDecision | CollocationDecision] = [*joined]
    readings += of_kind(state.decisions, SenseDecision)
    wanted = set(tokens)
    return [decision for decision in readings if wanted.intersection(decision.tokens)]


def _morphology(state: SentenceState, token: int) -> list[MorphologyDecision]:
    return [d for d in state.decisions if isinstance(d, MorphologyDecision) and d.token == token]


def set_pos(state: SentenceState, token: int, pos: str) -> Decide:
    made = PosDecision(token, pos, True)
    changed = state.analysis is None or state.analysis.tags[token - 1 : token] != (pos,)
    undone: list[Decision] = [PosDecision(token, pos, False)]
    undone += [
        d for d in _readings(state, [token]) if changed and d.tokens == (token,) and d.pos != pos
    ]
    undone += _morphology(state, token) * changed
    return sentence_edit(state, "set part of speech", [made], undone, token)


def reject_pos(state: SentenceState, token: int, pos: str) -> Decide:
    made = PosDecision(token, pos, False)
    undone: list[Decision] = [d for d in state.decisions if d == PosDecision(token, pos)]
    undone += [d for d in _readings(state, [token]) if d.tokens == (token,) and d.pos == pos]
    if state.analysis and state.analysis.tags[token - 1] == pos:
        undone += _morphology(state, token)
    return sentence_edit(state, "reject part of speech", [made], undone, token)


def set_lemma(state: SentenceState, token: int, lemma: str) -> Decide:
    """Correct a lemma. An empty one goes back to the suggestion."""
    made = LemmaDecision(token, " ".join(lemma.split()))
    if not made.lemma:
        return sentence_edit(state, "clear lemma", dropped=[made], token=token)
    entry = spelling(lemma)
    undone = [d for d in _readings(state, [token]) if d.tokens == (token,) and d.lemma != entry]
    return sentence_edit(state, "correct lemma", [made], undone, token)


def join_collocation(state: SentenceState, collocation: Collocation) -> Decide:
    tokens, lemma, pos = collocation.tokens, collocation.lemma, collocation.pos
    undone = [
        d for d in _readings(state, tokens) if (d.tokens, d.lemma, d.pos) != (tokens, lemma, pos)
    ]
    made = CollocationDecision(tokens, lemma, pos, True)
    return sentence_edit(state, "join collocation", [made], undone, tokens[0])


def split_collocation(state: SentenceState, collocation: Collocation | Target) -> Decide:
    tokens = collocation.tokens
    undone = [d for d in _readings(state, tokens) if d.tokens == tokens]
    made = CollocationDecision(tokens, collocation.lemma, collocation.pos, False)
    return sentence_edit(state, "split collocation", [made], undone, tokens[0])


def join_tokens(state: SentenceState, tokens: Iterable[int], lemma: str = "") -> Decide:
    """Make one unit of any tokens: the WordNet entry that they spell, or else a new one."""
    chosen, analysis = tuple(sorted(set(tokens))), state.analysis
    if len(chosen) < 2 or analysis is None:
        raise WorkbenchError("Choose two or more words of an analysed sentence to join.")
    check_fits(CollocationDecision(chosen, lemma, "NOUN", True), len(analysis.tags))
    offered = [c for c in analysis.collocations if c.tokens == chosen and not lemma]
    if offered:
        return join_collocation(state, max(offered, key=lambda collocation: collocation.p))
    tags = [analysis.tags[token - 1] for token in chosen]
    pos = "VERB" if tags[0] == "VERB" else "ADV" if tags[0] == "ADP" else tags[-1]
    pos = pos if pos in WORDNET_POS else "NOUN"
    words = [state.sentence.tokens[token - 1].form for token in chosen]
    head = 0 if pos == "VERB" else -1
    words[head] = analysis.lemmas[chosen[head] - 1]
    lemma = spelling(lemma or " ".join(words).replace(" - ", "-"))
    listed = (known for known in (pos, *WORDNET_POS) if load_wordnet().ordinals(lemma, known))
    return join_collocation(state, Collocation(chosen, lemma, next(listed, pos), 1.0))


def set_status(
    state: SentenceState, status: Literal["done", "skipped"] | None, note: str = ""
) -> Decide:
    """Mark a sentence as done or skipped, or with None as neither."""
    if status is None:
        return sentence_edit(state, "reopen sentence", dropped=[StatusDecision("done")])
    return sentence_edit(state, f"mark sentence {status}", [StatusDecision(status, note.strip())])


def _sense(target: Target, verdict: Verdict, keys: Sequence[str] = ()) -> SenseDecision:
    return SenseDecision(target.tokens, target.lemma, target.pos, verdict, tuple(keys))


def choose_senses(state: SentenceState, target: Target, keys: Sequence[str]) -> Decide:
    """Give a word one or more senses. None at all takes the decision back."""
    made = _sense(target, "senses", keys)
    if not keys:
        return sentence_edit(state, "clear sense", dropped=[made], token=target.tokens[0])
    return sentence_edit(state, "confirm sense", [made], token=target.tokens[0])


def add_sense(state: SentenceState, target: Target, gloss: str) -> CompoundEdit:
    """Add a sense of the target's entry to the project, and give it to the target."""
    sense = own_senses.new_sense(target.lemma, target.pos, gloss)
    return own_senses.add(sense, [(state.id, target.tokens)])


def give_verdict(state: SentenceState, target: Target, verdict: Verdict) -> Decide:
    """Say that a word has no fitting sense, is a proper name, or is not to be tagged."""
    return sentence_edit(state, "mark word", [_sense(target, verdict)], token=target.tokens[0])


def confirm_rest(state: SentenceState) -> Decide:
    """Confirm the likeliest sense of every undecided word, unless probably none fits."""
    made = [
        _sense(target, "senses", [best[0]])
        for target in state.targets
        if target.decision is None and target.probably_fits and (best := target.likeliest)
    ]
    return sentence_edit(state, "confirm sentence", made, token=made[0].tokens[0] if made else None)


def set_note(state: SentenceState, token: int, text: str) -> Decide:
    """Put a note on a word. An empty one removes it."""
    note = NoteDecision(token, text.strip())
    if not note.text:
        return sentence_edit(state, "remove note", dropped=[note], token=token)
    return sentence_edit(state, "write note", [note], token=token)

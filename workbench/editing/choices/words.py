"""Choices about a word: its part of speech, lemma, features, multiword and note."""

from collections.abc import Iterable

from workbench.editing.choices.sentences import sentence_edit
from workbench.editing.edits import Decide
from workbench.editing.state import SentenceState
from workbench.lexicon.names import spelling
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.analysis import Collocation, Target
from workbench.model.decisions import (
    CollocationDecision,
    Decision,
    FeatsDecision,
    LemmaDecision,
    MorphologyDecision,
    NoteDecision,
    PosDecision,
    SenseDecision,
    XposDecision,
    check_fits,
    of_kind,
)
from workbench.model.errors import WorkbenchError
from workbench.model.features import format_features, is_well_formed, parse_features
from workbench.model.tags import WORDNET_POS


def _meanings(
    state: SentenceState, tokens: Iterable[int]
) -> list[SenseDecision | CollocationDecision]:
    """The decisions that say what any of `tokens` means, alone or joined."""
    joined = [d for d in of_kind(state.decisions, CollocationDecision) if d.joined]
    meanings: list[SenseDecision | CollocationDecision] = [*joined]
    meanings += of_kind(state.decisions, SenseDecision)
    wanted = set(tokens)
    return [decision for decision in meanings if wanted.intersection(decision.tokens)]


def _morphology(state: SentenceState, token: int) -> list[MorphologyDecision]:
    return [d for d in state.decisions if isinstance(d, MorphologyDecision) and d.token == token]


def set_pos(state: SentenceState, token: int, pos: str) -> Decide:
    made = PosDecision(token, pos, True)
    changed = state.analysis is None or state.analysis.tags[token - 1 : token] != (pos,)
    undone: list[Decision] = [PosDecision(token, pos, False)]
    undone += [
        d for d in _meanings(state, [token]) if changed and d.tokens == (token,) and d.pos != pos
    ]
    undone += _morphology(state, token) * changed
    return sentence_edit(state, "set part of speech", [made], undone, token)


def reject_pos(state: SentenceState, token: int, pos: str) -> Decide:
    made = PosDecision(token, pos, False)
    undone: list[Decision] = [d for d in state.decisions if d == PosDecision(token, pos)]
    undone += [d for d in _meanings(state, [token]) if d.tokens == (token,) and d.pos == pos]
    if state.analysis and state.analysis.tags[token - 1] == pos:
        undone += _morphology(state, token)
    return sentence_edit(state, "reject part of speech", [made], undone, token)


def set_lemma(state: SentenceState, token: int, lemma: str) -> Decide:
    """Correct a lemma. An empty one goes back to the suggestion."""
    made = LemmaDecision(token, " ".join(lemma.split()))
    if not made.lemma:
        return sentence_edit(state, "clear lemma", dropped=[made], token=token)
    entry = spelling(lemma)
    undone = [d for d in _meanings(state, [token]) if d.tokens == (token,) and d.lemma != entry]
    return sentence_edit(state, "correct lemma", [made], undone, token)


def set_morphology(
    state: SentenceState, token: int, xpos: str | None = None, feats: str | None = None
) -> Decide:
    """Set a word's Penn tag, its features or both. What is None stays as it is."""
    made: list[Decision] = []
    if xpos is not None:
        if len(xpos.split()) != 1:
            raise WorkbenchError("An XPOS tag is one word, such as NNS. Write _ for none.")
        made.append(XposDecision(token, xpos.strip()))
    if feats is not None:
        if not is_well_formed(feats := format_features(parse_features(feats))):
            raise WorkbenchError(f"{feats} is not FEATS. Write it as Number=Sing|Person=3.")
        made.append(FeatsDecision(token, feats))
    return sentence_edit(state, "set features", made, token=token)


def clear_morphology(state: SentenceState, token: int) -> Decide:
    """Go back to the suggestions."""
    undone = XposDecision(token, ""), FeatsDecision(token, "")
    return sentence_edit(state, "clear features", dropped=undone, token=token)


def join_collocation(state: SentenceState, collocation: Collocation) -> Decide:
    tokens, lemma, pos = collocation.tokens, collocation.lemma, collocation.pos
    undone = [
        d for d in _meanings(state, tokens) if (d.tokens, d.lemma, d.pos) != (tokens, lemma, pos)
    ]
    made = CollocationDecision(tokens, lemma, pos, True)
    return sentence_edit(state, "join collocation", [made], undone, tokens[0])


def split_collocation(state: SentenceState, collocation: Collocation | Target) -> Decide:
    tokens = collocation.tokens
    undone = [d for d in _meanings(state, tokens) if d.tokens == tokens]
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


def set_note(state: SentenceState, token: int, text: str) -> Decide:
    """Put a note on a word. An empty one removes it."""
    note = NoteDecision(token, text.strip())
    if not note.text:
        return sentence_edit(state, "remove note", dropped=[note], token=token)
    return sentence_edit(state, "write note", [note], token=token)

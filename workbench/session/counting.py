"""Counting in a window: over what is analysed so far, with pauses, and with a word on the rest."""

from collections.abc import Generator, Sequence

from workbench.search.candidates import candidates
from workbench.search.counting.counts import Count
from workbench.search.counting.keyness import Keyness
from workbench.search.counting.parts import active_part, part_named
from workbench.search.counting.results import TEXT
from workbench.search.index.corpus import Corpus
from workbench.search.index.tables import COMPLETE, WITHOUT_LINKS, Mask
from workbench.search.plain import Query
from workbench.search.query.syntax import level_needed
from workbench.session.session import Session

_MOST_ZEROS = 2_000


def _unfinished(waiting: Mask) -> list[str]:
    left = int(waiting.sum())
    return [f"Not final: {left:,} of the sentences that bear on it await analysis."] * bool(left)


def count(session: Session, query: Query, by: Sequence[str]) -> Generator[None, None, Count]:
    parsed, states = query.parsed(), session.index.states
    matches = yield from session.concordance().all_matches(parsed)
    corpus = matches.corpus
    part = active_part(states.project, corpus)
    counted = Count(states, query, matches, by, part)
    counted.zeros = len(counted.table.item_totals) * len(counted.table.tokens) <= _MOST_ZEROS
    waiting = corpus.levels < max(level_needed(parsed), COMPLETE * ("link" in by), WITHOUT_LINKS)
    if part:
        waiting &= part.sentences
    if counted.basis != TEXT and waiting.any():
        counted.remarks = _unfinished(waiting & (yield from candidates(corpus, parsed)))
    if counted.remarks:  # A sample of the lines found so far is not the saved one, nor random.
        counted.draw = counted.estimates = None
        counted.choose_measure(None)
    return counted


def keyness(session: Session, corpus: Corpus, by: str, focus: str, reference: str) -> Keyness:
    """With no `reference`, against the rest. Both keep to an active third subcorpus."""
    states = session.index.states
    one = part_named(states.project, corpus, focus)
    other = part_named(states.project, corpus, reference) if reference else None
    if (active := active_part(states.project, corpus)) and active.name not in (focus, reference):
        one, other = one.within(active), (other or one.rest).within(active)
    compared = Keyness(states, corpus, by, one, other)
    waiting = corpus.levels < (COMPLETE if by == "link" else WITHOUT_LINKS)
    if compared.basis != TEXT:
        compared.remarks = _unfinished(
            waiting & (one.sentences | other.sentences) if other else waiting
        )
    return compared

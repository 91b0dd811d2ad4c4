"""A word sketch in a window: of what is analysed so far, with pauses."""

from collections.abc import Generator

from workbench.search.counting.parts import active_part, part_named
from workbench.search.plain import Query
from workbench.search.profiles import Profile
from workbench.search.sketches.sketch import Sketch, word_sketch
from workbench.session.session import Session


def sketch_of(
    session: Session, lemma: str, pos: str = "", sense: str = "", subcorpus: str = ""
) -> Generator[None, None, Sketch]:
    """Within both `subcorpus` and the one that the window keeps to."""
    uses = yield from session.concordance().all_matches(Query("lemma", lemma, pos).parsed())
    project = session.index.states.project
    part = part_named(project, uses.corpus, subcorpus) if subcorpus else None
    if (active := active_part(project, uses.corpus)) and active.name != subcorpus:
        part = part.within(active) if part else active
    profile = Profile(project, lemma, uses[part.sentences[uses.sentences]] if part else uses)
    yield
    return (yield from word_sketch(profile, sense, part))

"""A word sketch in a window: of what is analysed so far, with pauses."""

from collections.abc import Generator

from workbench.search.counting.parts import Part, part_named
from workbench.search.matches import Matches
from workbench.search.plain import Query
from workbench.search.profiles import Profile
from workbench.search.sketches.sketch import Sketch, word_sketch
from workbench.search.subcorpora import scope_of
from workbench.session.session import Session


def sketch_of(
    session: Session, lemma: str, pos: str = "", sense: str = "", subcorpus: str = ""
) -> Generator[None, None, Sketch]:
    """Within both `subcorpus` and the one that the window keeps to."""
    found = []
    for block in session.concordance().matches(Query("lemma", lemma, pos).parsed()):
        found += [] if block is None else [block]
        yield
    corpus, project = (
        found[0].corpus if found else session.index.corpus,
        session.index.states.project,
    )
    uses, scope = Matches.joined(corpus, found), scope_of(project)
    part = part_named(project, corpus, subcorpus) if subcorpus else None
    if (active := scope.mask(corpus)) is not None and scope.name != subcorpus:
        both = part and Part(f"{part.name} in {scope.name}", part.sentences & active)
        part = both or Part(scope.name, active)
    profile = Profile(project, lemma, uses[part.sentences[uses.sentences]] if part else uses)
    yield
    return (yield from word_sketch(profile, sense, part))

"""Taking a noun group from a project's text, and giving its senses back to the text."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from workbench.editing.edits import Decide
from workbench.lexicon.wordnet import Sense
from workbench.model.analysis import Target
from workbench.search.index.rows import MULTIWORD, WORD
from workbench.search.lines import ConcordanceLine, tag_in_bulk
from workbench.search.plain import Query
from workbench.session.session import Session

Selection = Mapping[int, Collection[int]]
"""Token numbers by the id of their sentence."""


def nouns_among(session: Session, selection: Selection) -> list[Target]:
    """The first use of each noun."""
    nouns: dict[str, Target] = {}
    for sentence, tokens in selection.items():
        for target in session.state(sentence).targets:
            if target.pos == "NOUN" and any(token in tokens for token in target.tokens):
                nouns.setdefault(target.lemma, target)
    return list(nouns.values())


def confirm_group(
    session: Session, senses: Iterable[Sense], wanted: Callable[[ConcordanceLine], bool]
) -> Iterator[Decide | None]:
    """One edit that gives each sense to its noun's wanted uses, but for those already decided.

    The senses are the program's, so the tags are bulk.
    It yields None at each step of the search, so that a window can breathe, and the edit last.
    """
    concordance = session.concordance()
    keys = {sense.lemma: sense.key for sense in senses}
    found: list[ConcordanceLine] = []
    for lemma in keys:
        for lines in concordance.search(Query("lemma", lemma, "NOUN")):
            found += filter(wanted, lines)
            yield None
    # Read again, as the user may have decided some of them meanwhile.
    found = concordance.refreshed(found)
    undecided = [
        line
        for line in found
        if line.target and line.unit in (WORD, MULTIWORD) and not line.target.decision
    ]
    made = [
        tag_in_bulk(k, [key]) for w, key in keys.items() for k in undecided if k.is_of(w, "NOUN")
    ]
    yield Decide("apply noun group", made)

"""Filler-gap dependencies, as in `the letter she wrote _`."""

from collections.abc import Iterator

from workbench.analysis.contexts.frames import most_objects
from workbench.analysis.contexts.syntax import VERBS, SyntaxIndex
from workbench.analysis.english import word_lists
from workbench.lexicon.wordnet import WordNet
from workbench.model.linkage import link_type

_ADVERBIAL_NOUNS = word_lists("contexts")["relatives"]["adverbial_nouns"]


def find_gaps(wordnet: WordNet, syntax: SyntaxIndex) -> dict[int, int]:
    """The word that fills each gap, by the predicate or stranded preposition that has the gap.

    The filler is a noun, or an adjective such as `easy` whose own subject is meant. A `B` link says
    where the gap is. Without one, it is looked for in the tree.
    """
    gaps = {}
    filled = set(syntax.opened)
    for link in syntax.links:
        if link.label[:1] == "B" and link_type(link.label) in ("B", "BW"):
            filler, place = syntax.content(link.left), syntax.content(link.right)
            clause = _clause_under(syntax, filler, place)
            if clause and clause not in syntax.opened:
                gaps[place] = filler
                filled.add(clause)
    for clause, subtype in enumerate(syntax.subtypes):
        if subtype == "acl:relcl" and clause not in filled:
            gaps |= dict.fromkeys(_likely_gap(wordnet, syntax, clause), syntax.heads[clause])
    return gaps


def _clause_under(syntax: SyntaxIndex, filler: int, place: int) -> int:
    """The filler's clause that holds `place`, or 0: a person may have given it another head."""
    while place and syntax.heads[place] != filler:
        place = syntax.heads[place]
    return place if syntax.relations[place] in ("acl", "advcl", "xcomp", "ccomp") else 0


def _likely_gap(wordnet: WordNet, syntax: SyntaxIndex, clause: int) -> Iterator[int]:
    """The one place, if any, where a relative clause lacks a word."""
    if any(syntax.forms[word].startswith("wh") for word in syntax.of(clause, "advmod")):
        return
    chain = [clause]
    for verb in chain:
        if "nsubj" not in syntax.dependents[verb] and syntax.relations[verb] != "xcomp":
            yield verb
            return
        complements = (*syntax.of(verb, "xcomp"), *syntax.of(verb, "ccomp"))
        chain += [word for word in complements if syntax.verb(word)][:1]
    last = chain[-1]
    if stranded := [word for word in syntax.of(last, "obl") if syntax.tags[word] == "ADP"]:
        yield stranded[0]
    elif (
        syntax.tags[last] in VERBS
        and syntax.lemmas[syntax.heads[clause]] not in _ADVERBIAL_NOUNS
        and most_objects(wordnet, syntax.lemmas[last]) > len(syntax.of(last, "obj"))
    ):
        yield last

"""Ties through determiners, adjectives, adverbs, compounds and prepositions."""

from collections.abc import Iterator
from functools import lru_cache

from workbench.analysis.contexts.arguments import PredicateArguments
from workbench.analysis.contexts.frames import most_objects
from workbench.analysis.contexts.syntax import NOUNS, VERBS, SyntaxIndex, Tie
from workbench.analysis.english import word_lists
from workbench.lexicon.wordnet import WordNet
from workbench.model.linkage import link_type

_FUNCTION_ADVERBS = word_lists("words")["targets"]["function_adverbs"]
_DEGREE_LINKS = frozenset({"EA", "EC", "EE", "EF", "EL", "EN", "EP", "EZ"})
_OF_NOUNS = {
    "det": "determiner",
    "det:predet": "determiner",
    "nummod": "determiner",
    "nmod:poss": "determiner",
    "amod": "adjective",
    "compound": "compound",
    "nmod:desc": "compound",
}


def modifier_ties(
    wordnet: WordNet, syntax: SyntaxIndex, gaps: dict[int, int], clauses: PredicateArguments
) -> Iterator[Tie]:
    for token, subtype in enumerate(syntax.subtypes):
        head = syntax.heads[token]
        if kind := _OF_NOUNS.get(subtype):
            if syntax.tags[head] in NOUNS or kind == "determiner":
                for noun in syntax.sharers(head, token):
                    yield from (Tie(kind, noun, other) for other in syntax.referents(token))
        elif subtype == "advmod" and token not in gaps:
            yield from _adverb_ties(syntax, clauses, token)
        elif syntax.relations[token] in ("obl", "nmod") or _is_stranded(syntax, gaps, token):
            for noun, preposition in _prepositional_objects(syntax, gaps, clauses, token):
                for word in syntax.sharers(head, token):
                    yield _through(wordnet, syntax, clauses, word, token, noun, preposition)


def _adverb_ties(syntax: SyntaxIndex, clauses: PredicateArguments, adverb: int) -> Iterator[Tie]:
    head = syntax.heads[adverb]
    if syntax.tags[adverb] != "ADV" or syntax.forms[adverb] in _FUNCTION_ADVERBS:
        return
    if syntax.tags[head] in VERBS:
        verbs = [verb for verb in syntax.sharers(head, adverb) if syntax.tags[verb] in VERBS]
    elif head in clauses.copulas and not _is_degree(syntax, adverb):
        verbs = [clauses.copulas[head]]
    else:
        return
    yield from (Tie("adverb", verb, other) for verb in verbs for other in syntax.conjuncts(adverb))


def _is_degree(syntax: SyntaxIndex, adverb: int) -> bool:
    """The tree hangs both adverbs of `is probably very cold` on `cold`. Their links differ."""
    types = {link_type(link.label) for link in syntax.links if adverb in (link.left, link.right)}
    return not types.isdisjoint(_DEGREE_LINKS) if types else adverb + 1 == syntax.heads[adverb]


def _is_stranded(syntax: SyntaxIndex, gaps: dict[int, int], token: int) -> bool:
    """Whether a word is a preposition whose object is a gap: `the house we live in _`."""
    return token in gaps and syntax.tags[token] in ("ADP", "ADV") and not syntax.is_clause(token)


def _prepositional_objects(
    syntax: SyntaxIndex, gaps: dict[int, int], clauses: PredicateArguments, phrase: int
) -> Iterator[tuple[int, str]]:
    if _is_stranded(syntax, gaps, phrase):
        yield from ((noun, syntax.forms[phrase]) for noun in clauses.fillers(phrase))
        return
    for conjunct in syntax.conjuncts(phrase):
        if preposition := syntax.preposition(conjunct):
            yield syntax.antecedents.get(conjunct, conjunct), preposition


def _through(
    wordnet: WordNet,
    syntax: SyntaxIndex,
    clauses: PredicateArguments,
    head: int,
    phrase: int,
    noun: int,
    preposition: str,
) -> Tie:
    """The tie between a word and the noun of a prepositional phrase that modifies it."""
    tag = syntax.tags[head]
    if tag in VERBS:
        if preposition == "by" and head in clauses.passives:
            if _is_doer(wordnet, syntax, phrase, noun):
                return Tie("subject", head, noun)
        elif preposition == "to" and most_objects(wordnet, syntax.lemmas[head]) == 2:
            return Tie("recipient", head, noun)
    elif tag in NOUNS or syntax.relations[phrase] == "nmod":
        if syntax.relations[phrase] == "nmod" or head not in clauses.copulas:
            return Tie("noun", head, noun, preposition)
        head = clauses.copulas[head]
    return Tie("verb", head, noun, preposition)


def _is_doer(wordnet: WordNet, syntax: SyntaxIndex, phrase: int, noun: int) -> bool:
    """`by Friday` and `by 5%` do not name one, unless a person says so."""
    if phrase in syntax.decided:
        return syntax.subtypes[phrase] == "obl:agent"
    return syntax.tags[noun] not in ("NUM", "SYM") and not _measures(wordnet, syntax.lemmas[noun])


@lru_cache(1 << 14)
def _measures(wordnet: WordNet, lemma: str) -> bool:
    files = [wordnet.synset(s.synset).lexicographer_file for s in wordnet.senses(lemma, "NOUN")[:1]]
    return files in (["noun.time"], ["noun.quantity"]) or lemma == "percent"

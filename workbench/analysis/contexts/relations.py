"""Turns a sentence's ties into named relations, from `resources/context-relations.txt`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from workbench.analysis.contexts.arguments import PredicateArguments
from workbench.analysis.contexts.gaps import find_gaps
from workbench.analysis.contexts.modifiers import modifier_ties
from workbench.analysis.contexts.persons import person_noun
from workbench.analysis.contexts.syntax import SyntaxIndex
from workbench.analysis.relation_table import DEPENDENT, HEAD, relation_key, relation_name
from workbench.lexicon.names import spelling
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Dependency, Relation, Target
from workbench.model.linkage import Linkage
from workbench.model.text import Sentence


@lru_cache(1 << 10)
def _relation(kind: str, end: int, preposition: str) -> tuple[str, str]:
    """The name of the relation at one end of a tie, and its key if that is not its name."""
    name, key = relation_name(kind, end, preposition), relation_key(kind, end, preposition)
    return name, "" if key == name else key


def token_contexts(
    wordnet: WordNet,
    sentence: Sentence,
    lemmas: Sequence[str],
    tags: Sequence[str],
    linkage: Linkage | None,
    tree: Sequence[Dependency],
    targets: Sequence[Target] = (),
) -> tuple[tuple[Relation, ...], ...]:
    """Each token's local context, in the order of the related words.

    A related word that is in one of `targets` has that target's lemma. Words of one target are not
    in each other's contexts.
    """
    syntax = SyntaxIndex(sentence.forms, lemmas, tags, linkage.links if linkage else (), tree)
    gaps = find_gaps(wordnet, syntax)
    clauses = PredicateArguments(wordnet, syntax, gaps)
    within = {token: target for target in targets for token in target.tokens}
    found: list[dict[tuple[int, str], str]] = [{} for _ in syntax.heads]
    for kind, head, other, preposition in (
        *clauses.ties,
        *modifier_ties(wordnet, syntax, gaps, clauses),
    ):
        if head and other and within.get(head, head) is not within.get(other) and head != other:
            for end, word, partner in (HEAD, head, other), (DEPENDENT, other, head):
                name, key = _relation(kind, end, preposition)
                if name:
                    found[word][partner, name] = key

    def lemma(token: int) -> str:
        target = within.get(token)
        collocation = target.lemma if target and len(target.tokens) > 1 else ""
        person = person_noun(wordnet, syntax, token, collocation)
        return person or (target.lemma if target else spelling(lemmas[token - 1]))

    related = {token: lemma(token) for token in {t for pairs in found for t, _ in pairs}}
    return tuple(
        tuple([Relation(name, t, related[t], key) for (t, name), key in sorted(pairs.items())])
        for pairs in found[1:]
    )


def with_contexts(
    wordnet: WordNet,
    sentence: Sentence,
    lemmas: Sequence[str],
    tags: Sequence[str],
    linkage: Linkage | None,
    tree: Sequence[Dependency],
    targets: Sequence[Target],
) -> tuple[Target, ...]:
    """The targets with their local contexts. A collocation has the relations of all its words."""
    contexts = token_contexts(wordnet, sentence, lemmas, tags, linkage, tree, targets)

    def context(tokens: tuple[int, ...]) -> tuple[Relation, ...]:
        if len(tokens) == 1:
            return contexts[tokens[0] - 1]
        relations = {relation for token in tokens for relation in contexts[token - 1]}
        return tuple(sorted(relations, key=lambda relation: (relation.token, relation.name)))

    return tuple(replace(target, context=context(target.tokens)) for target in targets)

"""Turns a sentence's ties into named relations, from `resources/context-relations.txt`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from workbench.analysis.contexts.arguments import Clauses
from workbench.analysis.contexts.gaps import find_gaps
from workbench.analysis.contexts.modifiers import modifier_ties
from workbench.analysis.contexts.persons import person_noun
from workbench.analysis.contexts.syntax import Syntax
from workbench.data.folders import resource
from workbench.data.tables import read_table
from workbench.lexicon.names import spelling
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Dependency, Relation, Target
from workbench.model.linkage import Linkage
from workbench.model.text import Sentence


def _row(cells: list[str]) -> tuple[str, tuple[str, str]]:
    tie, of_head, of_other = cells
    return " ".join(tie.split()), (of_head, of_other)


@cache
def _table() -> dict[str, tuple[str, str]]:
    return dict(read_table(resource("context-relations.txt"), _row))


@lru_cache(1 << 10)
def _names(kind: str, preposition: str) -> tuple[str, str]:
    """What the head of a tie gets, and what the other word gets."""
    row = _table().get(f"{kind} {preposition}".strip()) or _table().get(f"{kind} *", ("", ""))
    return row[0].replace("*", preposition), row[1].replace("*", preposition)


def token_contexts(
    wordnet: WordNet,
    sentence: Sentence,
    lemmas: Sequence[str],
    tags: Sequence[str],
    linkage: Linkage,
    tree: Sequence[Dependency],
    targets: Sequence[Target] = (),
) -> tuple[tuple[Relation, ...], ...]:
    """Each token's local context, in the order of the related words.

    A related word that is in one of `targets` has that target's lemma. Words of one target are not
    in each other's contexts.
    """
    syntax = Syntax(sentence.forms, lemmas, tags, linkage.links, tree)
    gaps = find_gaps(wordnet, syntax)
    clauses = Clauses(wordnet, syntax, gaps)
    within = {token: target for target in targets for token in target.tokens}
    found: list[set[tuple[int, str]]] = [set() for _ in syntax.heads]
    for kind, head, other, preposition in (
        *clauses.ties,
        *modifier_ties(wordnet, syntax, gaps, clauses),
    ):
        if head and other and within.get(head, head) is not within.get(other) and head != other:
            of_head, of_other = _names(kind, preposition)
            if of_head:
                found[head].add((other, of_head))
            if of_other:
                found[other].add((head, of_other))

    def lemma(token: int) -> str:
        target = within.get(token)
        collocation = target.lemma if target and len(target.tokens) > 1 else ""
        person = person_noun(wordnet, syntax, token, collocation)
        return person or (target.lemma if target else spelling(lemmas[token - 1]))

    related = {token: lemma(token) for token in {t for pairs in found for t, _ in pairs}}
    return tuple(
        tuple([Relation(name, token, related[token]) for token, name in sorted(pairs)])
        for pairs in found[1:]
    )


def with_contexts(
    wordnet: WordNet,
    sentence: Sentence,
    lemmas: Sequence[str],
    tags: Sequence[str],
    linkage: Linkage,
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

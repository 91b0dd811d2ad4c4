"""Features of local contexts: a sense, a relation, and the sense at the relation's other end."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.analysis.relation_table import DETERMINER
from workbench.analysis.taggers.maxent.similar import SynsetMatcher, among
from workbench.analysis.taggers.tagger import TaggerInput, sense_name, synset_key
from workbench.analysis.taggers.weights import Indexes
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Relation, Target
from workbench.model.tags import WORDNET_POS

Argument = tuple[int, ...] | str
"""The synsets that a context word may mean, or the word itself if it has none."""

_STAND_INS = ("man", "woman", "person")
_NOTHING = np.zeros(0, np.int64)


class ContextFeature(NamedTuple):
    """A feature of a local context: head senses, a relation's key, and its argument."""

    heads: tuple[int, ...]
    """One synset, or several where features were merged."""
    relation: str
    argument: int | str

    def __str__(self) -> str:
        """As it is saved."""
        argument = f"={self.argument}" if isinstance(self.argument, str) else self.argument
        return f"{','.join(map(str, self.heads))} {self.relation} {argument}"

    @classmethod
    def read(cls, text: str) -> "ContextFeature":
        heads, relation, argument = text.split(" ", 2)
        other = argument[1:] if argument[0] == "=" else int(argument)
        return cls(tuple(map(int, heads.split(","))), relation, other)

    def describe(self, wordnet: WordNet) -> tuple[str, str]:
        """Its senses and the rest, as `give#1` and `initiator person#1`."""

        def name(synset: int) -> str:
            return sense_name(wordnet, synset_key(wordnet, synset))

        argument = self.argument if isinstance(self.argument, str) else name(self.argument)
        return "|".join(map(name, self.heads)), f"{self.relation} {argument}"


def synsets_of(wordnet: WordNet, target: Target) -> list[int]:
    return wordnet.sense_synsets[list(wordnet.ordinals(target.lemma, target.pos))].tolist()


def argument_of(
    wordnet: WordNet, tagger_input: TaggerInput, relation: Relation, tagged: bool
) -> Argument:
    """With `tagged`, a word that a person has tagged means only that."""
    lemma, at = relation.lemma, relation.token - 1
    if relation.key == DETERMINER:
        return lemma
    targets = (t for t in tagger_input.targets if not t.decision or t.decision.keys)
    target = next((t for t in targets if t.lemma == lemma and at + 1 in t.tokens), None)
    ordinals: Sequence[int] = ()
    if target is None and lemma in _STAND_INS and tagger_input.lemmas[at].lower() != lemma:
        ordinals = wordnet.ordinals(lemma, "NOUN")[:1]
    elif tagged and target and target.decision:
        ordinals = [o for o in map(wordnet.ordinal, target.decision.keys) if o is not None]
    for pos in (target.pos if target else tagger_input.tags[at], *WORDNET_POS):
        ordinals = ordinals or wordnet.ordinals(lemma, pos)
    return tuple(wordnet.sense_synsets[list(ordinals)].tolist()) or lemma


class ContextFeatures:
    """Finds the features that fire: those whose two senses are similar to the candidate's."""

    def __init__(self, wordnet: WordNet, preset: str, features: Sequence[ContextFeature]) -> None:
        self.features = features
        synsets = [head for feature in features for head in feature.heads]
        synsets += [f.argument for f in features if isinstance(f.argument, int)]
        self._similar = SynsetMatcher(wordnet, preset, synsets)
        self._columns: dict[int | str, int] = {
            synset: place for place, synset in enumerate(self._similar.synsets.tolist())
        }
        rows: dict[str, list[tuple[int, int, int]]] = {}
        for number, (heads, relation, argument) in enumerate(features):
            column = self._columns.setdefault(argument, len(self._columns))
            rows.setdefault(relation, []).extend((self._columns[h], column, number) for h in heads)
        self._rows = {
            name: np.array(sorted(found), np.int32).T.copy() for name, found in rows.items()
        }
        self._merged = any(len(feature.heads) > 1 for feature in features)
        self._with_argument = lru_cache(1 << 12)(self._find_argument)

    def _find_argument(self, relation: str, argument: Argument) -> tuple[np.ndarray, np.ndarray]:
        heads, arguments, numbers = self._rows[relation]
        matches = np.zeros(len(self._columns) + 1, bool)
        if isinstance(argument, str):
            matches[self._columns.get(argument, -1)] = True
        else:
            for synset in argument:
                matches[self._similar.places(synset)] = True
        found = matches[arguments]
        return heads[found], numbers[found]

    def fired(self, synset: int, relation: str, argument: Argument) -> Indexes:
        """The numbers of the features that fire on a sense with this relation."""
        if relation not in self._rows:
            return _NOTHING
        heads, numbers = self._with_argument(relation, argument)
        if not len(heads):
            return _NOTHING
        found = numbers[among(heads, self._similar.places(synset))]
        return np.unique(found) if self._merged else found

"""Selectional restrictions: the senses that a verb's frames and its usual arguments rule out."""

from collections.abc import Iterator, Sequence

from workbench.analysis.frames import fitting, has_object
from workbench.analysis.relation_table import DEPENDENT, OBJECT, relation_key, relation_name
from workbench.analysis.taggers.maxent.context_features import argument_of
from workbench.analysis.taggers.tagger import TaggerInput, synset_key
from workbench.analysis.taggers.weights import FeatureWeights
from workbench.lexicon.sense_keys import supersense_of
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Relation, Target

_ARGUMENT_TIES = ("subject", "object", "recipient")
ROLES = tuple(map(relation_key, _ARGUMENT_TIES))
"""The keys of the relations from a verb to its arguments."""

_ENOUGH = 15
"""An argument of a new class rules a sense out only after this many arguments of other classes."""
_TIE_OF_NOUN = {relation_key(tie, DEPENDENT): tie for tie in _ARGUMENT_TIES}


def noun_classes(wordnet: WordNet, tagger_input: TaggerInput, relation: Relation) -> list[str]:
    """The lexicographer files of the senses that an argument may have."""
    argument = argument_of(wordnet, tagger_input, relation, tagged=True)
    synsets = () if isinstance(argument, str) else argument
    files = (supersense_of(synset_key(wordnet, s)) for s in synsets)
    return [name for name in dict.fromkeys(files) if name.startswith("noun.")]


def ruled_out(
    wordnet: WordNet,
    seen: FeatureWeights,
    tagger_input: TaggerInput,
    target: Target,
    senses: Sequence[str],
) -> Iterator[tuple[set[str], str]]:
    """Senses that do not fit, and why.

    `seen` counts, for each verb and each of its senses, a role and the role with a noun class.
    """
    keys = [key for key in senses if wordnet.ordinal(key) is not None]
    if target.pos == "VERB" and has_object(target):
        fits = dict(zip(wordnet.keys(target.lemma, "VERB"), fitting(wordnet, target), strict=True))
        objects = seen.of(keys, [OBJECT])[:, 0]
        unfit = {k for k, count in zip(keys, objects, strict=True) if not (count or fits.get(k))}
        yield unfit, "no frame for an object"
    for relation in target.context:
        if target.pos == "VERB" and relation.key in ROLES:
            classes = noun_classes(wordnet, tagger_input, relation)
            counts = seen.of(keys, [relation.key, *(f"{relation.key}: {c}" for c in classes)])
            unseen = (counts[:, 0] >= _ENOUGH) & ~counts[:, 1:].any(axis=1) & bool(classes)
            reason = f"never seen with a word like “{relation.lemma}” as {relation.name}"
        elif target.pos == "NOUN" and (tie := _TIE_OF_NOUN.get(relation.key)):
            role, name = relation_key(tie), relation_name(tie) or tie
            names = [f"{role}: {supersense_of(key)}" for key in keys]
            counts = seen.of([relation.lemma], [role, *names])[0]
            unseen = (counts[0] >= 3 * _ENOUGH) & (counts[1:] == 0)
            reason = f"of a class never seen as the {name} of “{relation.lemma}”"
        else:
            continue
        yield {key for key, out in zip(keys, unseen, strict=True) if out}, reason

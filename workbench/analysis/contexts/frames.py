"""How many objects a verb can take, from WordNet's sentence frames."""

from functools import lru_cache

from workbench.analysis.english import word_lists
from workbench.lexicon.wordnet import WordNet

_TWO_OBJECTS = 14
NO_OBJECT = frozenset({1, 2, 3, 4, 6, 7, 12, 13, 22, 23, 26, 27, 28, 29, 32, 33, 34, 35})
_ALSO_TWO = word_lists("contexts")["verbs"]["two_objects"]


@lru_cache(1 << 14)
def most_objects(wordnet: WordNet, verb: str) -> int:
    """The most that any of its senses takes. A verb that WordNet lacks is given one."""
    frames = {frame for sense in wordnet.senses(verb, "VERB") for frame in sense.frames}
    if _TWO_OBJECTS in frames or verb in _ALSO_TWO:
        return 2
    return 0 if frames and frames <= NO_OBJECT else 1

"""A given name after a verb of giving is its recipient: *sent Bill roses*.

The treebank's recipients are nearly all pronouns, so the model takes such a name and the noun after
it for one phrase. A given name hardly ever modifies a common noun, and surnames have capitals.
"""

from collections.abc import Iterator, Sequence

from workbench.analysis.contexts.frames import most_objects
from workbench.analysis.contexts.persons import given_names
from workbench.lexicon.wordnet import WordNet
from workbench.model.tags import UPOS
from workbench.neural.leaning import Leaning
from workbench.neural.reading import Reading

_TRUST = 0.97
"""The share of probability that the rule takes. The model's own reading keeps the rest."""


def _takes_two(wordnet: WordNet, form: str) -> bool:
    return any(most_objects(wordnet, v) == 2 for v in wordnet.base_forms(form.lower(), "VERB"))


def _misread(wordnet: WordNet, forms: Sequence[str], reading: Reading) -> Iterator[tuple[int, int]]:
    """The token numbers of each such verb, and of the noun that is its second object."""
    tags = [UPOS[tag] for tag in reading.upos.argmax(axis=1).tolist()]
    for verb in range(1, len(forms) - 1):
        name, word = forms[verb], forms[verb + 1]
        if tags[verb - 1 : verb + 1] != ["VERB", "PROPN"] or not word.islower():
            continue
        # Only the words near by, as scoring heads is quadratic.
        start = max(verb - 20, 0)
        heads = start + reading.part(start, verb + 20).heads.argmax(axis=1)[verb - start :]
        noun = 0
        if verb + 1 < heads[0] and heads[heads[0] - verb - 1] == verb:  # As a compound.
            noun = int(heads[0])
        elif heads[1] == verb + 1 and tags[verb + 1] == "PROPN":  # As a surname.
            noun = verb + 2
        common = noun and forms[noun - 1].islower() and wordnet.base_forms(forms[noun - 1], "NOUN")
        possessive = "PART" in tags[verb + 1 : noun]
        personal = common and not possessive and name.lower() in given_names()
        if personal and _takes_two(wordnet, forms[verb - 1]):
            yield verb, noun


def with_recipients(wordnet: WordNet, forms: Sequence[str], reading: Reading) -> Reading:
    found = list(_misread(wordnet, forms, reading))
    if not found:
        return reading
    arcs = {verb + 1: (verb, "iobj") for verb, _ in found} | {n: (v, "obj") for v, n in found}
    return Leaning(reading, {noun: UPOS.index("NOUN") for _, noun in found}, arcs, _TRUST)

"""WordNet's multiword entries in a sentence, each with the probability that it is meant."""

from collections.abc import Sequence

import numpy as np

from workbench.analysis.multiword_matches import find_matches
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Collocation
from workbench.model.text import Sentence
from workbench.neural.reading import Reading


def find_collocations(
    wordnet: WordNet, sentence: Sentence, tags: Sequence[str], reading: Reading
) -> tuple[Collocation, ...]:
    """Every reading on offer, in order of its tokens."""
    matches = find_matches(wordnet, sentence, tags)
    if not matches:
        return ()
    joined = reading.joined([(match.tokens[0], match.tokens[-1] + 1) for match in matches])
    return tuple(
        Collocation(tuple(at + 1 for at in match.tokens), match.lemma, match.pos, p)
        for match, p in zip(matches, np.asarray(joined).tolist(), strict=True)
    )

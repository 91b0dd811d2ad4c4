"""Pairs of synsets to test on. Two random ones nearly always meet at the top, so most are kin."""

from hypothesis import strategies

NOUNS = 82_115
SYNSETS = 117_659


def relative(wordnet, synset, choose):
    """A synset a few links up and then a few links down. `choose` picks from a sequence."""
    for _ in range(choose(range(5))):
        synset = choose(wordnet.hypernyms(synset) or [synset])
    for _ in range(choose(range(5))):
        related = wordnet.synset_relations.of(synset)
        below = related.get("hyponym", []) + related.get("instance hyponym", [])
        synset = choose(below or [synset])
    return synset


def sample(wordnet, random, size, synsets=range(SYNSETS)):
    firsts = random.choices(synsets, k=size)
    return [
        (a, relative(wordnet, a, random.choice) if n % 4 else random.choice(synsets))
        for n, a in enumerate(firsts)
    ]


def drawn(wordnet, data, last=SYNSETS - 1):
    first = data.draw(strategies.integers(0, last))
    if data.draw(strategies.booleans()):
        return first, data.draw(strategies.integers(0, last))
    return first, relative(wordnet, first, lambda s: data.draw(strategies.sampled_from(s)))

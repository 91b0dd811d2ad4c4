"""WordNet's multiword entries in a sentence, each with the probability that it is meant."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import exp, log

import msgspec

from workbench.analysis.collocations.features import (
    arcs_around,
    context_features,
    count_features,
    entry_name,
)
from workbench.analysis.collocations.matches import MultiwordMatch, find_matches
from workbench.data.folders import resource
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Collocation
from workbench.model.text import Sentence
from workbench.neural.output import EncoderOutput

_OWN, _ENCODER = 0.7, 0.5
"""How the log-odds of this classifier and of the encoder's own head are mixed."""


class MultiwordModel(msgspec.Struct, frozen=True):
    """A logistic regression, which `workbench train multiwords` makes."""

    weights: dict[str, float]
    joined: dict[str, int]
    """How often SemCor tags each entry's words as one."""
    apart: dict[str, int]

    def log_odds(self, match: MultiwordMatch, context: list[str]) -> float:
        entry = entry_name(match)
        counted = count_features(match, self.joined.get(entry, 0), self.apart.get(entry, 0))
        score = sum(self.weights.get(name, 0) * value for name, value in counted.items())
        return score + sum(self.weights.get(name, 0) for name in context)


@cache
def _shipped() -> MultiwordModel:
    return msgspec.json.decode(
        resource("english/multiwords.json").read_bytes(), type=MultiwordModel
    )


def _sigmoid(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _logit(probability: float) -> float:
    return log((min(probability, 1) + 1e-3) / (1 - min(probability, 1) + 1e-3))


def find_collocations(
    wordnet: WordNet, sentence: Sentence, tags: Sequence[str], encoded: EncoderOutput
) -> tuple[Collocation, ...]:
    """Every reading on offer, in order of its tokens."""
    matches = find_matches(wordnet, sentence, tags)
    if not matches:
        return ()
    forms, arcs = sentence.forms, arcs_around(encoded, matches)
    rivals: dict[tuple[int, ...], dict[MultiwordMatch, float]] = defaultdict(dict)
    for match in matches:
        context = context_features(wordnet, match, forms, tags, arcs)
        rivals[match.tokens][match] = _sigmoid(_shipped().log_odds(match, context))

    # The probability that the tokens are one word, given that no longer word takes them in.
    probabilities = {}
    from_encoder = encoded.joined([(tokens[0], tokens[-1] + 1) for tokens in rivals]).tolist()
    for (tokens, entries), encoder in zip(rivals.items(), from_encoder, strict=True):
        odds = _logit(sum(entries.values()))
        if not next(iter(entries)).parted:
            odds = _OWN * odds + _ENCODER * _logit(encoder)
        probabilities[tokens] = _sigmoid(odds)
    holding = defaultdict(list)
    for tokens in rivals:
        for at in tokens:
            holding[at].append(tokens)

    collocations = []
    for tokens, entries in rivals.items():
        p = probabilities[tokens] / sum(entries.values())
        for longer in holding[tokens[0]]:
            if set(tokens) < set(longer):
                p *= 1 - probabilities[longer]
        numbers = tuple(at + 1 for at in tokens)
        collocations += [Collocation(numbers, m.lemma, m.pos, p * q) for m, q in entries.items()]
    return tuple(collocations)


def collocations_by_count(
    wordnet: WordNet, sentence: Sentence, tags: Sequence[str]
) -> tuple[Collocation, ...]:
    """With no encoder output: each at the rate at which SemCor joins it, if its tags allow it."""
    collocations = []
    for match in find_matches(wordnet, sentence, tags):
        joined, apart = (n.get(entry_name(match), 0) for n in (_shipped().joined, _shipped().apart))
        head = tags[match.tokens[0 if match.pos == "VERB" else -1]].replace("PROPN", "NOUN")
        fits = head == match.pos or match.pos in ("ADJ", "ADV")
        p = (joined + (0.7 if match.pos == "NOUN" else 0.3)) / (joined + apart + 1) * fits
        tokens = tuple(at + 1 for at in match.tokens)
        collocations.append(Collocation(tokens, match.lemma, match.pos, p))
    return tuple(collocations)

"""WordNet's multiword entries in a sentence, each with the probability that it is meant."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import exp, log
from typing import NamedTuple

import msgspec

from workbench.analysis.collocations.features import (
    arcs_around,
    context_features,
    count_features,
    entry_name,
    literal_signs,
)
from workbench.analysis.collocations.fit import fit_features
from workbench.analysis.collocations.matches import MultiwordMatch, find_matches
from workbench.analysis.linear import dot, read_model
from workbench.analysis.senses.trained_senses import TrainedSenses
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Collocation
from workbench.model.text import Sentence
from workbench.neural.output import EncoderOutput

MULTIWORDS = "multiwords.json"
_VERBATIM = 1.5
"""Log-odds for each token past the fourth. Such entries are too rare to learn from, and are
hardly ever spelt by chance."""
_SPARSE = 0.6
"""The value of a context feature in the second stage, which so trusts them less than the rest."""
_REWEIGHED = (": ", "capitals", " last ", "object")
"""The context features that it weighs again: an entry's own, capitals and particles."""
_UNSEEN = {"first stage": 1.4, "encoder": 1.5}
"""The second stage's weights for an entry of another inventory. The fitted ones would hold it
against the entry that SemCor never joined it."""


class MultiwordModel(msgspec.Struct, frozen=True):
    """Two stacked logistic regressions, which `workbench train multiwords` makes."""

    weights: dict[str, float]
    joined: dict[str, int]
    """How often SemCor tags each entry's words as one."""
    apart: dict[str, int]
    joins: dict[str, float] = {}
    """The weights of the second stage."""

    def log_odds(self, match: MultiwordMatch, context: list[str]) -> float:
        entry = entry_name(match)
        counted = count_features(match, self.joined.get(entry, 0), self.apart.get(entry, 0))
        return dot(self.weights, counted) + sum(self.weights.get(name, 0) for name in context)


@cache
def _shipped() -> MultiwordModel:
    return read_model(MULTIWORDS, MultiwordModel)


def _sigmoid(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _logit(probability: float) -> float:
    return log((min(probability, 1) + 1e-3) / (1 - min(probability, 1) + 1e-3))


class MultiwordSpan(NamedTuple):
    """Tokens that could be one word, with the second stage's features."""

    tokens: tuple[int, ...]
    kind: str
    entries: dict[MultiwordMatch, float]
    """The first stage's probability of each entry that they spell."""
    features: dict[str, float]


def spans_of(
    model: MultiwordModel,
    wordnet: WordNet,
    senses: TrainedSenses,
    matches: Sequence[MultiwordMatch],
    sentence: Sentence,
    tags: Sequence[str],
    encoded: EncoderOutput,
) -> Iterator[MultiwordSpan]:
    if not matches:
        return
    forms, arcs = sentence.forms, arcs_around(encoded, matches)
    contexts = {match: context_features(wordnet, match, forms, tags, arcs) for match in matches}
    rivals: dict[tuple[int, ...], dict[MultiwordMatch, float]] = defaultdict(dict)
    for match, context in contexts.items():
        rivals[match.tokens][match] = _sigmoid(model.log_odds(match, context))
    from_encoder = encoded.joined([(tokens[0], tokens[-1] + 1) for tokens in rivals]).tolist()
    for (tokens, entries), encoder in zip(rivals.items(), from_encoder, strict=True):
        best = max(entries, key=entries.__getitem__)
        dense = {"bias": 1.0, "first stage": _logit(sum(entries.values())) / 2}
        dense |= fit_features(senses, best, forms, tags, encoded)
        if not best.parted:
            dense["encoder"] = _logit(encoder) / 3
        kind = "parted" if best.parted else best.pos
        sparse = [name for name in contexts[best] if any(part in name for part in _REWEIGHED)]
        features = dense | {f"{kind}, {name}": value / 2 for name, value in dense.items()}
        features |= dict.fromkeys([*sparse, entry_name(best)], _SPARSE)
        features |= literal_signs(wordnet, best, forms, tags, arcs)
        yield MultiwordSpan(tokens, kind, entries, features)


def find_collocations(
    wordnet: WordNet,
    senses: TrainedSenses,
    sentence: Sentence,
    tags: Sequence[str],
    encoded: EncoderOutput,
) -> tuple[Collocation, ...]:
    """Every reading on offer, in order of its tokens."""
    model, matches = _shipped(), find_matches(wordnet, sentence, tags)
    rivals, probabilities = {}, {}
    for span in spans_of(model, wordnet, senses, matches, sentence, tags, encoded):
        rivals[span.tokens] = span.entries
        # The probability that the tokens are one word, given that no longer word takes them in.
        known = any(senses.entry(match.lemma, match.pos) for match in span.entries)
        odds = dot(model.joins if known else _UNSEEN, span.features)
        probabilities[span.tokens] = _sigmoid(odds + _VERBATIM * max(len(span.tokens) - 4, 0))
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

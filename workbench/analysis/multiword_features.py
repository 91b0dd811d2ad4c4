"""What tells a multiword that is meant (`give up smoking`) from one that is not (`up the hill`)."""

from collections.abc import Sequence
from math import log1p

import numpy as np

from workbench.analysis.multiword_matches import Match
from workbench.lexicon.wordnet import WordNet
from workbench.neural.reading import Reading

_WHOLE = 150
"""Scoring arcs is quadratic, so a longer sentence is looked at only around each match."""
_MARGIN = 15


def likeliest_arcs(reading: Reading, matches: Sequence[Match]) -> dict[int, tuple[int, str]]:
    """The head's index (-1 for the root) and the relation of the tokens in and near the matches."""
    size = len(reading)
    stretches = (
        [(0, size)] if size <= _WHOLE else [(m.tokens[0], m.tokens[-1] + 3) for m in matches]
    )
    arcs = {}
    for start, stop in stretches:
        first = max(start - _MARGIN, 0)
        part = reading if size <= _WHOLE else reading.part(first, stop + _MARGIN)
        heads = part.heads.argmax(axis=1)
        relations = part.relations(np.arange(1, len(part) + 1), heads).argmax(axis=1).tolist()
        for at, head in enumerate(heads.tolist(), first):
            if start <= at < stop:
                name = reading.relation_names[relations[at - first]]
                arcs[at] = (head + first - 1 if head else -1, name)
    return arcs


def entry_name(match: Match) -> str:
    """What SemCor's counts are kept under."""
    return f"{match.lemma} {match.pos}{' parted' if match.parted else ''}"


def count_features(match: Match, joined: int, apart: int) -> dict[str, float]:
    """From how often SemCor joins such a match and leaves it apart."""
    kind = "parted" if match.parted else match.pos
    return {
        f"{kind} joined": log1p(joined),
        f"{kind} apart": log1p(apart),
        f"{kind} rate": (joined + 0.5) / (joined + apart + 1),
        f"{kind} seen {min(joined, 2)} {min(apart, 2)}": 1,
    }


def context_features(
    wordnet: WordNet,
    match: Match,
    forms: Sequence[str],
    tags: Sequence[str],
    arcs: dict[int, tuple[int, str]],
) -> list[str]:
    """The names of those that hold of the match."""
    tokens, entry = match.tokens, entry_name(match)
    first, last = tokens[0], tokens[-1]
    words = [at for at in tokens if forms[at] != "-"]
    before, after = (tags[at] if 0 <= at < len(tags) else "edge" for at in (first - 1, last + 1))
    following = forms[last + 1].lower() if after != "edge" else ""
    outward = [arcs[at][1] for at in words if arcs[at][0] not in tokens]
    head, relation = arcs[last]
    # A preposition hangs on its object, and that on the verb if they belong together.
    reach = "inside" if head in tokens else "near" if arcs.get(head, (-1,))[0] in tokens else "far"
    senses = wordnet.ordinals(match.lemma, match.pos)
    written = wordnet.written(senses[0])
    capitals = "".join("A" if at and forms[at][0].isupper() else "a" for at in (first, last))
    joints = ("-" in match.lemma, "_" in match.lemma, len(words) < len(tokens))
    features = [
        "",
        f"tags {' '.join(tags[at] for at in words[:4])}",
        f"first tag {tags[first]}",
        f"last tag {tags[last]} {after}",
        f"before {before}",
        f"after {after}",
        f"first {forms[first].lower()}",
        f"last {forms[last].lower()}",
        f"last {forms[last].lower()} {relation}",
        f"words {min(len(words), 4)}",
        f"gap {last - first + 1 - len(tokens)}",
        f"heads outside {min(len(outward), 3)}",
        f"as {' '.join(outward[:2])}",
        f"last arc {relation} {reach}",
        f"inflected {match.inflected}",
        f"joints {joints}",
        f"hyphen beside {following == '-' or (first > 0 and forms[first - 1] == '-')}",
        f"capitals {capitals} {written.islower()} {wordnet.is_instance(senses[0])}",
        f"senses {min(len(senses), 4)}",
        f"file {wordnet.sense_keys[senses[0]].split(':')[1]}",
    ]
    kind = "parted" if match.parted else match.pos
    own = [f"{entry}: {value}" for value in (f"after {after}", f"before {before}", relation)]
    return [f"{kind} {feature}" for feature in features] + own + [f"{entry}: then {following}"]

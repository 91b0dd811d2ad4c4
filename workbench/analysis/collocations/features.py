"""Features for the multiword classifier: `give up smoking` is one, and `up the hill` is not."""

from collections.abc import Sequence
from math import log1p

from workbench.analysis.collocations.matches import MultiwordMatch
from workbench.analysis.likeliest_arcs import Arcs, likeliest_arcs
from workbench.lexicon.wordnet import WordNet
from workbench.neural.output import EncoderOutput

_LONGEST_REACH = 5
_CONFIDENCE_BINS = (0.6, 0.8, 0.9, 0.97)
_PARTICLES = ("_up", "_off", "_out", "_away")
"""After an object the treebank calls these now particles and now adverbs: `look the word up`."""


def arcs_around(encoded: EncoderOutput, matches: Sequence[MultiwordMatch]) -> Arcs:
    """For the matches' tokens, and for the few that follow, where a preposition's object is."""
    reaches = (
        range(m.tokens[0], min(m.tokens[-1] + _LONGEST_REACH, len(encoded))) for m in matches
    )
    arcs = likeliest_arcs(encoded, sorted(set().union(*reaches)))
    for match in matches:
        verb, last = match.tokens[0], match.tokens[-1]
        if match.parted and match.lemma.endswith(_PARTICLES) and arcs[last][:2] == (verb, "advmod"):
            arcs[last] = arcs[last]._replace(relation="compound:prt")
    return arcs


def entry_name(match: MultiwordMatch) -> str:
    """What SemCor's counts are kept under."""
    return f"{match.lemma} {match.pos}{' parted' if match.parted else ''}"


def count_features(match: MultiwordMatch, joined: int, apart: int) -> dict[str, float]:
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
    match: MultiwordMatch,
    forms: Sequence[str],
    tags: Sequence[str],
    arcs: Arcs,
) -> list[str]:
    """The names of those that hold of the match."""
    tokens, entry = match.tokens, entry_name(match)
    first, last = tokens[0], tokens[-1]
    words = [at for at in tokens if forms[at] != "-"]
    before, after = (tags[at] if 0 <= at < len(tags) else "edge" for at in (first - 1, last + 1))
    following = forms[last + 1].lower() if after != "edge" else ""
    outward = [arcs[at].relation for at in words if arcs[at].head not in tokens]
    head, relation, confidence = arcs[last]
    # A preposition hangs on its object, and that on the verb if they belong together.
    near = head in arcs and arcs[head].head in tokens
    reach = "inside" if head in tokens else "near" if near else "far"
    senses = wordnet.ordinals(match.lemma, match.pos)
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
    ]
    if senses:  # A sense table's own multiwords have none.
        lower = wordnet.written(senses[0]).islower()
        features += [
            f"capitals {capitals} {lower} {wordnet.is_instance(senses[0])}",
            f"senses {min(len(senses), 4)}",
            f"file {wordnet.sense_keys[senses[0]].split(':')[1]}",
        ]
    kind = "parted" if match.parted else match.pos
    own = [f"after {after}", f"before {before}", relation, f"then {following}"]
    if match.pos == "VERB":
        reached = range(first + 1, min(last + _LONGEST_REACH, len(forms)))
        transitive = any(arcs[at][:2] == (first, "obj") for at in reached)
        features.append(f"object {transitive} {relation}")
        own.append(features[-1])
        if (head, relation) == (first, "compound:prt") and not match.parted:
            features += [
                f"particle under {bound}" for bound in _CONFIDENCE_BINS if confidence < bound
            ]
    return [f"{kind} {feature}" for feature in features] + [f"{entry}: {value}" for value in own]


def literal_signs(
    wordnet: WordNet, match: MultiwordMatch, forms: Sequence[str], tags: Sequence[str], arcs: Arcs
) -> dict[str, float]:
    """For the second stage: signs that the words keep their own senses, whatever the entry."""
    first, last = match.tokens[0], match.tokens[-1]
    spellings = [wordnet.written(sense) for sense in wordnet.ordinals(match.lemma, match.pos)]
    proper = bool(spellings) and all(name.split("_")[-1][:1].isupper() for name in spellings)
    counts = "of" in forms[last + 1 : last + 2] or "NOUN" in tags[last + 1 : last + 2]
    outward = sum(arcs[at].head not in match.tokens for at in match.tokens)
    signs = {
        "lacks its capitals": 2 * (proper and forms[0][0].isupper() and forms[last].islower()),
        "adverb as quantifier": 2 * (match.pos == "ADV" and forms[first].lower() == "a" and counts),
        "verb, no constituent" if match.pos == "VERB" else "no constituent": outward > 1,
    }
    return {name: float(value) for name, value in signs.items() if value}

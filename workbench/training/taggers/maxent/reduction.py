"""The four ways to fewer features that the thesis proposes."""

import fnmatch
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from workbench.analysis.taggers.maxent.context_features import ContextFeature
from workbench.analysis.taggers.maxent.similar import TAXONOMIES, SynsetMatcher
from workbench.analysis.taggers.tagger import Entry
from workbench.lexicon.wordnet import WordNet
from workbench.model.progress import Progress
from workbench.training.taggers.maxent.fitting import MaxentProblem, fit

_INDUCTION_ROUNDS = 10
_LEAST_GAIN = 1e-3


def undropped(descriptions: Iterable[str], patterns: Sequence[str]) -> np.ndarray:
    """The places of the features that match none of a person's patterns."""
    dropped = re.compile("|".join(map(fnmatch.translate, patterns)))
    return np.flatnonzero([not dropped.match(description) for description in descriptions])


def merge(found: Mapping[Entry, Iterable[ContextFeature]], senses: int) -> set[ContextFeature]:
    """Each word's features, with one for any relation and argument that so many senses share."""
    merged = set()
    for features in found.values():
        heads: defaultdict[tuple[str, int | str], set[int]] = defaultdict(set)
        for feature in features:
            heads[feature.relation, feature.argument].update(feature.heads)
        for rest, sharing in heads.items():
            groups = [sharing] if len(sharing) >= senses else [{head} for head in sharing]
            merged |= {ContextFeature(tuple(sorted(group)), *rest) for group in groups}
    return merged


def generalise(
    wordnet: WordNet, preset: str, features: Iterable[ContextFeature]
) -> set[ContextFeature]:
    """Features that differ only in similar arguments become one, with their subsumer.

    A subsumer is taken only while it is similar to every argument that it stands for, so that the
    feature still fires on the examples that it came from.
    """
    from workbench.lexicon.similarity.subsumers import subsumers

    general = set()
    arguments: defaultdict[tuple[tuple[int, ...], str], list[int]] = defaultdict(list)
    for feature in features:
        if isinstance(feature.argument, str):
            general.add(feature)
        else:
            arguments[feature.heads, feature.relation].append(feature.argument)
    for rest, synsets in arguments.items():
        groups: list[tuple[int, list[int]]] = []
        for synset in sorted(synsets):
            tops = [top for top, _ in groups]
            above = subsumers(wordnet, synset, tops, TAXONOMIES[preset]).tolist() if tops else []
            similar = SynsetMatcher(wordnet, preset, [top for top in above if top >= 0])
            for at, top in enumerate(above):
                members = [*groups[at][1], synset]
                if all(top in similar.synsets[similar.places(m)] for m in reversed(members)):
                    groups[at] = top, members
                    break
            else:
                groups.append((synset, [synset]))
        general |= {ContextFeature(*rest, top) for top, _ in groups}
    return general


def induce(problem: MaxentProblem, most: int, progress: Progress) -> np.ndarray:
    """The features that greedy induction picks (Berger, Della Pietra and Della Pietra, 1996).

    A feature's gain is what one Newton step in its weight alone would take off the loss. The best
    are added in batches, as one at a time would need a fit for each.
    """
    chosen, weights = np.zeros(0, int), np.zeros(len(problem.precisions))
    for done in range(_INDUCTION_ROUNDS):
        progress("Inducing features", done, _INDUCTION_ROUNDS)
        gains = problem.loss(weights)[1] ** 2 / (2 * problem.curvature(weights) + 1e-6)
        gains[chosen] = gains[problem.observed == 0] = 0
        batch = -(-(most - len(chosen)) // (_INDUCTION_ROUNDS - done))
        best = np.argsort(-gains, kind="stable")[:batch]
        if not (gains[best] > _LEAST_GAIN).any():
            break
        chosen = np.union1d(chosen, best[gains[best] > _LEAST_GAIN])
        weights[chosen] = fit(problem.with_features(chosen), "lbfgs", 15)
    return chosen

"""Turning tagged examples into a maximum-entropy problem."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from scipy import sparse

from workbench.analysis.taggers.first_sense import tag_counts
from workbench.analysis.taggers.maxent.context_features import (
    Argument,
    ContextFeature,
    ContextFeatures,
    argument_of,
    synsets_of,
)
from workbench.analysis.taggers.maxent.settings import MaxentSettings
from workbench.analysis.taggers.maxent.similar import similar_sets
from workbench.analysis.taggers.maxent.word_features import WordFeatures
from workbench.analysis.taggers.tagger import Entry, Floats
from workbench.analysis.taggers.weights import Indexes, find_pairs
from workbench.model.progress import Progress
from workbench.training.taggers.examples import Occurrence, SenseInventory
from workbench.training.taggers.matrices import SparseRows, Vocabulary, one_hot
from workbench.training.taggers.maxent import reduction
from workbench.training.taggers.maxent.fitting import MaxentProblem

VARIANCES = {
    "context": 0.2,
    "distribution": 0.2,
    "place": 2.0,
    "topic": 0.3,
    "file": 0.5,
    "parent": 0.5,
    "frames": 0.5,
    "overlap": 1.0,
    "count": 1.0,
}
"""Each kind of feature's prior variance, as a multiple of the setting."""
_ROWS_AT_ONCE = 50_000


@dataclass(slots=True)
class _Kind:
    """All the blocks of one kind."""

    features: SparseRows
    """A row for each block."""
    blocks: array = field(default_factory=lambda: array("i"))
    """For each sense of each block, as are the next two: the block."""
    rows: array = field(default_factory=lambda: array("i"))
    outcomes: array = field(default_factory=lambda: array("i"))
    count: int = 0


@dataclass(frozen=True, slots=True)
class DesignMatrix:
    """A design matrix, with what each of its features stands for.

    The problem's first features pair an outcome with a name, and the rest are of contexts.
    """

    problem: MaxentProblem
    outcomes: Sequence[str]
    names: Sequence[str]
    pairs: Indexes
    """An outcome's number in the high half, and a name's in the low."""
    contexts: Sequence[ContextFeature]
    kinds: np.ndarray
    """Each feature's, as a place in `VARIANCES`."""


def _counts(inventory: SenseInventory, examples: Sequence[Occurrence]) -> Iterator[Floats | None]:
    """WordNet's tag counts come from SemCor, so a document of SemCor is taken out of them.

    The model would otherwise learn that a sense which was never counted is never right.
    """
    own = Counter((use.text.name, use.sense) for use in examples if use.text.name[:3] == "br-")
    for use in examples:
        if use.entry in inventory.labels:
            yield None
        else:
            here = [own.get((use.text.name, key), 0) for key in inventory.senses(use.entry)]
            yield np.maximum(tag_counts(inventory.wordnet, use.target) - here, 0)


def _pair(kind: _Kind, is_right: np.ndarray, least: int) -> tuple[Indexes, sparse.csr_array]:
    """The pairs that enough right senses have, and a matrix of rows by those pairs."""
    features = kind.features.matrix()
    blocks, rows, outcomes = (np.array(a) for a in (kind.blocks, kind.rows, kind.outcomes))

    def cells(at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        named = features[blocks[at]]
        return at.repeat(np.diff(named.indptr)), named.indices

    places, names = cells(np.flatnonzero(is_right[rows]))
    pairs, counts = np.unique(outcomes[places].astype(np.int64) << 32 | names, return_counts=True)
    pairs = pairs[counts >= least]
    # By outcome, so that the searches stay in the processor's cache.
    useful = np.flatnonzero(np.isin(outcomes, pairs >> 32))
    useful = useful[np.argsort(outcomes[useful], kind="stable")]
    downs, acrosses = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
    for start in range(0, len(useful), _ROWS_AT_ONCE):
        places, names = cells(useful[start : start + _ROWS_AT_ONCE])
        found = find_pairs(pairs, outcomes[places], names)
        downs.append(rows[places[found >= 0]])
        acrosses.append(found[found >= 0].astype(np.int32))
    coordinates = np.concatenate(downs), np.concatenate(acrosses)
    ones = np.ones(len(coordinates[0]), np.float32)
    return pairs, sparse.csr_array((ones, coordinates), shape=(len(is_right), len(pairs)))


def context_features(
    inventory: SenseInventory, examples: Sequence[Occurrence], settings: MaxentSettings, least: int
) -> list[ContextFeature]:
    """One for each relation of each example whose other word has one known sense."""
    wordnet = inventory.wordnet
    found: defaultdict[Entry, list[ContextFeature]] = defaultdict(list)
    for use in examples:
        if use.entry not in inventory.labels:
            head = synsets_of(wordnet, use.target)[inventory.senses(use.entry).index(use.sense)]
            for relation in use.target.context:
                argument = argument_of(wordnet, use.line, relation, tagged=True)
                if isinstance(argument, str) or len(argument) == 1:
                    other = argument if isinstance(argument, str) else argument[0]
                    found[use.entry].append(ContextFeature((head,), relation.key, other))
    counts = Counter(feature for features in found.values() for feature in features)
    common = {entry: [f for f in its if counts[f] >= least] for entry, its in found.items()}
    features = reduction.merge(common, settings.merge or len(wordnet.synset_senses))
    if settings.generalise:
        features = reduction.generalise(wordnet, settings.similarity, features)
    return sorted(features, key=str)


def context_cues(
    inventory: SenseInventory,
    examples: Sequence[Occurrence],
    features: Sequence[ContextFeature],
    settings: MaxentSettings,
    progress: Progress,
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Rows by cues, and cues by features. A cue is a synset with a relation and an argument."""
    wordnet = inventory.wordnet
    cues: dict[tuple[str, Argument], dict[int, int]] = {}
    columns, starts, count = array("i"), array("i", [0]), 0
    for use in examples:
        if not features or use.entry in inventory.labels:
            starts.extend([len(columns)] * len(inventory.senses(use.entry)))
            continue
        tagged = settings.tagged_contexts
        ends = [(r.key, argument_of(wordnet, use.line, r, tagged)) for r in use.target.context]
        for synset in synsets_of(wordnet, use.target):
            for end in ends:
                columns.append(cues.setdefault(end, {}).setdefault(synset, count))
                count += columns[-1] == count
            starts.append(len(columns))
    matcher = ContextFeatures(wordnet, settings.similarity, features)
    fired: list[np.ndarray] = [np.zeros(0, np.int32)] * (count + 1)
    for done, (end, numbers) in enumerate(cues.items()):
        if not done % 256:
            progress("Matching local contexts", done, len(cues))
        for synset, number in numbers.items():
            fired[number + 1] = matcher.fired(synset, *end)
    places = np.concatenate(fired, dtype=np.int32)
    ends_at = np.cumsum([len(numbers) for numbers in fired], dtype=np.int32)
    ones = np.ones(max(len(columns), len(places)), np.float32)
    return (
        sparse.csr_array((ones[: len(columns)].copy(), columns, starts), (len(starts) - 1, count)),
        sparse.csr_array((ones[: len(places)], places, ends_at), (count, len(features))),
    )


def _sets(
    inventory: SenseInventory, examples: Sequence[Occurrence], starts: np.ndarray, preset: str
) -> np.ndarray:
    @cache
    def firsts(entry: Entry) -> np.ndarray:
        wordnet = inventory.wordnet
        if entry in inventory.labels:
            return np.arange(len(inventory.labels[entry]))
        synsets = wordnet.sense_synsets[list(wordnet.ordinals(*entry))].tolist()
        return np.array(similar_sets(wordnet, preset, synsets))

    return np.concatenate([firsts(u.entry) + s for u, s in zip(examples, starts, strict=False)])


def design(
    inventory: SenseInventory,
    examples: Sequence[Occurrence],
    contexts: Sequence[ContextFeature],
    settings: MaxentSettings,
    least: int,
    progress: Progress,
) -> DesignMatrix:
    """An outcome and a name make a feature if at least `least` right senses have both."""
    words = WordFeatures(inventory.wordnet, settings.features, progress)
    outcomes, names = Vocabulary(), Vocabulary()
    kinds: defaultdict[str, _Kind] = defaultdict(lambda: _Kind(SparseRows(names)))
    bases, starts, right = [], [0], []
    for done, (use, counts) in enumerate(zip(examples, _counts(inventory, examples), strict=True)):
        if not done % 256:
            progress("Collecting features", done, len(examples))
        senses = inventory.senses(use.entry)
        rows = range(starts[-1], starts[-1] + len(senses))
        for block in words.blocks(use.line, use.target, senses, counts):
            kind = kinds[block.kind]
            kind.features.add(block.features)
            kind.blocks.extend([kind.count] * len(rows))
            kind.rows.extend(rows)
            kind.outcomes.extend(map(outcomes.__getitem__, block.outcomes))
            kind.count += 1
        bases.append(words.base(len(senses), counts))
        right.append(rows[senses.index(use.sense)])
        starts.append(rows.stop)
    is_right = np.bincount(right, minlength=starts[-1]) > 0
    order = list(kinds)
    paired = [_pair(kinds.pop(k), is_right, 1 if k == "distribution" else least) for k in order]
    pairs = np.concatenate([np.zeros(0, np.int64), *(found for found, _ in paired)])
    sizes = [*(len(found) for found, _ in paired), len(contexts)]
    of_kind = np.repeat([list(VARIANCES).index(kind) for kind in [*order, "context"]], sizes)
    cues, fired = context_cues(inventory, examples, contexts, settings, progress)
    cues = sparse.hstack([*(matrix for _, matrix in paired), cues], format="csr")
    del paired
    features = sparse.block_diag([one_hot(np.arange(len(pairs)), len(pairs)), fired], format="csr")
    variances = settings.variance * np.array(list(VARIANCES.values()))[of_kind]
    precisions = 1 / variances if settings.variance else variances
    row_starts = np.array(starts)
    maximum = settings.normalisation == "maximum"
    sets = _sets(inventory, examples, row_starts, settings.similarity) if maximum else None
    base = np.concatenate(bases)
    problem = MaxentProblem(cues, features, row_starts, np.array(right), base, sets, precisions)
    return DesignMatrix(problem, list(outcomes), list(names), pairs, contexts, of_kind)

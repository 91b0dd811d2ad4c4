"""Training the maximum-entropy tagger: one model for all words, or one for each."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec
import numpy as np

from workbench.analysis.taggers.maxent.context_features import synsets_of
from workbench.analysis.taggers.maxent.settings import MaxentSettings
from workbench.analysis.taggers.maxent.similar import SynsetMatcher
from workbench.analysis.taggers.maxent.tagger import ALL_WORDS, scoped
from workbench.analysis.taggers.tagger import Entry, Floats, sense_name
from workbench.analysis.taggers.trained import TaggerConfig, TaggerParameters, outcome
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.training.taggers.examples import Occurrence, SenseInventory, by_entry
from workbench.training.taggers.matrices import Cell, weights_of
from workbench.training.taggers.maxent import reduction
from workbench.training.taggers.maxent.design import DesignMatrix, context_features, design
from workbench.training.taggers.maxent.fitting import MaxentProblem, fit
from workbench.training.taggers.recipe import Training

_SIMILAR_EXAMPLES = 400
"""The most that a word's own model borrows from other words, and about what the thesis had."""
_LOW = (1 << 32) - 1


def descriptions(wordnet: WordNet, made: DesignMatrix) -> Iterator[str]:
    """Each feature as `workbench features` prints its first two columns."""
    senses = [sense_name(wordnet, name) for name in made.outcomes]
    yield from (f"{senses[pair >> 32]} {made.names[pair & _LOW]}" for pair in made.pairs.tolist())
    yield from (" ".join(feature.describe(wordnet)) for feature in made.contexts)


def borrowed_examples(
    inventory: SenseInventory,
    examples: Sequence[Occurrence],
    preset: str,
    only: Sequence[Entry] = (),
) -> Iterator[tuple[Entry, np.ndarray]]:
    """For each word: its examples, and some whose right sense is similar to one of its own."""
    wordnet = inventory.wordnet
    ordinals = [wordnet.ordinal(use.sense) for use in examples]
    right = np.array([-1 if o is None else wordnet.sense_synsets[o] for o in ordinals])
    similar = SynsetMatcher(wordnet, preset, right[right >= 0].tolist())
    places = {id(use): at for at, use in enumerate(examples)}
    for entry, uses in by_entry(use for use in examples if not only or use.entry in only).items():
        own = [places[id(use)] for use in uses]
        synsets = [] if entry in inventory.labels else synsets_of(wordnet, uses[0].target)
        like = [s for synset in synsets for s in similar.synsets[similar.places(synset)]]
        others = np.setdiff1d(np.flatnonzero(np.isin(right, like)), own)
        some = np.random.default_rng(0).permutation(others)[:_SIMILAR_EXAMPLES]
        yield entry, np.concatenate([own, some])


def _fitted(
    problem: MaxentProblem, columns: np.ndarray, settings: MaxentSettings, progress: Progress
) -> tuple[np.ndarray, Floats]:
    """The features worth saving, of those that `columns` numbers, and their weights."""
    if settings.induce:
        chosen = reduction.induce(problem, settings.induce, progress)
        problem, columns = problem.with_features(chosen), columns[chosen]
    total = settings.iterations
    weights = fit(problem, settings.trainer, total, lambda n, _: progress("Training", n, total))
    kept = np.abs(weights) > max(settings.smallest, 5e-4)
    return columns[kept], weights[kept]


def _word_cells(
    made: DesignMatrix, model: str, columns: np.ndarray, weights: Floats
) -> Iterator[Cell]:
    pairs = made.pairs[columns]
    order = np.argsort(pairs)
    cells = zip(pairs[order].tolist(), weights[order].tolist(), strict=True)
    for number, group in groupby(cells, lambda cell: cell[0] >> 32):
        found, values = zip(*group, strict=True)
        yield scoped(model, made.outcomes[number]), [made.names[p & _LOW] for p in found], values


def train_maxent(
    inventory: SenseInventory, uses: Sequence[Occurrence], training: Training, progress: Progress
) -> TaggerParameters:
    settings, least = training.maxent, training.least
    tagged = inventory.examples(uses)
    examples = [use for use in tagged if inventory.is_ambiguous(use.entry)]
    if not examples:
        raise WorkbenchError("Every tagged word has only one sense. Tag some that have several.")
    # A word with one sense teaches nothing by itself, but its contexts carry to similar words.
    sources = tagged if "context" in settings.features else []
    contexts = context_features(inventory, sources, settings, least)
    made = design(inventory, examples, contexts, settings, least, progress)
    problem, columns = made.problem, np.arange(len(made.kinds))
    if settings.drop:
        columns = reduction.undropped(descriptions(inventory.wordnet, made), settings.drop)
        problem = problem.with_features(columns)
    word_cells: list[Cell] = []
    context_cells: list[Cell] = []

    def keep(model: str, found: np.ndarray, weights: Floats, own: Sequence[str] = ()) -> None:
        paired = found < len(made.pairs)
        cells = _word_cells(made, model, found[paired], weights[paired])
        word_cells.extend(c for c in cells if not own or c[0] in own or f"{model}: " in c[0])
        names = [str(contexts[at]) for at in (found[~paired] - len(made.pairs)).tolist()]
        context_cells.append((model, names, weights[~paired]))

    if settings.per_word:
        total = len({use.entry for use in examples})
        borrowed = borrowed_examples(inventory, examples, settings.similarity)
        for done, (entry, chosen) in enumerate(borrowed):
            progress("Training", done, total)
            smaller, its = problem.of_examples(chosen).compact()
            own = [outcome(examples[chosen[0]].target, s) for s in inventory.senses(entry)]
            keep(" ".join(entry), *_fitted(smaller, columns[its], settings, silent), own)
    else:
        keep(ALL_WORDS, *_fitted(problem, columns, settings, progress))
    saved = msgspec.to_builtins(settings)
    return TaggerParameters(
        TaggerConfig("maxent", saved, inventory.saved(), len(examples)),
        weights_of(word_cells).arrays("weights") | weights_of(context_cells).arrays("contexts"),
    )

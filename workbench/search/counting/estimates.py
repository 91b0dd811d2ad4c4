"""Each sense's share of a count's groups, corrected by a checked sample."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from workbench.analysis.taggers.catalogue import METHODS, neural_models
from workbench.editing.suggestions.states import StateBuilder
from workbench.model.analysis import Target
from workbench.search.counting.frequencies import Frequencies, distinct
from workbench.search.counting.inference import (
    LOGITS,
    Shares,
    logit_bins,
    plain_share,
    prediction_powered,
)
from workbench.search.counting.samples import Draw
from workbench.search.counting.senses import offered_identity
from workbench.search.index.corpus import Corpus
from workbench.search.index.rows import NAME
from workbench.search.index.tables import WITHOUT_LINKS, Column, Numbers

MOST_SHARES = 20_000
"""Senses times groups."""
_MOST_DISPLACED = 500
"""Decided lines whose predictions are read from the result store. With more, none are used."""
_NO_SENSE = "no-sense"

ModelTarget = Callable[[int, int], Target | None]
"""Gives the tagger's own target, with nothing learnt, by a sentence's id and a token."""
_Predictions = tuple[Numbers, Numbers, Column]
"""A sparse matrix: matches, senses and probabilities."""


def untaught_targets(states: StateBuilder) -> ModelTarget | None:
    """None where the tagger is one that the user trained, perhaps on the sample itself."""
    analyses = states.analyses
    if analyses.settings.model not in (*neural_models(), *METHODS) or states.adapter.hidden:
        return None

    def model_target(sentence: int, token: int) -> Target | None:
        if sentence not in states.project:
            return None
        inputs = analyses.inputs(sentence, states.project.decisions(sentence))
        found = analyses.cache.any_analysis(inputs)
        targets = (found.targets or ()) if found else ()
        return next((states.adapter.offer(t) for t in targets if token in t.tokens), None)

    return model_target


def _predictions(
    corpus: Corpus, positions: Numbers, senses: Sequence[str], model_target: ModelTarget
) -> _Predictions | None:
    """What the tagger said before any decision. Senses that are not counted get the code -1."""
    codes = {identity: code for code, identity in enumerate(senses)}
    entries, entry_of = corpus.attributes.vocabularies["entry"].strings, corpus.tokens["entry"]

    @cache
    def code_of(key: str, entry: str) -> int:
        return codes.get(offered_identity(corpus, key, entry) if key else "\t", -1)

    found = corpus.probabilities(positions, taught=False)
    width = max(len(found.keys), 1)
    pairs, which = distinct(
        entry_of[positions].astype(np.int64)[found.rows] * width + found.columns
    )
    columns = [code_of(found.keys[pair % width], entries[pair // width]) for pair in pairs.tolist()]
    offered = np.flatnonzero(np.bincount(found.rows, minlength=len(positions)))
    parts: list[tuple[Column, Column, Column]] = [
        (found.rows, np.array(columns, np.int64)[which], found.p * (1 - found.no_fit[found.rows])),
        (offered, np.full(len(offered), code_of(_NO_SENSE, "\t")), found.no_fit[offered]),
    ]
    rest = np.setdiff1d(np.arange(len(positions)), offered, assume_unique=True)
    # A decision that reads the words differently has taken the place of the tagger's target.
    found_again, analysed = [], corpus.levels[corpus.sentence_of(positions[rest])] >= WITHOUT_LINKS
    if len(displaced := rest[corpus.is_decided(positions[rest]) & analysed]) > _MOST_DISPLACED:
        return None
    for row in displaced.tolist():
        at = positions[row : row + 1]
        target = model_target(corpus.ids[corpus.sentence_of(at)].item(), corpus.token_of(at).item())
        if target and target.senses:
            own = [(key, p * (1 - target.no_fit)) for key, p in target.senses]
            keys, p = zip(*own, (_NO_SENSE, target.no_fit), strict=True)
            columns = [code_of(key, f"{target.lemma}\t{target.pos}") for key in keys]
            parts.append((np.full(len(p), row), np.array(columns), np.array(p)))
            found_again.append(row)
    rest = rest[~np.isin(rest, found_again)]
    tags, names = corpus.codes("upos", positions[rest])
    certain = np.array([code_of(NAME * (tag == "PROPN"), "\t") for tag in names], np.int64)
    parts.append((rest, certain[tags], np.ones(len(rest))))
    rows, labels, probabilities = (np.concatenate(column) for column in zip(*parts, strict=True))
    return rows, labels, probabilities


class Estimates:
    """Shares with 95% intervals, as matrices of items by groups. NaN is a group with no sample."""

    def __init__(self, table: Frequencies, draw: Draw, model_target: ModelTarget | None) -> None:
        """The table's one attribute is `sense`. With no `model_target`, no prediction is used."""
        self._table, self.draw = table, draw
        (factor,), matches = table.attributes, table.matches
        senses, shape = [factor[at] for at in range(len(factor.codes))], len(table.tokens)
        found = model_target and _predictions(matches.corpus, matches.targets, senses, model_target)
        self.predicted = found is not None
        rows, labels, p = found or (np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
        order = np.lexsort((p, rows))
        self._likeliest = np.full(len(matches), -1)
        self._likeliest[rows[order]] = labels[order]  # The last of each row stands.
        rows, labels, bins = rows[labels >= 0], labels[labels >= 0], logit_bins(p[labels >= 0])
        histograms = np.bincount(
            (table.group_of[rows] * len(senses) + labels) * len(LOGITS) + bins,
            minlength=shape * len(senses) * len(LOGITS),
        ).reshape(shape, len(senses), len(LOGITS))
        histograms[:, :, 0] += table.group_totals[:, None] - histograms.sum(2)
        places = np.full(len(matches), -1)
        places[draw.counted] = np.arange(len(draw.counted))
        sampled, sample_bins = places[rows] >= 0, np.zeros((len(senses), len(draw.counted)), int)
        sample_bins[labels[sampled], places[rows[sampled]]] = bins[sampled]
        truth = table.item_of[draw.counted] == np.arange(len(senses))[:, None]

        self._shares: dict[int, Shares] = {}
        self.share, self.low, self.high = np.full((3, len(senses), shape), np.nan)
        homes = table.group_of[draw.counted]
        self.sampled = np.bincount(homes, minlength=shape)
        """For each group, the checked lines of the sample."""
        for group in np.flatnonzero(self.sampled).tolist():
            if draw.covers(table.group_of == group):
                own = homes == group
                weights, total = draw.weights(draw.counted[own]), int(table.group_totals[group])
                shares = (
                    prediction_powered(
                        truth[:, own], sample_bins[:, own], histograms[group], weights
                    )
                    if self.predicted
                    else plain_share(truth[:, own], total, weights)
                )
                self._record(group, shares)

    def _record(self, group: int, shares: Shares) -> None:
        """The senses are estimated one by one, and then scaled to add up to 1."""
        self._shares[group], (low, high) = shares, shares.interval()
        known = shares.seen / shares.population
        rest = shares.estimate - known
        share = known + rest * (1 - known.sum()) / max(rest.sum(), 1e-12)
        self.share[:, group] = share
        self.low[:, group], self.high[:, group] = np.minimum(low, share), np.maximum(high, share)

    @cached_property
    def accuracy(self) -> tuple[float, float, float] | None:
        """The tagger's on the sample, with its interval, before it learnt from any decision."""
        rows, table = self.draw.counted, self._table
        if not (self.predicted and len(rows) and self.draw.covers(slice(None))):
            return None
        (factor,), guesses = table.attributes, self._likeliest[rows].tolist()
        keys = [set(factor[at].partition("\t")[0].split(";")) for at in range(len(factor.codes))]
        right = [
            guess == item or (guess >= 0 and keys[guess] < keys[item])
            for guess, item in zip(guesses, table.item_of[rows].tolist(), strict=True)
        ]
        weights = self.draw.weights(rows)
        shares = plain_share(np.array([right]), len(table.matches), weights)
        shares = replace(shares, estimate=np.array([np.average(right, weights=weights)]))
        low, high = shares.interval()
        return float(shares.estimate[0]), float(low[0]), float(high[0])

    def size_for(self, width: float) -> tuple[int, int]:
        """The sample's size at which no interval should be wider, and the lines left to check."""
        table, draw = self._table, self.draw
        unknown = 1 / (width**2 / 1.96**2 + 1 / table.group_totals.clip(1))  # At a share of 50%.
        needed = np.minimum(np.ceil(unknown), table.group_totals)
        for group, shares in self._shares.items():
            needed[group] = shares.lines_for(width)
        needed[needed <= self.sampled] = 0

        def is_enough(size: int) -> bool:
            inclusion = np.minimum(size / draw.sizes.clip(1), 1)
            expected = np.bincount(table.group_of, inclusion[draw.strata], len(needed))
            return bool((expected >= needed - 1e-6).all())

        least = bisect_left(range(int(draw.sizes.max(initial=0))), True, key=is_enough)
        if needed.any():
            least = max(least, int(draw.checked_sizes.max(initial=0)) + 1)
        return least, int((np.minimum(draw.sizes, least) - draw.checked_sizes).clip(0).sum())

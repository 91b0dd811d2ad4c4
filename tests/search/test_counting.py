import random
from collections import Counter

import numpy as np
import pytest

from tests.search.corpora import corpus_of, random_sentence
from workbench.search.counting.frequencies import Frequencies
from workbench.search.counting.inference import LOGITS, logit_bins, plain_share, prediction_powered
from workbench.search.engine import search


def simulated(rng, size, share, skill, checked, samples=300):
    truth = np.arange(size) < max(round(share * size), 1)
    bins = logit_bins(1 / (1 + np.exp(-rng.normal(skill * (2 * truth - 1.0) - 1, 2))))
    rows = rng.permuted(np.tile(np.arange(size), (samples, 1)), axis=1)[:, :checked]
    histogram = np.tile(np.bincount(bins, minlength=len(LOGITS)), (samples, 1))
    return truth, rows, prediction_powered(truth[rows], bins[rows], histogram)


@pytest.mark.parametrize("seed", range(5))
def test_counts_agree_with_counting_one_by_one(seed):
    rng = random.Random(seed)
    sentences = [random_sentence(rng) for _ in range(30)]
    corpus, scope = corpus_of(sentences), np.array([rng.random() < 0.7 for _ in sentences])
    tokens = [t for (some, _), kept in zip(sentences, scope, strict=True) if kept for t in some]
    table = Frequencies(
        search(corpus, '[upos="NOUN"]', scope), ["word", "document", "lemma"], scope
    )
    cells = items, _ = table.cells()
    names = [tuple(factor[item] for factor in table.attributes) for item in items]
    expected = Counter((t["word"], t["lemma"]) for t in tokens if t["upos"] == "NOUN")
    assert dict(zip(names, table.count(*cells), strict=True)) == expected
    assert table.per_million(*cells) == pytest.approx(1e6 * table.count(*cells) / len(tokens))
    assert [len(table.lines(item, 0)) for item in items] == sorted(expected.values())[::-1]


@pytest.mark.parametrize("share", [0.01, 0.05, 0.5, 0.97])
def test_intervals_cover_whether_the_tagger_is_good_useless_or_wrong(share):
    rng, covered = np.random.default_rng(0), []
    for skill in (3, 0, -2):
        truth, _, shares = simulated(rng, 1000, share, skill, 30)
        low, high = shares.interval()
        covered.append(np.mean((low <= truth.mean()) & (truth.mean() <= high)))
    assert min(covered) >= 0.9
    assert np.mean(covered) >= 0.93


def test_a_good_tagger_saves_lines_and_the_advice_gives_the_wanted_width():
    rng = np.random.default_rng(0)
    truth, rows, shares = simulated(rng, 3000, 0.4, 3, 100, samples=1)
    needed = shares.lines_for(0.08)
    assert 100 < needed < plain_share(truth[rows], 3000).lines_for(0.08) / 2
    low, high = simulated(rng, 3000, 0.4, 3, needed)[2].interval()
    assert np.median(high - low) == pytest.approx(0.08, rel=0.25)


def test_only_a_census_leaves_no_doubt():
    rng = np.random.default_rng(0)
    for size, checked in ((5, 1), (18, 9), (43, 22), (300, 30)):
        for share in (0.02, 0.1, 0.95):
            low, high = simulated(rng, size, share, 9, checked)[2].interval()
            assert (high - low).min() > 0.1 / size
    truth, _, shares = simulated(rng, 20, 0.3, 1, 20)
    assert np.allclose(shares.interval(), truth.mean())

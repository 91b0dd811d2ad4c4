"""How often the intervals of `count` hold a sense's true share, and how many lines they save.

    python -m tests.benchmarks.intervals masc/train.data.xml.gz --every 2
    python -m tests.benchmarks.intervals senseval.zip --every 5

The corpus's own tags stand in for a person who checks random lines. Each label of each word with
enough uses is one share. The rival is a plain sample with Wilson's interval, corrected for a finite
population. The model must not have trained on the corpus.
"""

import pickle
from pathlib import Path

import click
import numpy as np

from tests.benchmarks.gold_lines import gold_uses, population
from workbench.formats.reports import Table
from workbench.search.counting.inference import LOGITS, logit_bins, prediction_powered

SIZES = 10, 30, 50, 100, 200
LEAST_USES = 90
RARE = 0.05
Z = 1.959964


def wilson(labels, size):
    checked = labels.shape[1]
    n, p = checked * (size - 1) / max(size - checked, 1e-9), labels.mean(1)
    reach = Z * np.sqrt(p * (1 - p) / n + (Z / n) ** 2 / 4)
    return [(p + Z**2 / 2 / n + side * reach) / (1 + Z**2 / n) for side in (-1, 1)]


def normal(labels, p, mean, size):
    """The textbook interval of PPI++, with its power tuning."""
    n, centred = labels.shape[1], p - p.mean(1, keepdims=True)
    power = ((centred * labels).sum(1) / ((centred**2).sum(1) + 1e-12)).clip(0, 1)
    errors = labels - power[:, None] * p
    reach = Z * errors.std(1, ddof=1) * np.sqrt(1 / n - 1 / size)
    return [power * mean + errors.mean(1) + side * reach for side in (-1, 1)]


def simulate(truth, p, orders, n):
    """For one share: each method's coverage, the lines that we need for one of the rival's, and
    how much of the labels' variance the probabilities leave, even if calibrated on every line."""
    size, share, bins, rows = len(truth), truth.mean(), logit_bins(p), orders[:, :n]
    histogram = np.tile(np.bincount(bins, minlength=len(LOGITS)), (len(rows), 1))
    ours = prediction_powered(truth[rows], bins[rows], histogram).interval()
    rivals = normal(truth[rows], p[rows], p.mean(), size), wilson(truth[rows], size)
    covered = [np.mean((a - 1e-9 <= share) & (share <= b + 1e-9)) for a, b in (ours, *rivals)]
    width, least, most = np.mean(ours[1] - ours[0]), 1, size
    while least < most:
        low, high = wilson(truth[orders[:, : (middle := (least + most) // 2)]], size)
        least, most = (least, middle) if np.mean(high - low) <= width else (middle + 1, most)
    means = np.bincount(bins // 8, truth) / np.bincount(bins // 8).clip(1)
    return share, *covered, n / least, np.var(truth - means[bins // 8]) / np.var(truth)


@click.command(help=__doc__)
@click.argument("corpus")
@click.option("--every", default=1, help="Read only every so many documents.")
@click.option("--model", default="fast")
@click.option("--samples", default=400, help="For each word and size.")
@click.option("--keep", type=Path, help="A file for the model's probabilities, for later runs.")
def main(corpus, every, model, samples, keep):
    kept = keep and keep.exists()
    uses = pickle.loads(keep.read_bytes()) if kept else gold_uses(corpus, model, every)
    if keep and not kept:
        keep.write_bytes(pickle.dumps(uses))
    rng, found = np.random.default_rng(0), {n: [] for n in SIZES}
    for some in uses.values():
        if len(some) < LEAST_USES or len({label for label, _ in some}) < 2:
            continue
        truth, p = population(some)
        orders = rng.permuted(np.tile(np.arange(len(some)), (samples, 1)), axis=1)
        for n in (n for n in SIZES if 3 * n <= len(some)):
            for label in range(truth.shape[1]):
                commonest = label == truth.sum(0).argmax()
                found[n].append((commonest, *simulate(truth[:, label], p[:, label], orders, n)))
    rows = []
    for n in filter(found.get, SIZES):
        top, share, ours, textbook, plain, lines, floor = np.array(found[n]).T
        rare = share < RARE
        coverages = [ours.mean(), ours[rare].mean(), ours.min(), np.mean(ours < 0.93)]
        coverages += textbook.mean(), textbook[rare].mean(), plain.mean(), np.mean(plain < 0.93)
        medians = np.median(lines), np.median(lines[top > 0]), np.median(floor)
        counts = int(top.sum()), len(ours), int(rare.sum())
        rows.append([n, *counts, *(100 * float(x) for x in (*coverages, *medians))])
    columns = [
        "lines", "words", "senses", "rare", "covered", "if rare", "worst", "under 93", "PPI++",
        "if rare", "Wilson", "under 93", "lines needed", "for top sense",
        "unexplained",
    ]  # fmt: skip
    print(Table("", "In per cent. A rare sense has under 5% of its word's uses", columns, rows))


if __name__ == "__main__":
    main()

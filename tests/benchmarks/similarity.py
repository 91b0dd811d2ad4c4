"""The speed of the similarity measures beside NLTK's, on the same pairs of noun synsets.

    python -m tests.benchmarks.similarity

NLTK is timed warm, with its synsets and their ancestors already in memory. Each time is the best
of three, in processor time.
"""

import random
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import click
import numpy as np

from tests.lexicon.reference import nltk_wordnet
from workbench.lexicon.similarity.catalogue import CONTENT_MEASURES, MEASURES
from workbench.lexicon.similarity.classic import load_measure
from workbench.lexicon.similarity.information_content import tagged_content
from workbench.lexicon.wordnet import load_wordnet

IN_NLTK = ("path", "lch", "wup", *CONTENT_MEASURES)
PAIRS = 10_000


def microseconds(run, count):
    times = []
    for _ in range(3):
        start = time.process_time()
        run()
        times.append(time.process_time() - start)
    return min(times) / count * 1e6


def nltk_time(name, pairs, counts, expected):
    method = getattr(type(pairs[0][0]), f"{name}_similarity")
    extra = (counts,) if name in CONTENT_MEASURES else ()

    def run():
        return [method(a, b, *extra) for a, b in pairs]

    assert np.allclose(run(), expected), f"{name} differs from NLTK's"
    return microseconds(run, len(pairs))


def report(measure, pairs, theirs, counts):
    first, second = np.transpose(pairs)
    bulk = microseconds(lambda: measure.pairs(first, second), len(pairs))
    single = microseconds(lambda: [measure(a, b) for a, b in pairs], len(pairs))
    line = f"{measure.name:8}{1 / bulk:12.2f}{single:12.2f}"
    if measure.name in IN_NLTK:
        peer = nltk_time(measure.name, theirs, counts, measure.pairs(first, second))
        line += f"{peer:12.2f}{peer / bulk:10.0f}x{peer / single:9.1f}x"
    print(line, flush=True)


def compare(folder):
    wordnet, nltk = load_wordnet(), nltk_wordnet(folder)
    synsets = {}
    for synset in nltk.all_synsets("n"):
        synsets[wordnet.look_up(synset.lemmas()[0].key())[0].synset] = synset
    content = tagged_content(wordnet)
    counts = defaultdict(
        float, {s.offset(): np.exp(-content[n]).item() for n, s in synsets.items()}
    )
    counts[0] = 1.0
    rng = random.Random(1)
    pairs = [tuple(rng.sample(range(len(synsets)), 2)) for _ in range(PAIRS)]
    theirs = [(synsets[a], synsets[b]) for a, b in pairs]
    print("measure  M pairs/s  single, us    NLTK, us   in bulk    single")
    for name in MEASURES:
        report(load_measure(wordnet, name), pairs, theirs, {"n": counts})


@click.command(help=__doc__)
def main():
    with tempfile.TemporaryDirectory() as scratch:
        compare(Path(scratch))


if __name__ == "__main__":
    main()

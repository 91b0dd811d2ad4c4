"""What an added sense, or "no fitting sense", gains and overreaches after a few examples.

    python -m tests.benchmarks.added_senses [--model NAME] [--half dev] [--fit]

The sense has a gloss alone. A simulated user marks some of a word's modern uses, in the same
document as the others. `--fit` chooses the two numbers for new meanings, on the `dev` half.
"""

import argparse
from dataclasses import replace
from itertools import product

import numpy as np

from tests.benchmarks.no_fit import MODERN_USES, scored
from workbench.analysis.learning import (
    NO_FIT,
    Exemplar,
    Exemplars,
    VoteParameters,
    packed_vector,
    unpacked_vector,
    with_unscored_senses,
)
from workbench.analysis.senses.scorer import SenseScorer, load_sense_heads
from workbench.lexicon.inventory import load_inventory
from workbench.neural.model import load_model
from workbench.training.senses.glosses import with_examples
from workbench.training.senses.new_senses import read_new_senses

COUNTS = 0, 1, 2, 5


def targets_of(word, key, by_gloss, scorer, inventory):
    senses = inventory.senses(word.sense.lemma, word.sense.pos)

    def target(use):
        found = replace(scored(scorer, use), vector=packed_vector(use.vector))
        if key == NO_FIT:
            return found
        if by_gloss:
            return scorer.with_added(
                found, unpacked_vector(found.vector), senses, with_examples([word.sense], 0)
            )
        return with_unscored_senses(found, [key])

    return list(map(target, word.modern)), list(map(target, word.plain))


def chances(words, key, count, votes, new=True):
    """The probability of `key`, and whether it wins, in other modern uses and in plain ones."""
    found = [], []
    for modern, plain in words:
        for first in range(len(modern)):
            left_out, *others = modern[first:] + modern[:first]
            examples = [Exemplar.of(key, target, 1, new) for target in others[:count]]
            adapted = Exemplars(examples, votes).adapt([left_out, *plain], [1] * (1 + len(plain)))
            for at, target in enumerate(adapted):
                p = {**dict(target.confidences), NO_FIT: target.no_fit}
                found[at > 0].append((p[key], max(p, key=p.get) == key))
    return np.array(found[0]), np.array(found[1])


def fit(tasks):
    def loss(votes):
        found = [chances(words, key, count, votes) for key, words in tasks for count in COUNTS[1:]]
        # A word's plain uses outnumber its new ones, so they count double.
        return -sum(
            np.log(m[:, 0] + 1e-3).mean() + 2 * np.log(1.001 - p[:, 0]).mean() for m, p in found
        )

    grid = product((0.5, 1, 1.5, 2, 2.5), (0, 0.3, 0.6, 1))
    return min((VoteParameters(new_meaning=w, familiarity=f) for w, f in grid), key=loss)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="fast")
    parser.add_argument("--half", default="held-out", choices=("dev", "held-out"))
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    inventory, model = load_inventory(), load_model(arguments.model)
    inventory.withheld = lambda *_: []  # The supplement would give the answers away.
    scorer = SenseScorer(inventory, model, load_sense_heads(arguments.model))
    found = read_new_senses(MODERN_USES, model, "dev" if arguments.fit else arguments.half)
    words = [word for word in found if len(word.modern) > max(COUNTS)]
    added, unread, none = (
        [targets_of(word, key, by_gloss, scorer, inventory) for word in words]
        for key, by_gloss in (("new", True), ("new", False), (NO_FIT, False))
    )
    votes = fit([("new", added), (NO_FIT, none)]) if arguments.fit else VoteParameters()
    print(f"{votes}\n{len(words)} words. Modern, and plain, uses in which it wins:")
    for name, *task, new in (
        ("added sense", added, "new", True),
        ("with its gloss unread, and the usual votes", unread, "new", False),
        ("no fitting sense", none, NO_FIT, True),
    ):
        cells = (chances(*task, count, votes, new) for count in COUNTS)
        print(
            f"  {name}:",
            " | ".join(f"{m[:, 1].mean():.0%}, {p[:, 1].mean():.0%}" for m, p in cells),
        )


if __name__ == "__main__":
    main()

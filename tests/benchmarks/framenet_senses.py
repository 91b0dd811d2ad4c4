"""Tags FrameNet's sentences with its lexical units, as a sense table.

    python -m tests.benchmarks.framenet_senses framenet_v17 [--model NAME]

A word's units stand in order of their number of sentences. No fit or choice saw these words.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from tests.benchmarks.no_fit import report_glosses
from workbench.analysis.senses.scorer import SenseScorer, load_sense_heads
from workbench.lexicon.inventory import load_inventory
from workbench.neural.model import load_model
from workbench.training.senses.framenet import ambiguous_words, framenet_cases
from workbench.training.senses.uses import is_kept_for_checking

WORDS = 160


def checking_words(folder):
    """Those that are kept for checking, less a sample on which a feature was chosen."""
    words = ambiguous_words(folder)
    seen = {lemma for (lemma, _), _ in random.Random(0).sample(words, 80)}
    unseen = [w for w in words if is_kept_for_checking(w[0][0]) and w[0][0] not in seen]
    return random.Random(1).sample(unseen, WORDS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="fast")
    arguments = parser.parse_args()
    model = load_model(arguments.model)
    cases = list(framenet_cases(arguments.folder, checking_words(arguments.folder), model))
    print(f"{len(cases)} uses: first sense {np.mean([case.right[0] for case in cases]):.1%}")
    report_glosses(cases, SenseScorer(load_inventory(), model, load_sense_heads(arguments.model)))


if __name__ == "__main__":
    main()

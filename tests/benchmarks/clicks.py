"""Decisions per sentence that simulated users need to reach a treebank's closest linkage.

python -m tests.benchmarks.clicks TREEBANK [--every N]
"""

import argparse
from pathlib import Path

import numpy as np

from workbench.analysis.ranking import link_scores
from workbench.evaluation import simulated_user as clicks
from workbench.neural.model import load_model
from workbench.parsing.parser import load_parser
from workbench.training.ranker.examples import read_examples
from workbench.training.treebank import read_treebank

USERS = {
    "Question or wrong arc": (True, clicks.answers_or_rejects),
    "Questions only": (True, clicks.answers_questions),
    "Wrong arcs only": (True, clicks.rejects_arcs),
    "Cost order, most frequent link": (False, clicks.answers_most_frequent),
}
LENGTHS = {"1-10": (1, 10), "11-20": (11, 20), "21-30": (21, 30), "31-40": (31, 40)}
LENGTHS |= {"Over 40": (41, np.inf), "All": (1, np.inf)}


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path)
    options.add_argument("--every", type=int, default=1, help="Take every Nth sentence.")
    arguments = options.parse_args()
    parser = load_parser()
    examples = read_examples(read_treebank(arguments.treebank), load_model(), parser)
    lengths, counts = [], []
    for number, example in enumerate(examples):
        if number % arguments.every == 0:
            scores = link_scores(example.output, parser)
            lengths.append(len(example.tags))
            counts.append(
                [
                    clicks.count_decisions(example, scores if learned else None, user)
                    for learned, user in USERS.values()
                ]
            )
    lengths, counts = np.array(lengths), np.array(counts)
    bands = [(low <= lengths) & (lengths <= high) for low, high in LENGTHS.values()]
    print("| Tokens |", " | ".join(LENGTHS), f"| None needed | Gave up at {clicks.PATIENCE} |")
    print("| Sentences |", " | ".join(str(band.sum()) for band in bands), "| | |")
    for name, column in zip(USERS, counts.T, strict=True):
        means = " | ".join(f"{column[band].mean():.2f}" if band.any() else "" for band in bands)
        gave_up = (column == clicks.PATIENCE).sum()
        print(f"| {name} | {means} | {(column == 0).mean():.0%} | {gave_up} |")


if __name__ == "__main__":
    main()

"""The default tree on a treebank's tokens: its accuracy, calibration, and the work to correct it.

python -m tests.benchmarks.arcs TREEBANK [--model NAME] [--every N] [--no-user]
"""

import argparse
from collections import Counter
from pathlib import Path
from time import process_time

import numpy as np

from workbench.analysis.analyser import Analyser
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.evaluation.simulated_treebanker import correct
from workbench.model.trees import is_doubtful
from workbench.neural.passages import passages
from workbench.training.arcs.errors import wrong_tokens
from workbench.training.treebank import read_treebank


def calibration_error(p, right):
    """The expected calibration error, in ten bands of equal width."""
    bands = np.minimum((10 * p).astype(int), 9)
    return np.abs(np.bincount(bands, p - right)).sum() / len(p)


def decoders(analyser, documents):
    """Each gold tree, with a function from decisions to the tree that the window would show."""
    for document in documents:
        for passage in passages([len(gold.tags) for gold in document]):
            golds = document[passage.start : passage.stop]
            sentences = tuple(gold.sentence for gold in golds)
            for index, gold in enumerate(golds):

                def decode(decisions, index=index, sentences=sentences):
                    job = Job(sentences, {index: tuple(decisions)}, Wants(tree=True, checkers=True))
                    return analyser.analyse(job)[0][0].tree

                yield gold, decode


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path)
    options.add_argument("--model", default="fast")
    options.add_argument("--every", type=int, default=1, help="Take every Nth document.")
    options.add_argument("--no-user", action="store_true", help="Leave out the simulated user.")
    arguments = options.parse_args()
    analyser = Analyser(Settings(arguments.model, links=False))
    n, arcs, seconds = Counter(), [], 0.0
    for gold, decode in decoders(analyser, read_treebank(arguments.treebank)[:: arguments.every]):
        tree = decode(())
        pairs, wrong = list(zip(tree, gold.arcs, strict=True)), wrong_tokens(tree, gold.arcs)
        arcs += [(arc.p, (arc.head, arc.relation) == right) for arc, right in pairs]
        n.update(sentences=1, tokens=len(tree), las=sum(gold.right(tree)), wrong=len(wrong))
        n.update(uas=sum(arc.head == right[0] for arc, right in pairs), clean=not wrong)
        n.update(
            doubtful=sum(map(is_doubtful, tree)), words=sum(r != "punct" for _, r in gold.arcs)
        )
        n.update(caught=sum(is_doubtful(tree[token - 1]) for token in wrong))
        if wrong and not arguments.no_user:
            start = process_time()
            effort = correct(decode, gold.arcs)
            seconds += process_time() - start
            n.update(
                actions=effort.actions, decisions=len(effort.decisions), calls=effort.actions + 1
            )
    p, right = np.array(arcs, float).T
    print(f"LAS {100 * n['las'] / n['tokens']:.2f}, UAS {100 * n['uas'] / n['tokens']:.2f}")
    print(f"Calibration error {calibration_error(p, right):.3f}, mean p {p.mean():.3f}")
    print(f"Doubtful: {n['doubtful'] / n['words']:.0%} of arcs, with", end=" ")
    print(f"{n['caught'] / n['wrong']:.0%} of the {n['wrong']} wrong ones")
    print(f"{n['clean'] / n['sentences']:.0%} of {n['sentences']} sentences have no wrong arc")
    if n["actions"]:
        for name in ("actions", "decisions"):
            print(f"{name}: {n[name] / n['wrong']:.3f} a wrong arc,", end=" ")
            print(f"{n[name] / n['sentences']:.2f} a sentence")
        print(f"CPU ms an action: {1000 * seconds / n['calls']:.1f}")


if __name__ == "__main__":
    main()

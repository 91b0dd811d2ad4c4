"""Token and sentence F1 on a treebank, or sentence F1 on the held-out part of SemCor.

    python -m tests.benchmarks.segmentation en_ewt-ud-dev.conllu.gz|semcor.zip [--errors]

The text is rebuilt from the treebank's sentences, with a blank line between its paragraphs.
"""

import argparse
import gc
import gzip
import time
from itertools import accumulate, pairwise
from pathlib import Path

import conllu

from workbench.analysis.boundaries import shipped_classifier
from workbench.analysis.segmentation import segment, split_by_rules
from workbench.training.boundaries import semcor_paragraphs, treebank_paragraphs
from workbench.training.semcor import HELD_OUT, read_semcor


def spans(pieces):
    """Each piece's place in the text, counting no white space, as the CoNLL 2018 scorer does."""
    return set(pairwise(accumulate((len("".join(piece.split())) for piece in pieces), initial=0)))


def report(name, gold, found, errors):
    right, ours = spans(gold), spans(found)
    print(f"{name} F1 {200 * len(right & ours) / (len(right) + len(ours)):.2f}")
    if errors:
        solid = "".join("".join(gold).split())
        for start, end in sorted(right ^ ours):
            print("   ", "missed" if (start, end) in right else "wrong ", solid[start:end])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    if arguments.corpus.suffix == ".zip":
        documents, words = read_semcor(arguments.corpus, HELD_OUT), []
        paragraphs = [p for document in documents for p in semcor_paragraphs(document)]
    else:
        with gzip.open(arguments.corpus, "rt", encoding="utf-8") as file:
            trees = conllu.parse(file.read())
        words = [word["form"] for tree in trees for word in tree if isinstance(word["id"], int)]
        paragraphs = treebank_paragraphs(trees)
    text = "\n\n".join(map(" ".join, paragraphs))
    gold = [sentence for paragraph in paragraphs for sentence in paragraph]
    gc.freeze()  # Or the collector's walks over the gold corpus would be timed too.
    known = shipped_classifier().classes
    started = time.process_time()
    sentences = segment(text)
    print(f"{len(text.split()) / (time.process_time() - started):,.0f} words a second")
    if words:
        tokens = [token.text for sentence in sentences for token in sentence.tokens]
        report("Tokens", words, tokens, arguments.errors)
    report("Sentences", gold, [sentence.text for sentence in sentences], arguments.errors)
    pieces = (piece for paragraph in split_by_rules(text, known) for piece in paragraph)
    report("By the rules alone,", gold, [text[p[0].start : p[-1].end] for p in pieces], False)


if __name__ == "__main__":
    main()

"""Compares our constituent trees with those that `link-parser` makes from the same linkages.

    python -m tests.benchmarks.phrases TREEBANK.conllu.gz [--limit N] [--show]

The treebank gives sentences and parts of speech. Its trees are a neutral judge too: a good phrase
crosses none of their subtrees. Punctuation and the bracket around the whole are not counted.
"""

import argparse
import re
import subprocess
import time
from collections import Counter
from itertools import accumulate
from pathlib import Path

from workbench.analysis.phrases import phrase_structure, phrase_tree
from workbench.model.linkage import Link, Linkage
from workbench.training.treebank import read_treebank

OPTIONS = "-graphics=0 -constituents=3 -postscript=1 -walls=1 -echo=1 -spell=0 -width=16000"
NOT_IN_LIBRARY = {"SQ": "S", "SINV": "S", "SBARQ": "S", "FRAG": "S", "NML": "NP"}
"""Labels that `link-parser` does not use, with those that it has in their place."""


def library_parses(golds):
    """The library's first linkage and its tree, where its words are the treebank's tokens."""
    text = "".join(f"{gold.sentence.text}\n" for gold in golds)
    command = ["link-parser", "en", *OPTIONS.split()]
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    for gold in golds:
        output = output.partition(f"{gold.sentence.text}\n")[2]
        found = re.match(r"(?:[^\[(].*\n|\n)*(\(S .*)\n\n\[[^\0]*?\n\[(\[\d[^\0]*?)\n\[0\]", output)
        if found and len((tree := phrase_tree(found[1])).leaves()) == len(gold.tags):
            links = sorted(
                Link(int(left), int(right), "ID" if label.startswith("_") else label)
                for left, right, label in re.findall(r"\[(\d+) (\d+) -?\d+ \((.*?)\)\]", found[2])
                if int(right) <= len(gold.tags)
            )
            yield gold, Linkage(tuple(links), (), (), gold.tags, 0, 1), tree


def brackets(tree, places, tagged):
    """(start, end, label) of each phrase. `places` counts the words before each token."""
    found, leaves = set(), 0

    def visit(node):
        nonlocal leaves
        start = leaves
        if isinstance(node, str) or (tagged and node.height() == 2):
            leaves += 1
            return
        for child in node:
            visit(child)
        if node is not tree and places[start] < places[leaves]:
            found.add(
                (places[start], places[leaves], NOT_IN_LIBRARY.get(node.label(), node.label()))
            )

    visit(tree)
    return found


def subtrees(gold, places):
    spans = {token: [token, token] for token in range(1, len(gold.arcs) + 1)}
    for token in spans:
        head = token
        while head := gold.arcs[head - 1][0]:
            spans[head] = [min(spans[head][0], token), max(spans[head][1], token)]
    return {(places[first - 1], places[last]) for first, last in spans.values()}


def crosses(phrase, spans):
    start, end, _ = phrase
    return any(a < start < b < end or start < a < end < b for a, b in spans)


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path)
    options.add_argument("--limit", type=int, default=500)
    options.add_argument("--show", action="store_true", help="print both trees of each sentence")
    arguments = options.parse_args()
    golds = [
        gold
        for passage in read_treebank(arguments.treebank)
        for gold in passage
        if 5 <= len(gold.tags) <= 30 and re.fullmatch(r"[A-Z][\w ,;']*[.?!]", gold.sentence.text)
    ]
    counts, seconds = Counter(), 0.0
    for gold, linkage, library_tree in library_parses(golds[: arguments.limit]):
        text = phrase_structure(gold.sentence, linkage, gold.tags)
        started = time.thread_time()
        phrase_structure(gold.sentence, linkage, gold.tags)
        seconds += time.thread_time() - started
        places = [0, *accumulate(tag != "PUNCT" for tag in gold.tags)]
        ours, theirs = (
            brackets(phrase_tree(text), places, True),
            brackets(library_tree, places, False),
        )
        spans = subtrees(gold, places)
        our_spans, their_spans = ({phrase[:2] for phrase in tree} for tree in (ours, theirs))
        counts.update(
            sentences=1,
            ours=len(ours),
            theirs=len(theirs),
            both=len(ours & theirs),
            our_spans=len(our_spans),
            their_spans=len(their_spans),
            both_spans=len(our_spans & their_spans),
            ours_crossing=sum(crosses(phrase, spans) for phrase in ours),
            theirs_crossing=sum(crosses(phrase, spans) for phrase in theirs),
        )
        if arguments.show:
            print(re.sub(r"\([A-Z]+ ([^ ()]+)\)", r"\1", text))
            print(library_tree.pformat(margin=9999), end="\n\n")
    print(f"{counts['sentences']} sentences, {1000 * seconds / counts['sentences']:.2f} ms each")
    for name, part, whole in (
        ("the library's labelled brackets that we have", "both", "theirs"),
        ("our labelled brackets that the library has", "both", "ours"),
        ("the library's spans that we have", "both_spans", "their_spans"),
        ("our spans that the library has", "both_spans", "our_spans"),
        ("our brackets that cross the treebank's subtrees", "ours_crossing", "ours"),
        ("the library's brackets that cross them", "theirs_crossing", "theirs"),
    ):
        print(f"{100 * counts[part] / counts[whole]:5.1f}%  {name}")


if __name__ == "__main__":
    main()

"""Token and sentence F1 and lemma accuracy on a treebank.

    python tests/benchmarks/segmentation.py en_ewt-ud-dev.conllu.gz [--errors]

The text is rebuilt from the treebank's sentences, with a blank line between its paragraphs.
"""

import argparse
import gzip
import time
from collections import Counter
from itertools import accumulate, pairwise

import conllu

from workbench.analysis.lemmas import lemmatise
from workbench.analysis.segmentation import segment
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.text import plain_form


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


def report_lemmas(words, errors):
    """With the treebank's own tokens and parts of speech."""
    forms = [plain_form(word["form"]) for word in words]
    lemmas = lemmatise(load_wordnet(), forms, [word["upos"] for word in words])
    wrong = Counter(
        (word["form"], word["upos"], word["lemma"], lemma)
        for word, lemma in zip(words, lemmas, strict=True)
        if lemma != word["lemma"]
    )
    print(f"Lemmas {100 - 100 * wrong.total() / len(words):.2f}% right")
    for mistake, count in wrong.most_common() if errors else ():
        print("   ", count, *mistake)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank")
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    with gzip.open(arguments.treebank, "rt", encoding="utf-8") as file:
        trees = conllu.parse(file.read())
    words = [word for tree in trees for word in tree if isinstance(word["id"], int)]
    text = "".join(
        ("\n\n" if any(key.startswith("newpar") for key in tree.metadata) else " ")
        + tree.metadata["text"]
        for tree in trees
    )
    started = time.process_time()
    sentences = segment(text)
    print(f"{len(words) / (time.process_time() - started):,.0f} tokens a second")
    tokens = [token.text for sentence in sentences for token in sentence.tokens]
    report("Tokens", [word["form"] for word in words], tokens, arguments.errors)
    gold = [tree.metadata["text"] for tree in trees]
    report("Sentences", gold, [sentence.text for sentence in sentences], arguments.errors)
    report_lemmas(words, arguments.errors)


if __name__ == "__main__":
    main()

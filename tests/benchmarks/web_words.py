"""Lemmas of content words and multiwords in web text, from the treebank's tokens and our own tags.

python -m tests.benchmarks.web_words en_ewt-ud-test.conllu.gz streusle.sst [--model NAME] [--errors]

STREUSLE labels all multiwords. Only those that could be a WordNet entry are counted.
"""

import argparse
import gzip
from collections import Counter
from pathlib import Path

import conllu

from tests.benchmarks.words import analysed
from workbench.analysis.analyser import Analyser
from workbench.analysis.jobs import Settings
from workbench.model.tags import WORDNET_POS
from workbench.training.multiwords.examples import read_streusle, reviews_in, streusle_labels
from workbench.training.treebank import read_treebank


def report_lemmas(analyser, treebank, show):
    with gzip.open(treebank, "rt", encoding="utf-8") as file:
        trees = iter(conllu.parse(file.read()))
    counts, errors = Counter(), Counter()
    for document in read_treebank(treebank):
        for _, analysis in analysed(analyser, [gold.sentence for gold in document]):
            words = [word for word in next(trees) if isinstance(word["id"], int)]
            for word, lemma in zip(words, analysis.lemmas, strict=True):
                if word["upos"] in WORDNET_POS:
                    wrong = lemma.lower() != word["lemma"].lower()
                    typo = "Typo" in (word["feats"] or ())
                    counts["content words"] += 1
                    counts["wrong"] += lemma != word["lemma"]
                    counts["wrong, capitals aside"] += wrong
                    counts["wrong, capitals and typos aside"] += wrong and not typo
                    errors[f"{word['form']} {word['upos']} {lemma} for {word['lemma']}"] += wrong
    print(*(f"{count} {name}" for name, count in counts.items()), sep="\n")
    for error, count in (+errors).most_common() if show else ():
        print("   ", count, error)


def report_multiwords(analyser, reviews):
    right = found = gold = 0
    for review in reviews:
        for at, (_, analysis) in enumerate(analysed(analyser, review.sentences)):
            labels = streusle_labels(analyser.wordnet, review, at, analysis.tags)
            spans = {tuple(n + 1 for n in match.tokens): meant for match, meant in labels.items()}
            ours = [spans[target.tokens] for target in analysis.targets if target.tokens in spans]
            right, found, gold = right + sum(ours), found + len(ours), gold + sum(spans.values())
    figures = f"P {right / found:.1%} R {right / gold:.1%} F1 {2 * right / (found + gold):.1%}"
    print(f"{gold} multiwords: {figures}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("streusle", type=Path)
    parser.add_argument("--model", default="fast")
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    analyser = Analyser(Settings(model=arguments.model))
    report_multiwords(analyser, read_streusle(arguments.streusle, reviews_in(arguments.treebank)))
    report_lemmas(analyser, arguments.treebank, arguments.errors)


if __name__ == "__main__":
    main()

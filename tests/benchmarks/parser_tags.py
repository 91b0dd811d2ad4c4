"""How often `resources/parser/tags.txt` allows the treebank's tag, and what it misses most.

python -m tests.benchmarks.parser_tags ud-ewt/train.conllu.gz [SENTENCES]
"""

import gzip
import random
from collections import Counter

import click
import conllu
import numpy as np

from workbench.model.tags import UPOS
from workbench.model.text import Token
from workbench.parsing.parser import load_parser
from workbench.parsing.scores import Scores


def tagged_tokens(sentence):
    tokens, tags, at, joined_until = [], [], 0, 0
    for word in sentence:
        spaced = (word["misc"] or {}).get("SpaceAfter") != "No"
        if isinstance(word["id"], int):
            tokens.append(Token(word["form"], at, at + len(word["form"])))
            tags.append(word["upos"])
            at = tokens[-1].end + (spaced and word["id"] >= joined_until)
        elif word["id"][1] == "-":
            joined_until = word["id"][2]
    return tokens, tags


@click.command(help=__doc__)
@click.argument("treebank")
@click.argument("count", metavar="[SENTENCES]", default=1000)
def main(treebank, count):
    with gzip.open(treebank, "rt", encoding="utf-8") as file:
        blocks = random.Random(0).sample(file.read().strip().split("\n\n"), count)
    parser = load_parser()
    total, right, misses = 0, Counter(), Counter()
    for tokens, gold in map(tagged_tokens, conllu.parse("\n\n".join(blocks))):
        scores = Scores(np.where(np.array(gold)[:, None] == UPOS, 0.0, -10.0))
        linkages = {
            "the cheapest linkage's": parser.chart(tokens).parse(),
            "the closest linkage's": parser.chart(tokens, scores).parse(),
            "the closest with borrowed entries": parser.chart(tokens, scores, gold).parse(),
        }
        total += len(gold)
        for name, parse in linkages.items():
            right[name] += sum(map(str.__eq__, parse.linkages[0].tags, gold))
        closest = linkages["the closest linkage's"].linkages[0]
        for word in closest.words:
            if (tag := closest.tags[word.head - 1]) != gold[word.head - 1]:
                misses[f"{word.entry} {tag}, not {gold[word.head - 1]}"] += 1
    for name, number in right.items():
        print(f"Tags that are {name}: {number / total:.1%}")
    print("; ".join(f"{miss} {number}" for miss, number in misses.most_common(100)))


if __name__ == "__main__":
    main()

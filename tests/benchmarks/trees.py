"""How right the trees are that are read off linkages, what limits them, and what they cost.

python -m tests.benchmarks.trees TREEBANK [--genres]
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from time import process_time

from workbench.analysis.dependencies import dependency_tree
from workbench.analysis.ranking import link_scores
from workbench.neural.model import load_model
from workbench.parsing.parser import load_parser
from workbench.training.ranker.examples import read_examples
from workbench.training.treebank import read_treebank


def tally(totals, gold, tags, tree):
    totals["tokens"] += len(tags)
    totals["UPOS"] += sum(a == b for a, b in zip(tags, gold.tags, strict=True))
    totals["UAS"] += sum(arc.head == head for arc, (head, _) in zip(tree, gold.arcs, strict=True))
    totals["LAS"] += sum(gold.right(tree))
    totals["Guessed marks"] += sum(a.source == "guess" and a.relation == "punct" for a in tree)
    totals["Guessed words"] += sum(a.source == "guess" and a.relation != "punct" for a in tree)


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path)
    options.add_argument("--genres", action="store_true", help="By the start of sentence ids.")
    arguments = options.parse_args()
    parser = load_parser()
    rows, seconds, sentences = defaultdict(Counter), Counter(), 0
    for example in read_examples(read_treebank(arguments.treebank), load_model(), parser):
        gold, output, tags, target = example.gold, example.output, example.tags, example.target
        scores = link_scores(output, parser)
        example.chart.rescore(scores)
        parse = example.chart.parse()
        cheapest = parser.chart(gold.sentence.tokens).parse().linkages[0]
        ways = {
            "Cost ranker, no model": (cheapest, cheapest.tags, None),
            "Cheapest linkage, read with the model": (cheapest, tags, output),
            "Learned ranker": (parse.linkages[0], tags, output),
            "Closest linkage, read with the model": (target, tags, output),
            "Closest linkage, read with the gold tree": (target, gold.tags, gold),
        }
        if arguments.genres:
            ways[f"Learned ranker, {gold.sentence.id.split('-')[0]}"] = ways["Learned ranker"]
        for name, (linkage, its_tags, arcs) in ways.items():
            start = process_time()
            tree = dependency_tree(gold.sentence, linkage, its_tags, (), arcs)
            seconds[name] += process_time() - start
            tally(rows[name], gold, its_tags, tree)
        forest = example.chart.marginals()
        start = process_time()
        scores.links(forest.left, forest.right, forest.label)
        seconds["links"] += process_time() - start
        sentences += 1
    columns = ("LAS", "UAS", "UPOS", "Guessed words", "Guessed marks")
    print("| |", " | ".join(columns), "|")
    for name, totals in rows.items():
        figures = (f"{100 * totals[column] / totals['tokens']:.1f}" for column in columns)
        print(f"| {name} |", " | ".join(figures), "|")
    tree_ms, links_ms = (1000 * seconds[name] / sentences for name in ("Learned ranker", "links"))
    print(f"CPU ms a sentence: tree {tree_ms:.2f}, link scores {links_ms:.2f}")


if __name__ == "__main__":
    main()

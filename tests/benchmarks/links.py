"""How often the first linkage's links agree with a treebank's trees, and what a click costs.

python -m tests.benchmarks.links TREEBANK... [--every N] [--clicks]

The judge below is written apart from the product's rule table, so that it can fault the table too.
"""

import argparse
from collections import Counter
from itertools import product
from pathlib import Path
from time import process_time

import numpy as np

from workbench.analysis.ranking import link_scores
from workbench.model.decisions import LinkDecision
from workbench.model.linkage import link_type
from workbench.neural.model import load_model
from workbench.parsing.parser import load_parser
from workbench.training.ranker.examples import read_examples
from workbench.training.treebank import read_treebank

SURE = 0.9
FAMILIES = {
    "subject": ("S", "SX", "SF", "SI", "SXI", "SFI"),
    "object": ("O",),
    "determiner": ("D", "DG"),
    "modifier": ("A", "AN"),
    "preposition": ("J",),
    "attachment": ("M", "MV"),
}
"""Attachments of phrases are reported beside the other five, and not counted with them."""
FAMILY = {kind: name for name, kinds in FAMILIES.items() for kind in kinds}


def agrees(link, gold, labelled=True):
    """Whether the tree has the arc. Function words and conjunctions stand for their phrases.

    Unlabelled, any arc between the two words or their phrases will do.
    """
    arcs = [(0, ""), *((head, relation.partition(":")[0]) for head, relation in gold.arcs)]

    def phrase(token, *passes):
        head, relation = arcs[token]
        if relation in ("cc", "punct") and arcs[head][1] == "conj":
            return phrase(arcs[head][0], *passes)
        return phrase(head, *passes) if relation in ("flat", "fixed", *passes) else token

    def has(head, dependent, *relations):
        return arcs[dependent][0] == head and arcs[dependent][1] in relations

    left, right = link.left, link.right
    if not labelled:
        ends = [{end, phrase(end), phrase(end, "aux", "cop", "case")} for end in (left, right)]
        joined = any(a == b or arcs[a][0] == b or arcs[b][0] == a for a, b in product(*ends))
        return joined or agrees(link, gold)
    match FAMILY[link_type(link.label)]:
        case "subject":
            noun, verb = (right, left) if link_type(link.label)[-1] == "I" else (left, right)
            if gold.sentence.forms[noun - 1].lower() in ("what", "who") and has(noun, verb, "cop"):
                return True
            return has(phrase(verb, "aux", "cop"), phrase(noun), "nsubj", "csubj", "expl")
        case "object":
            verb, noun = phrase(left), phrase(right)
            existential = has(verb, noun, "nsubj") and (verb, "expl") in arcs
            copular = has(noun, verb, "cop") or (
                has(arcs[verb][0], noun, "nsubj") and arcs[verb][1] == "cop"
            )
            return has(verb, noun, "obj", "iobj", "xcomp") or copular or existential
        case "determiner":
            return has(phrase(right), phrase(left, "case"), "det", "nmod", "nummod", "amod")
        case "modifier":
            one_name = phrase(left) == phrase(right)
            return one_name or has(
                phrase(right), phrase(left), "amod", "compound", "nummod", "nmod"
            )
        case "preposition":
            return has(phrase(right), phrase(left), "case", "mark")
    head, dependent = phrase(left, "aux", "cop"), phrase(right, "case", "mark", "aux", "cop")
    return head == dependent or arcs[dependent][0] == head


def judge(examples, clicks=False, scores_for=link_scores):
    """Prints the table. `clicks` also rejects each sentence's first wrong link."""
    rows, totals = [], Counter()
    for example in examples:
        start = process_time()
        scores = scores_for(example.output, example.parser)
        chart = example.parser.chart(example.gold.sentence.tokens, scores, example.tags)
        parse = chart.parse()
        totals.update(sentences=1, parsing=process_time() - start)
        judged = {t: agrees(t.link, example.gold) for t in judged_tallies(parse)}
        for t, right in judged.items():
            joined = agrees(t.link, example.gold, labelled=False)
            rows.append((FAMILY[link_type(t.link.label)], t.kind_p, right, joined))
        if clicks and (wrong := next((t for t, right in judged.items() if not right), None)):
            start = process_time()
            rejection = LinkDecision(wrong.link.left, wrong.link.right, wrong.label, False)
            after = chart.parse([rejection], checkers=True)
            totals.update(clicks=1, clicking=process_time() - start)
            now = [agrees(t.link, example.gold) for t in judged_tallies(after)]
            totals["lose a right link"] += sum(now) < sum(judged.values())
            totals["add wrong links"] += now.count(False) > list(judged.values()).count(False)
    family, p, right, joined = map(np.array, zip(*rows, strict=True))
    print(
        "| Links | Drawn | Sure | Right | Agree | Of the sure | Unlabelled: right | Agree | Sure |"
    )
    for name in (*FAMILIES, "the five"):
        own = family != "attachment" if name == "the five" else family == name
        sure = own & (p >= SURE)
        cells = (
            f"{k[own].sum()} | {k[own].mean():.1%} | {k[sure].mean():.1%} |"
            for k in (right, joined)
        )
        print(f"| {name} | {own.sum()} | {sure.sum() / own.sum():.1%} |", *cells)
    bands = np.digitize(p, [0.5, 0.7, 0.9, 0.97])
    error = sum(abs((p - right)[bands == band].sum()) for band in range(5)) / len(p)
    print(f"Calibration error {error:.3f}. {1000 * totals['parsing'] / totals['sentences']:.1f} ms")
    if count := totals["clicks"]:
        harms = (f"{totals[k] / count:.1%} {k}" for k in ("lose a right link", "add wrong links"))
        print(f"Of {count} rejections,", ", ".join(harms), end=". ")
        print(f"{1000 * totals['clicking'] / count:.1f} ms")


def judged_tallies(parse):
    drawn = set(parse.linkages[0].links)
    return [t for t in parse.links if t.link in drawn and link_type(t.link.label) in FAMILY]


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebanks", type=Path, nargs="+")
    options.add_argument("--every", type=int, default=1, help="Take every Nth document.")
    options.add_argument("--clicks", action="store_true")
    arguments = options.parse_args()
    documents = [d for path in arguments.treebanks for d in read_treebank(path)[:: arguments.every]]
    judge(read_examples(documents, load_model(), load_parser()), arguments.clicks)


if __name__ == "__main__":
    main()

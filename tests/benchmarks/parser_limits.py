"""The parser's CPU time for a click, and its worst time and memory on real and hostile sentences.

python -m tests.benchmarks.parser_limits semcor.zip train.conllu.gz [SENTENCES]
"""

import random
import resource
from time import process_time

import click
import numpy as np

from tests.benchmarks.parser_sentences import real_sentences
from tests.parsing.sentences import tokens_of
from workbench.model.decisions import LinkDecision
from workbench.parsing.parser import load_parser

HOSTILE = {
    "capitals": "THE MILLER WALKED TO THE RIVER AND HE COUNTED ALL OF HIS BOATS",
    "German": "der Müller ging zum Fluss und zählte dort alle seine Boote noch einmal",
    "speech": "so um i was like you know going there and he he said that that is what it is yeah",
    "ambiguous": "running and light and set , back that is and up saw",
}


def timed(function, *arguments, **options):
    start = process_time()
    return function(*arguments, **options), process_time() - start


@click.command(help=__doc__)
@click.argument("semcor")
@click.argument("treebank")
@click.argument("count", metavar="[SENTENCES]", default=1000)
def main(semcor, treebank, count):
    parser, start_up = timed(load_parser)
    print(f"Loading: {start_up:.2f} s")
    choose, clicks, firsts, cut, errors = random.Random(0), [], [], [], []
    for text in real_sentences(semcor, treebank, count):
        chart = parser.chart(tokens_of(text))
        parse, seconds = timed(chart.parse, checkers=True)
        firsts.append(seconds)
        cut += [len(text.split())] if parse.cuts else []
        errors += [] if parse.exact else [parse.error]
        decisions = []
        while len(text.split()) <= 40 and parse.linkages[0].links and len(decisions) < 3:
            tally = choose.choice([t for t in parse.links if t.link in parse.linkages[0].links])
            link = tally.link
            decisions.append(
                LinkDecision(link.left, link.right, tally.label, choose.random() < 0.5)
            )
            parse, seconds = timed(chart.parse, decisions, checkers=True)
            clicks.append(1000 * seconds)
    print("A click, median, 95th percentile and worst, ms:", np.percentile(clicks, [50, 95, 100]))
    print(f"The slowest sentence: {max(firsts):.2f} s. The lengths of those cut: {sorted(cut)}")
    print(f"{len(errors)} estimates. Their errors:", np.percentile(errors, [50, 95]))
    for name, text in HOSTILE.items():
        for length in (40, 100, 500, 5000):
            tokens = tokens_of(" ".join((text.split() * length)[:length]))
            parse, seconds = timed(parser.chart(tokens).parse)
            memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            print(f"{name}, {length} words: {seconds:.2f} s, {len(parse.cuts)} cuts, {memory} MB")


if __name__ == "__main__":
    main()

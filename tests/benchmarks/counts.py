"""The time from a query to a grouped count's table and plot, as the window makes them.

    python -m tests.benchmarks.counts masc/train.data.xml.gz PROJECT.wbp [--words 1000000]

The corpus is imported as often as it takes, and is not analysed, so its own tags are the senses.
Times are the processor's, and the median of three.
"""

import time
from pathlib import Path
from statistics import median

import click

from workbench.analysis.jobs import Settings
from workbench.editing.project import Project
from workbench.formats.reading import read_files
from workbench.search.counting.counts import Count
from workbench.search.counting.exporting import grid_of, plot_of
from workbench.search.counting.keyness import Keyness
from workbench.search.counting.parts import Part
from workbench.search.counting.samples import Sample, save_sample
from workbench.search.engine import search
from workbench.search.plain import Query
from workbench.search.searcher import Searcher

COUNTS = (
    ('[entry="make"]', ["sense", "document"]),
    ('[entry="be"]', ["sense"]),
    ('[word="the"] @[]', ["word", "document"]),
    ("[]", ["sense"]),
    ("[]", ["lc"]),
    ("[]", ["word", "document"]),
)


def milliseconds(work):
    times = []
    for _ in range(3):
        began = time.process_time()
        result = work()
        grid_of(result).printed(50), plot_of(result)
        times.append(time.process_time() - began)
    return f"{1000 * median(times):5.0f} ms"


@click.command(help=__doc__)
@click.argument("corpus", type=Path)
@click.argument("path", type=Path)
@click.option("--words", default=1_000_000)
def main(corpus, path, words):
    if not path.exists():
        with Project.create(path) as project:
            imports = list(read_files([corpus]))
            while words > 0:
                imports.append(each := imports.pop(0))
                project.add([each])
                words -= sum(len(sentence.tokens) for sentence in each.document.sentences)
    with Project(path) as project:
        searcher = Searcher(project, Settings())
        index, states = searcher.index.current(), searcher.states
        print(f"{len(index):,} tokens in {len(index.documents):,} documents")
        save_sample(project, Sample(Query("query", COUNTS[1][0]), 200))
        for text, by in COUNTS:

            def count(text=text, by=by):
                return Count(states, Query("query", text), search(index, text), by)

            print(milliseconds(count), text, "by", *by, "with estimates" * bool(count().estimates))
        half = Part("half", index.sentence_documents % 2 == 0)
        for by in ("lc", "sense"):
            print(milliseconds(lambda by=by: Keyness(states, index, by, half, None)), "keyness", by)
        searcher.close()


if __name__ == "__main__":
    main()

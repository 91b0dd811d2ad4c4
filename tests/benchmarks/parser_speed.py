"""Times `workbench parse` beside `link-parser` by sentence length, in CPU time less start-up.

python -m tests.benchmarks.parser_speed semcor.zip train.conllu.gz [SENTENCES]
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from time import process_time

import click

from tests.benchmarks.parser_sentences import real_sentences
from workbench.__main__ import main as workbench

OPTIONS = ["--ranker", "cost", "--jobs", "1", "--sentences", "lines"]
LENGTHS = ((1, 10, 16), (11, 20, 2), (21, 30, 1), (31, 40, 1), (41, 999, 1))
"""Words from and to, and how many times the usual sample to take, as short ones are so quick."""


def our_seconds(texts):
    """Run in a fresh process. Its first command, on one sentence, is the start-up."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "in.txt"), Path(folder, "out.jsonl")
        for lines in (["It rains."], texts):
            source.write_text("\n".join(lines), "utf-8")
            sys.argv = ["workbench", "parse", str(source), "-o", str(target), *OPTIONS]
            start = process_time()
            with suppress(SystemExit):
                workbench()
            seconds = process_time() - start
            assert target.read_bytes().count(b"\n") == len(lines)
    return seconds


def their_seconds(texts):
    before, lines = os.times(), "\n".join(texts).encode() + b"\n"
    subprocess.run(["link-parser", "en"], input=lines, capture_output=True, check=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


@click.command(help=__doc__)
@click.argument("semcor")
@click.argument("treebank")
@click.argument("count", metavar="[SENTENCES]", default=1000)
def main(semcor, treebank, count):
    start_up = min(their_seconds(["It rains."]) for _ in range(3))
    totals = [0.0, 0.0]
    print("| Words | Sentences | Ours, ms | link-parser, ms | Ratio |")
    for least, most, times in LENGTHS:
        sample = real_sentences(semcor, treebank, count * times)
        texts = [text for text in sample if least <= len(text.split()) <= most]
        with ProcessPoolExecutor(1) as process:
            spent = [process.submit(our_seconds, texts).result()]
        spent.append(their_seconds(texts) - start_up)
        ours, theirs = (1000 * time / len(texts) for time in spent)
        totals = [total + time / times for total, time in zip(totals, spent, strict=True)]
        print(
            f"| {least}-{most} | {len(texts)} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.2f} |"
        )
    print(f"In all {totals[0]:.1f} s against {totals[1]:.1f} s: {totals[0] / totals[1]:.2f}")


if __name__ == "__main__":
    main()

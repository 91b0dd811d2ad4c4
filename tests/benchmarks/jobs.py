"""Large runs of `workbench tag`: what a second job gains, and whether memory grows with the input.

    python -m tests.benchmarks.jobs NOVEL.txt
    python -m tests.benchmarks.jobs NOVEL.txt --memory --to semcor --to jsonl

Each row is of whole commands, start included, on the text's first words: as one file, and as a
folder with a file for each 300 words. It needs a quiet machine, and `wait4`, which Windows lacks.
"""

import filecmp
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click

_WORDS_PER_FILE = 300


class Cost(NamedTuple):
    seconds: float
    processor: float
    """Of all its processes."""
    megabytes: float
    """The peak of its largest process."""


def tag(source, output, to, jobs):
    arguments = ["tag", source, "-o", output, "--to", to, "--jobs", str(jobs)]
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "workbench", *arguments])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{to} failed.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)


def inputs(words, folder):
    """The same words in one file, and in many."""
    (many := folder / str(len(words))).mkdir()
    for at in range(0, len(words), _WORDS_PER_FILE):
        (many / f"{at:08}.txt").write_text("".join(words[at : at + _WORDS_PER_FILE]), "utf-8")
    (one := many.with_suffix(".txt")).write_text("".join(words), "utf-8")
    return {"one file": one, "a folder": many}


def speed(words, formats, folder):
    print("format    input     1 job (cores)  2 jobs (cores)   gain  words/s  same output")
    for shape, source in inputs(words, folder).items():
        for to in formats:
            one, two = (tag(source, folder / f"{jobs}.out", to, jobs) for jobs in (1, 2))
            times = (f"{c.seconds:6.1f} s ({c.processor / c.seconds:.2f})" for c in (one, two))
            gain, rate = one.seconds / two.seconds, len(words) / two.seconds
            same = filecmp.cmp(folder / "1.out", folder / "2.out", shallow=False)
            print(f"{to:8}  {shape}", *times, f"{gain:5.2f} {rate:8,.0f} ", same, flush=True)


def memory(words, formats, folder):
    tenth, whole = inputs(words[: len(words) // 10], folder), inputs(words, folder)
    print(f"format         input     MB at {len(words) // 10:,} words, and at {len(words):,}")
    for shape in whole:
        for to in formats:
            peaks = (tag(size[shape], folder / "out", to, 1).megabytes for size in (tenth, whole))
            print(f"{to:13}  {shape}", *(f"{peak:6.0f}" for peak in peaks), flush=True)


@click.command(help=__doc__)
@click.argument("text", type=click.Path(path_type=Path))
@click.option("--words", default=100_000, show_default=True)
@click.option("--to", "formats", multiple=True, default=["semcor", "jsonl"], show_default=True)
@click.option("--memory", "of_memory", is_flag=True, help="Measure memory in place of speed.")
def main(text, words, formats, of_memory):
    found = re.findall(r"\S+\s*", text.read_text("utf-8", errors="replace"))[:words]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "first.txt").write_text("".join(found[:50]), "utf-8")
        tag(folder / "first.txt", folder / "out", "jsonl", 1)  # Whatever a first use compiles.
        (memory if of_memory else speed)(found, formats, folder)


if __name__ == "__main__":
    main()

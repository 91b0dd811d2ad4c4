"""Times `workbench parse` beside `link-parser` by sentence length, in CPU time less start-up.

python -m tests.benchmarks.parser_speed semcor.zip train.conllu.gz [SENTENCES]
"""

import os
import subprocess
import sys

from tests.benchmarks.parser_sentences import real_sentences

COMMANDS = (
    [sys.executable, "-m", "workbench", "parse", "-", "--ranker", "cost", "--jobs", "1",
     "--sentences", "lines", "--to", "jsonl"],
    ["link-parser", "en"],
)  # fmt: skip
LENGTHS = ((1, 10, 16), (11, 20, 2), (21, 30, 1), (31, 40, 1), (41, 999, 1))
"""Words from and to, and how many times the usual sample to take, as start-up would swamp it."""


def seconds(command, texts):
    before = os.times()
    subprocess.run(
        command, input="\n".join(texts).encode() + b"\n", capture_output=True, check=True
    )
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def main(semcor, treebank, count=1000):
    start_up = [min(seconds(command, ["It rains."]) for _ in range(5)) for command in COMMANDS]
    totals = [0.0, 0.0]
    print("| Words | Sentences | Ours, ms | link-parser, ms | Ratio |")
    for least, most, times in LENGTHS:
        sample = real_sentences(semcor, treebank, int(count) * times)
        texts = [text for text in sample if least <= len(text.split()) <= most]
        spent = [seconds(c, texts) - start for c, start in zip(COMMANDS, start_up, strict=True)]
        ours, theirs = (1000 * time / len(texts) for time in spent)
        totals = [total + time / times for total, time in zip(totals, spent, strict=True)]
        print(
            f"| {least}-{most} | {len(texts)} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.2f} |"
        )
    print(f"In all {totals[0]:.1f} s against {totals[1]:.1f} s: {totals[0] / totals[1]:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The commands that `everything` times, each from a cold start."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from tests.benchmarks.everything import features
from workbench.formats.writing import FORMATS

_ONCE_OVER = 1.2
"""A command that takes more seconds than this is not repeated."""

IMPORT = "import {stem}.wbp {stem}.txt"
EXPORT = "export {stem}.wbp -o {stem}.out.conllu"
COMMANDS = {
    features.EVERYTHING: "tag {stem}.txt -o out.jsonl",
    features.SEARCHABLE: "tag {stem}.txt --no-links -o out.conllu",
    features.SENSES: "tag {stem}.txt -o out.xml",
    features.BEST: "tag {stem}.txt --model best -o out.xml",
    features.TREES: "parse {stem}.txt -o out.conllu",
    features.TREES_ALONE: "parse {stem}.txt --no-links -o out.conllu",
    features.LINKAGES: "parse {stem}.txt --ranker cost -o out.jsonl",
    features.LESK: "tag {stem}.txt --model lesk -o out.xml",
    features.IMPORT: "import out.wbp {stem}.txt",
    features.EXPORT: EXPORT,
    features.FIND_RAW: f"find {{stem}}.txt {features.RARE_QUERY}",
    features.FIND: f"find {{stem}}.wbp {features.COMMON_QUERY}",
    features.COUNT: f"count {{stem}}.wbp {features.NOUNS} --by lemma",
    features.SKETCH: f"sketch {{stem}}.wbp {features.COMMON_WORD}",
    features.WHATS_NEW: "whats-new {stem}.wbp",
    features.EVALUATE: "evaluate {stem}.key {stem}.key",
    features.AGREE: "agree {stem}.key {stem}.key",
    features.WUP: "similarity --pairs {stem}.pairs --measure wup --pos noun",
    features.SIMILARITY: "similarity --pairs {stem}.pairs",
    features.GROUPS: "group --groups {stem}.groups",
}
TAGGERS = ("first-sense", "naive-bayes", "decision-list", "yarowsky", "maxent", "pipeline")
VARIANTS = {
    "Other taggers": [f"tag {{stem}}.txt --model {name} -o out.xml" for name in TAGGERS],
    "Other exports": [
        f"export {{stem}}.wbp --to {f.name} -o out{f.suffix}" for f in FORMATS if f.name != "png"
    ],
}
"""Of each kind the table has the slowest, on the chapter. That is too much for one PNG."""


def elapsed(command, **options):
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=False, **options)
    assert not done.returncode, (command, done.stderr.decode(errors="replace"))
    return time.perf_counter() - began


def run(command, text):
    (text.parent / "out.wbp").unlink(missing_ok=True)
    arguments = command.format(stem=text.stem).split()
    environment = dict(os.environ)
    if command == COMMANDS[features.FIND_RAW]:  # Or a second run would find its analysis cached.
        environment["WORKBENCH_HOME"] = tempfile.mkdtemp(dir=text.parent)
    program = [sys.executable, "-m", "workbench"]
    return elapsed([*program, *arguments], cwd=text.parent, env=environment)


def median_seconds(command, text, runs):
    times = [run(command, text)]
    while len(times) < runs and times[0] < _ONCE_OVER:
        times.append(run(command, text))
    return statistics.median(times)


def make_project(text):
    """An analysed and indexed project and a key file, beside the text."""
    if not text.with_suffix(".key").exists():
        keys = "export {stem}.wbp -o {stem}.key --with-suggestions"
        for command in (IMPORT, EXPORT, keys, COMMANDS[features.COUNT]):
            run(command, text)


def link_parser_seconds(sentences):
    """At its defaults. It takes a line that starts with ! for a command, and % for a comment."""
    lines = (" ".join(sentence.text.split()).lstrip("!%") + "\n" for sentence in sentences)
    return elapsed(["link-parser", "en"], input="".join(lines).encode())

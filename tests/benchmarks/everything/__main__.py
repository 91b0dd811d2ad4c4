"""Times every feature through the window, the command line and Python, beside its peers.

    python -m tests.benchmarks.everything BOOK.txt [--peers PYTHON] [--only commands] [--short]

The chapter and the sentence come from the middle of the book, unless they are given. Peers that are
not installed are left out. Times are by the clock, so run it on a quiet machine.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.benchmarks.everything import calls, commands, features, peers
from tests.benchmarks.everything.table import LOADING, Table, markdown
from tests.benchmarks.everything.warm import MISSING, read
from workbench.analysis.segmentation import segment
from workbench.lexicon.wordnet import load_wordnet

ROOT = Path(__file__).parents[3]
PARTS = ("commands", "python", "window", "peers")
SIZES = ("Sentence", "Chapter", "Book")
CHAPTER_WORDS, SENTENCE_WORDS = 5000, 20
SHORT_BOOK_WORDS, SHORT_CHAPTER_WORDS = 20_000, 2000
PATIENCE = 12
"""Peers and lesser calls are spared a text that would take them more seconds than this."""
FIRST = "The warden was counting herons and gulls on the bank."
"""What loads each part, and compiles it if need be, before anything is timed."""


def write_text(path, text):
    """With word pairs and noun groups from its own nouns beside it."""
    path.write_text(text, "utf-8")
    words, wordnet, rng = text.split(), load_wordnet(), random.Random(0)
    nouns = sorted({w for w in re.findall("[a-z]{4,}", text) if wordnet.ordinals(w, "NOUN")})
    nouns += ["heron", "gull"] * (len(nouns) < 2)
    for suffix, size, every in ((".pairs", 2, 100), (".groups", 4, 500)):
        rows = (rng.sample(nouns, min(size, len(nouns))) for _ in words[::every])
        path.with_suffix(suffix).write_text("".join(" ".join(row) + "\n" for row in rows), "utf-8")
    return path


def contents(arguments):
    book = arguments.book.read_text("utf-8", "replace")
    most = SHORT_CHAPTER_WORDS if arguments.short else CHAPTER_WORDS
    if arguments.short:
        book = re.match(rf"(?:\s*\S+){{1,{SHORT_BOOK_WORDS}}}", book)[0]
    later = segment(book[len(book) // 2 :])[1:]
    words, chapter = 0, []
    for sentence in later:
        if (words := words + len(sentence.text.split())) <= most:
            chapter.append(sentence)
    usable = (s for s in later if re.search(r" (is|was|were) ", s.text))  # For its word sketch.
    sentence = min(usable, key=lambda sentence: abs(len(sentence.text.split()) - SENTENCE_WORDS))
    chapter = book[len(book) // 2 :][chapter[0].start : chapter[-1].end]
    if arguments.chapter:
        chapter = arguments.chapter.read_text("utf-8", "replace")
    texts = dict(zip(SIZES, (arguments.sentence or sentence.text, chapter, book), strict=True))
    return {size: texts[size] for size in SIZES if size.lower() in arguments.sizes}


class Run:
    def __init__(self, arguments, folder):
        self.folder, self.other_python = folder, arguments.peers
        self.short, self.runs = arguments.short, 1 if arguments.short else 3
        self.wanted = re.compile(arguments.features, re.IGNORECASE).search
        self.first = write_text(folder / "first.txt", FIRST)
        found = contents(arguments)
        self.texts = {size: write_text(folder / f"{size}.txt", found[size]) for size in found}
        self.words = {size: len(text.split()) for size, text in found.items()}
        self.table, self.actions = Table(self.words), []

    def _chosen(self, feature):
        if self.wanted(feature) and feature in features.ON_A_PROJECT:
            for text in (self.first, *self.texts.values()):
                commands.make_project(text)
        return self.wanted(feature)

    def commands(self):
        for feature, command in commands.COMMANDS.items():
            if self._chosen(feature):
                commands.run(command, self.first)
                for size, text in self.texts.items():
                    self.table.add(
                        feature, "command", size, commands.median_seconds(command, text, self.runs)
                    )
        for kind, variants in commands.VARIANTS.items():
            if self.wanted(kind) and not self.short and (text := self.texts.get("Chapter")):
                commands.make_project(self.first)
                commands.make_project(text)
                for variant in variants:
                    commands.run(variant, self.first)
                seconds, command = max((commands.run(v, text), v) for v in variants)
                self.table.add(
                    kind, f"command, slowest: `{command.split()[3]}`", "Chapter", seconds
                )
        if self.wanted("Help"):
            self.table.add(
                "Help", "command", LOADING, commands.median_seconds("-h", self.first, self.runs)
            )

    def _call(self, python, maker, feature, door, patience):
        """False if that interpreter lacks what the call needs."""
        command = [python, "-m", maker.__module__, maker.__name__, str(patience), self.first]
        if python == sys.executable:
            subprocess.run(command, capture_output=True, check=False)  # Leaves the bytecode.
        else:
            command.insert(1, "-E")  # It has bytecode of its own.
        launched = time.time()
        done = subprocess.run(
            [*command, *self.texts.values()], capture_output=True, check=False, cwd=ROOT
        )
        if done.returncode == MISSING and maker in peers.PEERS:
            return False
        assert not done.returncode, done.stderr.decode(errors="replace")
        loaded, *times = json.loads(done.stdout.splitlines()[-1])
        for column, seconds in zip(
            (LOADING, *self.texts), (loaded - launched, *times), strict=False
        ):
            self.table.add(feature, door, column, seconds)
        return True

    def python(self):
        for maker, feature in calls.CALLS.items():
            if self._chosen(feature):
                patience = "inf" if feature in (features.EVERYTHING, features.SENSES) else PATIENCE
                self._call(sys.executable, maker, feature, "Python", patience)

    def window(self):
        from tests.benchmarks.everything import window

        window.rehearse(self.first, self.folder)
        self.actions = window.measure(self.texts, self.folder, self.table, self.runs)

    def peers(self):
        pythons = list(filter(None, (self.other_python, sys.executable)))
        for maker, (feature, name) in peers.PEERS.items():
            tries = (self._call(python, maker, feature, name, PATIENCE) for python in pythons)
            if self.wanted(feature) and not any(tries):
                print(f"Not installed: {maker.__name__}", file=sys.stderr)
        pace = 0
        for size, text in self.texts.items():
            possible = shutil.which("link-parser") and pace * self.words[size] <= PATIENCE
            if possible and self.wanted(features.LINKAGES):
                seconds = commands.link_parser_seconds(segment(read(text)))
                self.table.add(features.LINKAGES, "*link-parser*", size, seconds)
                pace = seconds / self.words[size] if self.words[size] > 1000 else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--chapter", type=Path)
    parser.add_argument("--sentence", metavar="TEXT")
    parser.add_argument("--peers", metavar="PYTHON", help="An interpreter that has the peers.")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    sizes = [size.lower() for size in SIZES]
    parser.add_argument("--sizes", nargs="+", choices=sizes, default=sizes)
    parser.add_argument("--features", default="", metavar="REGEX", help="The window times all.")
    short = (
        f"The first {SHORT_BOOK_WORDS:,} words, each timed once, and no lesser tagger or format."
    )
    parser.add_argument("--short", action="store_true", help=short)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # An installed program has its bytecode, and compiling that would double each start.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(Path(folder, "bytecode")))
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
        os.environ.update(WORKBENCH_HOME=folder, PYTHONPATH=str(ROOT))
        run = Run(arguments, Path(folder))
        failed = []
        for part in arguments.only:
            try:
                getattr(run, part)()
            except Exception:  # The other parts' minutes are not to be lost.
                traceback.print_exc()
                failed.append(part)
    print(", ".join(f"{size}: {words:,} words" for size, words in run.words.items()))
    print(f"\n{run.table}")
    if run.actions:
        print("\n" + markdown(("Action", "Times", "Median, ms", "95th percentile"), run.actions))
    sys.exit(f"These parts failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()

"""Drives the real window on a large corpus: import, analysis, keys, concordance, export, reopening.

    python -m tests.benchmarks.scale FOLDER --words 10000 100000 [--copies 10]

FOLDER holds plain texts, and each size takes as many of them as it needs. `--copies` repeats every
document, and the cache then serves the copies: that tests size, but not the speed of analysis.
In place of FOLDER, a project that is analysed already is only opened and worked on. It is changed.
Memory is read from Linux's /proc. With no display, set QT_QPA_PLATFORM=offscreen.
"""

import argparse
import itertools
import multiprocessing
import os
import random
import re
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.benchmarks.driver import Driver, percentile_95
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.search.plain import Query

LINES = 5000
KEYS = ("Return", "Right", "Return", "Down", "PgDown", "Return", "Shift+Right", "F3", "Ctrl+Z")
LEMMAS = ("be", "have", "say", "make", "go", "time", "year", "man", "day", "world")


def gather(folder, words, copies, into):
    into.mkdir()
    total = 0
    for number, file in enumerate(sorted(folder.rglob("*.txt"))):
        if total >= words:
            break
        total += len(file.read_bytes().split())
        for copy in range(copies):
            shutil.copy(file, into / f"{copy:03}-{number:04}-{file.name}")
    return total * copies


def peak_megabytes():
    pids = [os.getpid(), *(child.pid for child in multiprocessing.active_children())]
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in pids)
    return sum(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) // 1024


class CorpusDriver(Driver):
    def report_keys(self, when, more):
        """At a human pace, with a jump to a random sentence before each round of keys."""
        place, chance, times = self.window.place, random.Random(0), []
        for _ in itertools.takewhile(lambda _: more(), range(12)):
            document = chance.choice([d for d in self.window.desk.documents if d.sentences])
            place.go(chance.choice(document.sentences))
            for key in KEYS:
                self.until(lambda: place.state.analysis)
                rested = time.perf_counter() + 0.1
                self.until(lambda rested=rested: time.perf_counter() > rested)
                if key != "Ctrl+Z" or self.window.desk.project.undo_label == "confirm sense":
                    times.append(1000 * self.timed(lambda key=key: self.press(key)))
        if times:
            median, p95 = statistics.median(times), percentile_95(times)
            print(f"  {len(times)} keys {when}: median {median:.0f} ms, p95 {p95:.0f} ms")

    def report_concordance(self, queries, key):
        """For the query whose number of lines is nearest to `LINES`."""
        page, found = self.window.component(ConcordancePage), {}
        for query in queries:
            seconds = self.timed(lambda q=query: page.search(q), self.listed)
            found[query] = len(page.table.rows), seconds
        query = min(found, key=lambda query: abs(found[query][0] - LINES))
        self.timed(lambda: page.search(query), self.listed)
        self.press("Ctrl+A")
        tagging = self.timed(lambda: [self.press(each) for each in key])
        assert page.table.line(0).target is None or page.table.line(0).target.decision
        lines, seconds = found[query]
        print(
            f"  concordance of {query.kind} {query.text}: {lines:,} lines in "
            f"{1000 * seconds:.0f} ms, all tagged in {1000 * tagging:.0f} ms"
        )
        self.until(self.idle)

    def measure(self, texts, home):
        """Prints as it goes, and gives the times that should grow in step with the corpus."""
        session, times = self.session, {}
        times["import"] = self.timed(lambda: self.open(texts), lambda: not session.reading)

        times["analyse"] = self.timed(
            lambda: self.report_keys("while analysing", lambda: not self.analysed()), self.analysed
        )
        self.until(self.idle)
        times["export"] = self.time_export(home / "corpus.conllu")
        self.window.files.save_as(home / "corpus.wbp")
        self.window.close()
        print("  " + ", ".join(f"{name} {seconds:.1f} s" for name, seconds in times.items()))
        self.reopen(home / "corpus.wbp")
        return times

    def reopen(self, path):
        """Measures the work on a project that is analysed already."""
        opening = self.timed(lambda: self.open(path), self.drawn)
        counting = self.timed(lambda: None, self.analysed)
        print(f"  reopened in {opening:.2f} s, with all progress counted {counting:.1f} s later")
        self.until(self.idle)
        self.report_keys("once analysed", lambda: True)
        self.report_concordance([Query("lemma", lemma) for lemma in LEMMAS], "01")
        self.report_concordance([Query("pos", p) for p in ("ADV", "ADJ", "VERB")], ["Return"])
        print(f"  window and workers, peaks added: {peak_megabytes()} MB")
        self.window.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--words", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--copies", type=int, default=1)
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    earlier = None
    if arguments.folder.suffix == ".wbp":
        with closing(CorpusDriver()) as driver:
            driver.reopen(arguments.folder)
        return
    for size in arguments.words:
        with tempfile.TemporaryDirectory() as folder:
            home, os.environ["WORKBENCH_HOME"] = Path(folder), folder
            words = gather(arguments.folder, size, arguments.copies, home / "texts")
            print(f"{words:,} words")
            with closing(CorpusDriver()) as driver:
                times = driver.measure(home / "texts", home)
        if earlier:
            ratios = (f"{name} {times[name] / seconds:.1f}" for name, seconds in earlier[1].items())
            print(f"  {words / earlier[0]:.1f} times the words cost, in times: {', '.join(ratios)}")
        earlier = words, times


if __name__ == "__main__":
    main()

"""Drives the real window on a large corpus: import, analysis, keys, concordance, export, reopening.

    python tests/benchmarks/scale.py FOLDER --words 10000 100000 [--copies 10]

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


class Driver:
    def __init__(self, application, session):
        self.application, self.session = application, session

    def until(self, condition):
        from PySide6.QtCore import QEventLoop

        while not condition():
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.application.processEvents()

    def timed(self, act, condition=lambda: True):
        began = time.perf_counter()
        act()
        self.until(condition)
        return time.perf_counter() - began

    def press(self, key):
        from PySide6.QtGui import QKeySequence
        from PySide6.QtTest import QTest

        chord = QKeySequence(key)[0]
        QTest.keyClick(self.window.windowHandle(), chord.key(), chord.keyboardModifiers())

    def open(self, path):
        from workbench.gui.application import start

        self.window = start(self.session, [path])
        self.window.activateWindow()

    def analysed(self):
        return self.session.analysed[0] == self.session.analysed[1]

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
            median, p95 = statistics.median(times), sorted(times)[int(0.95 * len(times))]
            print(f"  {len(times)} keys {when}: median {median:.0f} ms, p95 {p95:.0f} ms")

    def report_concordance(self, queries, key):
        """For the query whose number of lines is nearest to `LINES`."""
        page, found = self.window.concordance, {}
        for query in queries:
            seconds = self.timed(lambda q=query: page.search(q), lambda: not page.stepper.busy)
            found[query] = len(page.table.lines), seconds
        query = min(found, key=lambda query: abs(found[query][0] - LINES))
        self.timed(lambda: page.search(query), lambda: not page.stepper.busy)
        self.press("Ctrl+A")
        tagging = self.timed(lambda: [self.press(each) for each in key])
        assert page.table.line(0).target is None or page.table.line(0).target.decision
        lines, seconds = found[query]
        print(
            f"  concordance of {query.kind} {query.text}: {lines:,} lines in "
            f"{1000 * seconds:.0f} ms, all tagged in {1000 * tagging:.0f} ms"
        )
        self.until(lambda: not self.session.busy)

    def measure(self, texts, home):
        """Prints as it goes, and gives the times that should grow in step with the corpus."""
        session, times = self.session, {}
        while not session.ready:
            session.poll()
            assert not session.setup_error, session.setup_error
            time.sleep(0.05)
        times["import"] = self.timed(lambda: self.open(texts), lambda: not session.reading)

        times["analyse"] = self.timed(
            lambda: self.report_keys("while analysing", lambda: not self.analysed()), self.analysed
        )
        self.until(lambda: not session.busy)
        times["export"] = self.timed(
            lambda: session.export(home / "corpus.conllu", "conllu"), lambda: not session.exporting
        )
        self.window.files.save_as(home / "corpus.wbp")
        self.window.close()
        print("  " + ", ".join(f"{name} {seconds:.1f} s" for name, seconds in times.items()))
        self.reopen(home / "corpus.wbp")
        return times

    def reopen(self, path):
        """Measures the work on a project that is analysed already."""
        from workbench.editing.corpus.concordance import Query

        session = self.session

        def drawn():
            return self.window.place.state.linkage and self.window.senses.title.text()

        opening = self.timed(lambda: self.open(path), drawn)
        counting = self.timed(lambda: None, self.analysed)
        print(f"  reopened in {opening:.2f} s, with all progress counted {counting:.1f} s later")
        self.until(lambda: not session.busy)
        self.report_keys("once analysed", lambda: True)
        self.report_concordance([Query("lemma", lemma) for lemma in LEMMAS], "01")
        self.report_concordance([Query("pos", p) for p in ("ADV", "ADJ", "VERB")], ["Return"])
        print(f"  window and workers, peaks added: {peak_megabytes()} MB")
        assert not self.window.failures.messages, self.window.failures.messages
        self.window.close()


def main():
    from PySide6.QtWidgets import QApplication

    from workbench.editing.session import Session

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--words", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--copies", type=int, default=1)
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    application, earlier = QApplication([]), None
    application.setStyle("Fusion")
    application.setQuitOnLastWindowClosed(False)
    if arguments.folder.suffix == ".wbp":
        with closing(Session()) as session:
            Driver(application, session).reopen(arguments.folder)
        return
    for size in arguments.words:
        with tempfile.TemporaryDirectory() as folder:
            home, os.environ["WORKBENCH_HOME"] = Path(folder), folder
            words = gather(arguments.folder, size, arguments.copies, home / "texts")
            print(f"{words:,} words")
            session = Session()
            times = Driver(application, session).measure(home / "texts", home)
            session.close()
        if earlier:
            ratios = (f"{name} {times[name] / seconds:.1f}" for name, seconds in earlier[1].items())
            print(f"  {words / earlier[0]:.1f} times the words cost, in times: {', '.join(ratios)}")
        earlier = words, times


if __name__ == "__main__":
    main()

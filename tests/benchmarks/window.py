"""Times the real window: its start, and the way from a click or key to the redrawn picture.

    python tests/benchmarks/window.py TEXT [--sentences N]

TEXT is a plain text of about 5,000 words. With no display, set QT_QPA_PLATFORM=offscreen.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

LENGTHS = (10, 20, 30, 40)
STARTS = 5


def timed_start(text, launched):
    """In a process of its own: `run`, printing when the window and then the senses are painted."""
    from workbench.gui import application

    start = application.start

    def watched_start(session, paths):
        from PySide6.QtCore import QEvent, QObject, QTimer

        window = start(session, paths)

        class Watcher(QObject):
            times = ()

            def eventFilter(self, watched, event):
                if event.type() != QEvent.Type.Paint:
                    return False
                sensed = watched is senses.viewport() and senses.rows and window.place.state.linkage
                if len(self.times) < 1 + bool(sensed):
                    self.times += (time.time() - launched,)
                    if len(self.times) == 2:
                        print(*self.times, *{"numba", "onnxruntime", "nltk"} & sys.modules.keys())
                        QTimer.singleShot(0, window.close)
                return False

        senses, watcher = window.senses.list, Watcher(window)
        window.installEventFilter(watcher)
        senses.viewport().installEventFilter(watcher)
        return window

    application.start = watched_start
    application.run([text])


def report_starts(text):
    runs = []
    for _ in range(STARTS):
        command = [sys.executable, __file__, text, "--launched", str(time.time())]
        shown, sensed, *heavy = subprocess.check_output(command, text=True).split()
        assert not heavy, f"the window imported {heavy}"
        runs.append((float(shown), float(sensed)))
    for name, times in zip(("window up", "first senses"), zip(*runs, strict=True), strict=True):
        print(f"{name}: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")


def report_actions(text, sentences):
    from PySide6.QtCore import QEventLoop, Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from workbench.editing.session import Session
    from workbench.gui.application import start

    session, application = Session(), QApplication([])
    application.setStyle("Fusion")
    window = start(session, [text])
    place, view = window.place, window.diagram.view

    def until(condition):
        while not condition():
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        application.processEvents()  # Paints.
        application.processEvents()  # Paints what timers of no delay have changed.

    def answered():
        return not place.state.pending and session.front.idle

    def milliseconds(act, *arguments):
        began = time.perf_counter()
        act(*arguments)
        until(answered)
        return 1000 * (time.perf_counter() - began)

    until(lambda: not session.busy)
    chance, times = random.Random(0), defaultdict(list)
    ids = place.document.sentences
    for sentence in chance.sample(ids, min(sentences, len(ids))):
        times["go to a sentence"].append(milliseconds(place.go, sentence))
        words = sum(token.text[0].isalnum() for token in place.state.sentence.tokens)
        band = next((f"up to {most}" for most in LENGTHS if words <= most), f"over {LENGTHS[-1]}")
        for modifier in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier):
            arcs = [arc for arc in view.drawn.picture.links if arc.look in ("sure", "doubtful")]
            if not arcs:
                continue
            arc = chance.choice([arc for arc in arcs if arc.look == "doubtful"] or arcs)
            place.select_link(arc.link)
            until(answered)
            before = place.state.decisions
            click = view.viewport(), Qt.MouseButton.LeftButton, modifier, view.point_of(arc)
            times[f"click an arc, {band} words"].append(milliseconds(QTest.mouseClick, *click))
            assert place.state.decisions != before
            if words <= LENGTHS[-1]:
                times[f"click, all up to {LENGTHS[-1]} words"] += times[
                    f"click an arc, {band} words"
                ][-1:]
        if sum(bool(target.senses) for target in place.state.targets) > 1:
            key = window.windowHandle(), Qt.Key.Key_Return
            times["confirm a sense"].append(milliseconds(QTest.keyClick, *key))
    for name, found in sorted(times.items()):
        p95 = sorted(found)[int(0.95 * len(found))]
        print(
            f"{name:32} n {len(found):3}  median {statistics.median(found):5.1f}  p95 {p95:5.1f} ms"
        )
    window.close()
    session.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--sentences", type=int, default=150)
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.launched:
        timed_start(arguments.text, arguments.launched)
        return
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORKBENCH_HOME"] = home
        report_starts(arguments.text)
        report_actions(arguments.text, arguments.sentences)


if __name__ == "__main__":
    main()

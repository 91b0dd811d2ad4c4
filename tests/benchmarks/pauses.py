"""The longest that the window stands still during each of its largest jobs.

    python -m tests.benchmarks.pauses TEXT [--decisions N]

TEXT is a long plain text. A pause is the window's processor time between two turns of its event
loop, so it leaves out waiting for the disk, which the clock's figure has.
With no display, set QT_QPA_PLATFORM=offscreen.
"""

import argparse
import os
import tempfile
import time
from contextlib import closing
from itertools import islice, pairwise
from pathlib import Path

from PySide6.QtCore import QTimer

from tests.benchmarks.driver import Driver
from workbench.analysis.jobs import Settings
from workbench.editing.annotators.handing_out import hand_out
from workbench.editing.edits import Decide
from workbench.editing.project import Project
from workbench.gui.commands.colleagues import ColleagueCommands
from workbench.gui.taggers.model_switcher import ModelSwitcher
from workbench.model.decisions import SenseDecision


def tag(project, count, senses):
    """Made-up decisions on the first words, which take the sense keys given in turn."""
    document = project.documents[-1]
    lengths = zip(document.sentences, document.lengths, strict=True)
    words = ((sentence, token) for sentence, length in lengths for token in range(1, length + 1))
    made = [
        (sentence, SenseDecision((token,), "dog", "NOUN", "senses", (senses[token % len(senses)],)))
        for sentence, token in islice(words, count)
    ]
    project.apply(Decide("tag", made))


def measure(driver, text, decisions, folder):
    def report(name, act, finished=lambda: True):
        def beat():
            beats.append((time.thread_time(), time.perf_counter()))

        beats, heart = [], QTimer(interval=1)
        heart.timeout.connect(beat)
        heart.start()
        beat()
        seconds = driver.timed(act, finished)
        heart.stop()
        beat()
        longest, clock = (
            1000 * max(b - a for a, b in pairwise(t)) for t in zip(*beats, strict=True)
        )
        print(f"{name:26} {seconds:4.1f} s, longest pause {longest:3.0f} ms, by clock {clock:.0f}")

    (folder / "first.txt").write_text("The dog barked.")
    driver.open(folder / "first.txt")
    driver.until(lambda: driver.window.place.state and driver.drawn())
    window, session, project = driver.window, driver.session, driver.window.desk.project
    report("Opening it", lambda: window.files.open([text]), lambda: not session.reading)
    report("Removing it", window.documents.remove)
    report("Undoing that", lambda: window.undo(True))
    report("Save As", lambda: window.files.save_as(folder / "ours.wbp"))

    hand_out(project, folder / "theirs.wbp", "second")
    with Project(folder / "theirs.wbp") as theirs:
        tag(theirs, decisions, ["dog%1:05:00::"] * 4 + ["dog%1:18:01::"])
    tag(project, decisions, ["dog%1:05:00::"])
    colleagues = window.component(ColleagueCommands)
    report(
        "Merging a copy",
        lambda: colleagues.merge(folder / "theirs.wbp"),
        lambda: not colleagues.task.busy,
    )
    report(
        "Agreement",
        lambda: window.pages.switch_to("Agreement"),
        lambda: window.pages.currentWidget().table.rows,
    )
    window.pages.switch_to("Sentence")
    report(
        "Turning to another tagger",
        lambda: window.component(ModelSwitcher).switch_to("first-sense"),
        lambda: session.settings != Settings(),
    )
    window.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--decisions", type=int, default=20_000, help="of each annotator")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORKBENCH_HOME"] = home
        with closing(Driver()) as driver:
            measure(driver, arguments.text, arguments.decisions, Path(home))


if __name__ == "__main__":
    main()

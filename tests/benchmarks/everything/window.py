"""The window's part of `everything`: its start, its long jobs, its clicks and its keys."""

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.benchmarks.driver import Driver, percentile_95
from tests.benchmarks.everything import features
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.corpus.profile import ProfilePage
from workbench.gui.counts.page import CountsPage
from workbench.gui.page_stack import (
    COMBINATIONS,
    CONCORDANCE,
    COUNTS,
    OVERVIEW,
    SENTENCE,
    WHATS_NEW,
    WORD_PROFILE,
)
from workbench.gui.similarity.commands import SimilarityCommands
from workbench.search.plain import Query

SAMPLE = 70
"""For each run, the sentences that are visited and clicked."""
RUN_ON = 400


def fresh_home(folder):
    """With no suggestions cached."""
    os.environ["WORKBENCH_HOME"] = home = tempfile.mkdtemp(dir=folder)
    return Path(home)


def time_start(text, folder):
    fresh_home(folder)
    launched, command = (
        time.time(),
        [sys.executable, "-m", "tests.benchmarks.everything.window_start", text],
    )
    shown, analysed, *heavy = subprocess.check_output(command, text=True, timeout=120).split()
    assert not heavy, f"the window imported {heavy}"
    return float(shown) - launched, float(analysed) - launched


def time_pages(driver):
    """A search is timed from asking, and any other page from turning to it."""
    window = driver.window

    def turn_to(page):
        return driver.timed(partial(window.pages.switch_to, page), driver.listed)

    def sketch():
        (field := window.component(ProfilePage).lemma).setText(features.COMMON_WORD)
        QTest.keyClick(field, Qt.Key.Key_Return)

    yield OVERVIEW, turn_to(OVERVIEW)
    turn_to(CONCORDANCE)
    search = partial(window.component(ConcordancePage).search, Query("lemma", features.COMMON_WORD))
    yield features.FIND, driver.timed(search, driver.listed)
    turn_to(WORD_PROFILE)
    yield features.SKETCH, driver.timed(sketch, driver.listed)
    assert window.component(ProfilePage).view.sketch
    yield COMBINATIONS, turn_to(COMBINATIONS)
    turn_to(COUNTS)
    count = partial(window.component(CountsPage).count, Query("query", features.NOUNS))
    yield "Count nouns by sense", driver.timed(count, driver.listed)
    yield features.WHATS_NEW, turn_to(WHATS_NEW)
    turn_to(SENTENCE)


def time_jobs(driver, text, home):
    """From a window whose worker is ready. It is left on the analysed project."""
    yield (
        features.IMPORT,
        driver.timed(partial(driver.open, text), lambda: not driver.session.reading),
    )
    yield features.SEARCHABLE, (searchable := driver.timed(lambda: None, driver.searchable))
    yield features.EVERYTHING, searchable + driver.timed(lambda: None, driver.analysed)
    driver.until(driver.idle)
    yield features.EXPORT, driver.time_export(home / "text.conllu")
    window = driver.window
    yield from time_pages(driver)
    window.component(SimilarityCommands).compare()
    tool = window.component(SimilarityCommands).comparison

    def compare():
        for field, word in zip(tool.fields, ("heron", "bank"), strict=True):
            field.word.selectAll()
            QTest.keyClicks(field.word, word)

    seconds = driver.timed(compare, lambda: not tool.busy)
    assert tool.table.rows
    yield "Two words by every measure, the first time", seconds
    tool.close()
    window.files.save_as(home / "text.wbp")
    window.close()
    yield "Reopen a project", driver.timed(partial(driver.open, home / "text.wbp"), driver.drawn)
    driver.until(driver.idle)


def time_clicks(driver, chance):
    """Accepting an arc of the visible sentence, and rejecting one."""
    place, view = driver.window.place, driver.window.diagram.view
    for modifier in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier):
        if arcs := [arc for arc in view.drawn.picture.links if arc.look in ("sure", "doubtful")]:
            arc = chance.choice([arc for arc in arcs if arc.look == "doubtful"] or arcs)
            place.select_link(arc.link)
            driver.until(driver.answered)
            before = place.state.decisions
            click = view.viewport(), Qt.MouseButton.LeftButton, modifier, view.point_of(arc)
            yield driver.timed(partial(QTest.mouseClick, *click), driver.answered)
            assert place.state.decisions != before


def time_actions(driver, runs):
    place, chance = driver.window.place, random.Random(0)
    ids = place.document.sentences
    for sentence in chance.sample(ids, min(SAMPLE * runs, len(ids))):
        yield "Go to a sentence", driver.timed(partial(place.go, sentence), driver.answered)
        words = sum(token.text[0].isalnum() for token in place.state.sentence.tokens)
        for seconds in time_clicks(driver, chance):
            yield f"Click an arc, {'up to' if words <= 40 else 'over'} 40 words", seconds
            if 30 < words <= 40:
                yield "Click an arc, 31 to 40 words alone", seconds
        if sum(bool(target.senses) for target in place.state.targets) > 1:
            yield "Confirm a sense", driver.timed(partial(driver.press, "Return"), driver.answered)


def time_run_on(driver, text, home):
    words = re.findall("[a-z]+", text.read_text("utf-8", "replace").lower())[-RUN_ON:]
    (home / "run-on.txt").write_text(" ".join(words), "utf-8")
    driver.window.close()
    driver.open(home / "run-on.txt")
    driver.until(driver.idle)
    for _ in range(30):
        seconds = driver.timed(partial(driver.press, "Return"), driver.answered)
        yield f"Confirm a sense, in one sentence of {len(words)} words", seconds
    for seed in range(5):
        for seconds in time_clicks(driver, random.Random(seed)):
            yield f"Click an arc, in one sentence of {len(words)} words", seconds


def rehearse(text, folder):
    """Compiles whatever the jobs need, so that it is not timed."""
    time_start(text, folder)
    home = fresh_home(folder)
    with closing(Driver()) as driver:
        list(time_jobs(driver, text, home))
        driver.window.close()


def measure(texts, folder, table, runs):
    """Fills in `table`, and gives the rows of another, for actions on the longest text."""
    actions = defaultdict(list)
    for size, text in texts.items():
        starts = zip(*(time_start(text, folder) for _ in range(runs)), strict=True)
        for feature, times in zip(("Window up", "First sentence analysed"), starts, strict=True):
            table.add(feature, "window, cold", size, statistics.median(times))
        home = fresh_home(folder)
        with closing(Driver()) as driver:
            for feature, seconds in time_jobs(driver, text, home):
                table.add(feature, "window", size, seconds)
            if size == list(texts)[-1]:
                for action, seconds in [
                    *time_actions(driver, runs),
                    *time_run_on(driver, text, home),
                ]:
                    actions[action].append(1000 * seconds)
            driver.window.close()
    return [
        (action, len(times), f"{statistics.median(times):.0f}", f"{percentile_95(times):.0f}")
        for action, times in sorted(actions.items())
    ]

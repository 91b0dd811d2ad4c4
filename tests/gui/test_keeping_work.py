import shutil
import sys

import pytest
from PySide6.QtWidgets import QApplication

from tests.editing.making import decide
from workbench import Project
from workbench.gui.commands.colleagues import ColleagueCommands
from workbench.gui.help.hints import open_sample
from workbench.model.decisions import NoteDecision
from workbench.model.errors import WorkbenchError
from workbench.session.session import Session

TEXT = "The dog barked. The cat slept."
THEIRS = NoteDecision(1, "from the laptop")
replaceable = pytest.mark.skipif(sys.platform == "win32", reason="keeps an open file in place")


def test_merged_sentences_are_kept_for_next_time_as_the_status_bar_says(user):
    window = user.start_on(TEXT)
    user.until(lambda: "No changes yet" in window.status.saved.text())
    user.press("Shift+F8")
    user.until(lambda: "Kept for next time" in window.status.saved.text())
    user.start()
    user.click_button("Resume")
    assert user.state.sentence.text == TEXT


@pytest.fixture
def name(user):
    """The open project's path. It has a decision that `other.wbp` lacks, and the other way."""
    name, other = user.folder / "corpus.wbp", user.folder / "other.wbp"
    user.start_on(TEXT).files.save_as(name)
    shutil.copy(name, other)
    with Project(other) as theirs:
        decide(theirs, 2, THEIRS)
    user.press("1")
    return name


def swap(name):
    name.with_name("other.wbp").replace(name)


def decisions_in(path):
    with Project(path) as project:
        return len(project.decisions(1)), project.decisions(2)


@replaceable
def test_work_goes_on_when_another_copy_replaces_the_file_and_the_two_merge(user, name):
    swap(name)
    user.press("1")
    assert not user.window.error_reporter.messages
    assert decisions_in(name.with_stem("corpus (recovered)")) == (2, ())
    assert decisions_in(name) == (0, (THEIRS,))

    user.click_button("Merge the Two")
    user.until(user.window.recovery.isHidden)
    assert user.window.desk.project.path == name
    assert decisions_in(name) == (2, (THEIRS,))
    assert decisions_in(name.with_stem("corpus (other copy)")) == (0, (THEIRS,))
    assert not name.with_stem("corpus (recovered)").exists()


@replaceable
def test_a_merge_is_offered_also_if_the_other_copy_comes_after_a_deletion(user, name):
    banner = user.window.recovery
    name.unlink()
    user.until(lambda: "moved or deleted" in banner.message.text())
    swap(name)
    user.until(lambda: "Another copy has replaced" in banner.message.text())


@replaceable
def test_saving_under_the_replaced_name_writes_the_windows_work(user, name):
    swap(name)
    user.window.files.save_as(name)
    assert decisions_in(name) == (1, ())


@replaceable
@pytest.mark.parametrize("begun", [False, True])
def test_an_export_holds_the_windows_work_and_not_the_other_copys(user, name, begun):
    user.session.export(user.folder / "out.key", "keys", confirmed_only=True)
    if begun:
        user.session.poll()
    swap(name)
    user.wait()
    assert (user.folder / "out.key").read_text().split()[1:] == ["dog%1:05:00::"]


@replaceable
@pytest.mark.parametrize("fate", [swap, lambda name: name.unlink()])
def test_quitting_just_after_the_file_went_keeps_the_work(user, name, fate):
    fate(name)
    window = user.start()
    window.files.earlier_work()[0].resume()
    assert decisions_in(window.desk.project.path) == (1, ())


@replaceable
def test_work_that_cannot_be_recovered_is_not_closed_in_silence(user, name, monkeypatch):
    def full(project):
        raise WorkbenchError("The disk is full.")

    monkeypatch.setattr("workbench.gui.desk.recover", full)
    swap(name)
    user.qtbot.waitUntil(
        lambda: bool(user.dialog and "Not saved" in user.window.status.saved.text())
    )
    assert "Use Save As now" in user.dialog.text()
    user.press("Return", "Ctrl+W")
    assert "Saving your work is not finished" in user.dialog.text()


def test_the_window_says_when_a_copy_is_written_into_its_file(user, name):
    shutil.copy(name.with_name("other.wbp"), name)
    user.qtbot.waitUntil(lambda: bool(user.dialog))
    assert "wrote a different copy over corpus.wbp" in user.dialog.text()
    user.press("Return")
    assert user.state.decisions == ()


def test_an_export_outlives_the_naming_of_its_project(user):
    window = user.start_on(TEXT)
    user.session.export(user.folder / "out.csv", "csv")
    user.session.poll()
    window.files.save_as(user.folder / "named.wbp")
    user.until(lambda: not user.session.exporting)
    assert "barked" in (user.folder / "out.csv").read_text()


def paste_into_sample(window):
    window.files.paste()
    QApplication.activeModalWidget().accept()


WAYS_OUT = {
    "close": lambda window: window.action_bars.actions["Close Project"].trigger(),
    "quit": lambda window: window.action_bars.actions["Quit"].trigger(),
    "log out": lambda window: window.windowHandle().close(),
    "sample": open_sample,
    "project": lambda window: window.files.open([window.files._folder / "other.wbp"]),
    "earlier work": lambda window: window.files.unsaved()[0].resume(),
    "text after sample": lambda window: window.files.open([window.files._folder / "text.txt"]),
    "paste after sample": paste_into_sample,
}


def test_every_way_out_of_a_project_asks_about_a_waiting_export(user, monkeypatch):
    Project.create(user.folder / "other.wbp").close()
    window = user.start_on(TEXT)
    user.press("1", "Ctrl+Shift+F6")
    project = window.desk.project
    with monkeypatch.context() as waiting:
        waiting.setattr(Session, "_start_export", lambda *_: None)
        user.session.export(user.folder / "out.csv", "csv")
        for way, leave in WAYS_OUT.items():
            leave(window)
            assert "An export is not finished" in user.dialog.text(), way
            user.dialog.close()
            assert window.desk.project is project
    user.until((user.folder / "out.csv").exists)


def test_closing_without_the_export_leaves_no_part_of_it(user):
    window = user.start_on(TEXT)
    user.session.export(user.folder / "out.csv", "csv")
    user.session.poll()
    (user.folder / f".out.csv.{user.session._writing.pid}.partial").touch()
    WAYS_OUT["close"](window)
    next(b for b in user.dialog.buttons() if b.text() == "Close Project").click()
    assert not window.desk.is_open
    assert not user.session.exporting
    assert not list(user.folder.glob("*out.csv*"))


def test_leaving_asks_about_a_merge_and_about_texts_being_read(user, name):
    window = user.window
    window.component(ColleagueCommands).merge(name.with_name("other.wbp"))
    WAYS_OUT["close"](window)
    assert "Merging other.wbp is not finished" in user.dialog.text()
    user.dialog.close()
    user.session.imports.add_text("pasted", "Rain fell.")
    WAYS_OUT["quit"](window)
    assert "Reading your texts is not finished" in user.dialog.text()


def test_opening_the_open_project_keeps_its_undo_history(user, name):
    user.window.files.open([name])
    user.press("Ctrl+Z")
    assert decisions_in(name) == (0, ())


@replaceable
def test_merging_the_two_brings_in_a_document_that_only_the_other_copy_has(user, name):
    with Project(name.with_name("other.wbp")) as theirs:
        (sentence,) = theirs.document(theirs.add_text("rain", "Rain fell.")).sentences
        decide(theirs, sentence, THEIRS)
    swap(name)
    user.press("1")
    user.click_button("Merge the Two")
    user.until(user.window.recovery.isHidden)
    with Project(name) as merged:
        _, added = merged.documents
        assert (added.name, merged.decisions(added.sentences[0])) == ("rain", (THEIRS,))

import shutil
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from tests.conftest import INPUTS
from workbench.analysis.jobs import Settings
from workbench.gui.desk import Desk
from workbench.gui.status import SetupBanner
from workbench.session.session import Session, SessionEvents


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing.txt", None, "Cannot read"),
        ("photo.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        ("broken.wbp", b"SQLite format 3\0" + b"torn" * 500, "damaged"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_cause(user, tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_bytes(content)
    window = user.start(tmp_path / name)
    assert name in user.dialog.text()
    assert cause in user.dialog.text()
    user.press("Return")
    user.click_button("Try the sample")
    assert window.windowTitle() == "sample.txt - Sense Workbench"


def test_an_empty_file_is_a_document_with_a_note(user):
    window = user.start(INPUTS / "blank.txt")
    assert "blank.txt is empty" in window.notes.message.text()
    user.press("Return", "PgDown", "Right", "Ctrl+Return", "1")
    assert user.rows("Documents") == [["blank.txt", "0%", "0%"]]
    user.press("Ctrl+Z")
    assert window.notes.isHidden()


def test_the_news_of_an_export_goes_by_itself_but_other_notes_stay(user, qtbot, monkeypatch):
    monkeypatch.setattr("workbench.gui.status._SUCCESS_MS", 1)
    window = user.start_on("The dog barked.")
    window.desk.exported.emit(user.folder / "out.xml")
    assert window.notes.isVisible()
    qtbot.waitUntil(window.notes.isHidden)
    window.desk.exported.emit(user.folder / "out.xml")
    window.desk.noted.emit("Something else.")
    qtbot.wait(30)
    assert window.notes.isVisible()


def test_a_project_that_was_never_closed_reopens_at_its_last_decision(user, qtbot, tmp_path):
    window = user.start_on("The dog barked. The cat slept. The bird sang. The fish swam.")
    user.press("PgDown", "PgDown", "Return")
    annotator = window.desk.project.annotator
    shutil.copy(window.desk.project.path, tmp_path / "left.wbp")
    window = user.start(tmp_path / "left.wbp")
    assert user.selected == "bird"
    qtbot.waitUntil(lambda: f"left.wbp, as {annotator}" in window.status.saved.text())

    user.press("PgUp")
    user.start(tmp_path / "left.wbp")
    assert user.selected == "cat"


def test_unsaved_work_is_offered_again_and_can_be_discarded(user):
    user.start(INPUTS / "clean.txt")
    user.press("Return")
    decisions = user.state.decisions
    user.start()
    user.click_button("Resume")
    assert user.state.decisions == decisions != ()

    user.start(INPUTS / "clean.txt")
    user.click_button("Resume It")
    assert user.state.decisions == decisions

    window = user.start()
    user.click_button("Discard")
    user.click_button("Discard")
    assert window.files.earlier_work() == []


def test_pasted_verse_keeps_its_lines_and_its_characters(user):
    window = user.start()
    QGuiApplication.clipboard().setText("the tide\u00a0comes in\nthe gulls go out")
    user.press("Ctrl+V", "Tab", "Space", "Ctrl+Return")
    assert len(window.place.document.sentences) == 2
    assert user.state.sentence.text == "the tide\u00a0comes in"


def test_a_file_can_be_opened_with_one_sentence_per_line(user, tmp_path):
    (tmp_path / "verse.txt").write_text("the tide comes in\nthe gulls go out\n")
    user.start()
    user.press("Ctrl+Shift+O")
    user.type("verse.txt")
    user.press("Return")
    assert [row[1] for row in user.rows("Sentences")] == ["the tide comes in", "the gulls go out"]


def test_exporting_confirmed_senses_only_asks_before_replacing(user, tmp_path):
    exported = tmp_path / "text-tagged.key"
    exported.write_text("earlier")
    user.start_on("The dog broke the glass.")
    user.press("1", "Ctrl+E")
    user.type("Sense")
    assert user.dialog.confirmed_only.isChecked()
    user.press("Return")
    assert exported.read_text() == "earlier"
    user.click_button("Replace")
    assert [line.split()[1] for line in exported.read_text().splitlines()] == ["dog%1:05:00::"]


def test_the_list_of_formats_shows_what_a_typed_extension_will_write(user):
    user.start_on("The dog broke the glass.")
    user.press("Ctrl+E")
    user.type("Raganato")
    for name, shown in [("a.png", "(.png)"), ("a.data.xml", "Raganato")]:
        user.dialog.file.setText(name)
        assert shown in user.dialog.format.currentText()


def test_a_removed_document_comes_back_with_its_decisions(user):
    window = user.start_on("The dog broke the glass.")
    user.press("Return", "Ctrl+Shift+Del")
    assert window.welcome.isVisible()
    user.press("Ctrl+Z")
    assert user.target("dog").decision


@pytest.mark.parametrize(
    ("action", "left"), [("Remove Document", None), ("Merge with Next Sentence", 1)]
)
def test_a_file_opened_twice_does_not_make_the_next_edit_pass_for_a_new_document(
    user, tmp_path, action, left
):
    window = user.start_on("The dog barked. The cat slept. The bird sang.")
    window.place.step_sentence(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Session, "busy", True)  # As during the analysis of a long text.
        window.files.open([tmp_path / "text.txt"])
        user.until(lambda: not user.session.reading)
        window.action_bars.actions[action].trigger()
    user.wait()
    assert (window.place.index if window.place.document else None) == left


def test_the_first_run_shows_progress_and_offers_to_try_again(qtbot, user):
    user.start()  # A click waits for the real session, which only a window polls.
    session = SimpleNamespace(
        poll=SessionEvents, busy=True, setup_error="", preparing=("WordNet", 1, 4)
    )
    session.front, session.inventory_changed = SimpleNamespace(request=None), False
    session.retry = lambda: setattr(session, "setup_error", "")
    owner, chosen, session.settings = QObject(), [], Settings("best")
    banner = SetupBanner(Desk(session, owner), chosen.append)
    qtbot.addWidget(banner)
    qtbot.waitUntil(lambda: "WordNet" in banner.message.text())
    session.preparing, session.setup_error = None, "WordNet could not be fetched."
    qtbot.waitUntil(lambda: "could not be fetched" in banner.message.text())
    user.click_button("Use the fast model", banner)
    assert chosen == ["fast"]
    user.click_button("Try Again", banner)
    qtbot.waitUntil(banner.isHidden)

"""The window shows and exports as a person's only what they decided."""

import json

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from workbench.editing import choices
from workbench.model.decisions import SenseDecision, of_kind

BANKS = "We sat on the bank of the river. The bank lent us money. A bank closed."
TRUTH = (
    "It is a truth universally acknowledged, that a single man in possession of a good fortune, "
    "must be in want of a wife."
)


def export(user, name, scope=0):
    user.press("Ctrl+E")
    user.dialog.scope.setCurrentIndex(scope)
    user.dialog.file.setText(name)
    user.press("Return")
    return (user.folder / name).read_text(encoding="utf-8")


def bulk_marks(user):
    project = user.window.desk.project
    found = (project.decisions(s) for s in project.documents[0].sentences)
    return [[d.bulk for d in of_kind(decisions, SenseDecision)] for decisions in found]


@pytest.fixture
def banks(user):
    user.start_on(BANKS)
    user.click_word("bank")
    user.press("Ctrl+F")


def test_diagrams_and_this_sentence_are_exported_with_the_linkage_on_show(user):
    user.start_on("She saw the man with a telescope in the park. It rained.")
    user.press("Alt+Right", "Alt+Right", "Alt+Right")
    assert "Linkage 4 of" in export(user, "one.svg", scope=1)
    assert "Linkage 4 of" in export(user, "all.tex")
    written = json.loads(export(user, "one.jsonl", scope=1))
    links = [(k["left"], k["right"], k["label"]) for k in written["links"]]
    assert links == [(k.left, k.right, k.label) for k in user.state.linkage.links]
    assert (written["rank"], written["status"]) == (4, "suggested")
    assert json.loads(export(user, "all.jsonl").splitlines()[0])["rank"] == 1


def test_the_dialog_leaves_suggestions_out_of_keys_unless_asked_and_out_of_gold(user):
    user.start_on("The dog broke the glass.")
    user.press("1")
    assert len(export(user, "typed.key").splitlines()) == 1
    user.press("Ctrl+E")
    user.dialog.file.setText("more.key")
    user.click_button("Confirmed senses only")
    user.press("Return")
    assert len((user.folder / "more.key").read_text().splitlines()) == 3
    user.press("Ctrl+E")
    user.click_button("Confirmed senses only")
    user.dialog.file.setText("a.gold.key")
    assert not user.dialog.confirmed_only.isEnabled()
    user.press("Return")
    assert len((user.folder / "a.gold.key").read_text().splitlines()) == 1


def test_confirming_many_lines_is_bulk_by_enter_or_by_number(user, banks):
    user.press("Ctrl+A", "Return")
    assert bulk_marks(user) == [[True]] * 3
    user.press("Ctrl+Z", "Ctrl+A", "2")  # The model's own guess, but for the river's bank.
    assert bulk_marks(user) == [[False], [True], [True]]
    user.press("Ctrl+A", "2")
    assert bulk_marks(user) == [[False], [True], [True]]
    user.press("Up", "2")
    assert bulk_marks(user) == [[False], [False], [True]]


def test_a_key_held_down_confirms_nothing_more(user, banks):
    user.press("Return")
    for key, text in ((Qt.Key.Key_Return, "\r"), (Qt.Key.Key_2, "2")):
        held = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text, True)
        QApplication.sendEvent(user.page.table, held)
        user.wait()
    assert bulk_marks(user) == [[False], [], []]


def test_an_arc_read_off_a_drawn_link_is_not_the_persons(user):
    window = user.start_on(TRUTH)
    window.place.decide(choices.draw_link, user.token("truth"), user.token("that"), "TH")
    user.wait()
    assert [arc.look in ("own", "accepted") for arc in user.arcs("truth", "that")] == [True]
    assert {arc.look for arc in user.view.drawn.picture.tree} <= {"sure", "doubtful", "guess"}
    assert "HeadSource=human" not in export(user, "drawn.conllu")
    window.place.decide(choices.set_head, user.token("want"), user.token("truth"), "acl")
    user.wait()
    assert [arc.text for arc in user.view.drawn.picture.tree if arc.look == "accepted"] == ["acl ✓"]
    assert export(user, "set.conllu").count("HeadSource=human") == 1

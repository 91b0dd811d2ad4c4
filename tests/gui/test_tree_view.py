import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

from workbench.gui.diagram.picture import rivals_of
from workbench.model.decisions import HeadDecision, RejectedHeadDecision, TreeDecision, of_kind

TEXT = "She saw the man with a telescope. The police shot the man in the park with a gun."


@pytest.fixture
def window(user):
    return user.start_on(TEXT)


def arc_of(user, word):
    return user.view.drawn.picture.tree[user.token(word) - 1]


def place_of(arc):
    return arc.head, arc.relation


def test_a_click_rejects_an_arc_and_a_number_picks_a_rival(user, window):
    first = arc_of(user, "telescope")
    user.click_arc(first)
    assert user.state.decisions == (RejectedHeadDecision(7, *place_of(first)),)
    assert place_of(arc_of(user, "telescope")) != place_of(first)
    rival = rivals_of(user.state, user.view.arc)[0]
    user.press("1")
    assert HeadDecision(7, *place_of(rival)) in user.state.decisions
    assert user.target("telescope").decision is None


def test_a_click_on_the_line_rules_out_the_head_and_one_on_its_ghost_takes_that_back(user, window):
    first = arc_of(user, "telescope")
    user.click(user.view.viewport(), user.view.point_of(first) + QPoint(60, 0))
    assert user.state.decisions == (RejectedHeadDecision(7, first.head),)
    user.click_arc(user.view.drawn.picture.tree[-1])
    assert user.state.decisions == ()


def test_a_drag_from_under_a_word_sets_a_head_and_typing_relabels(user, window):
    below = QPoint(0, 70)
    user.drag(user.view.point_of(1) + below, user.view.point_of(7) + below)
    assert user.state.decisions == (HeadDecision(7, 1, ""),)
    user.press("A")
    user.type("ppos")
    assert user.dialog.search.text() == "appos"
    user.press("Return")
    assert arc_of(user, "telescope").text == "appos ✓"


def test_a_head_is_set_from_the_keyboard_by_its_first_letters(user, window):
    user.click_word("telescope")
    user.press("Ctrl+Shift+H")
    user.type("Sh")
    user.press("Return")
    assert user.state.decisions == (HeadDecision(7, 1, ""),)


def test_a_broken_rule_is_named_and_holds_the_user_at_the_sentence(user, window):
    user.press("Ctrl+Shift+V")
    user.click_word("the")
    user.press("Shift+Down", "A")
    user.type("ux")
    user.press("Return")
    assert "rel-upos-aux" in window.diagram.notice.message.text()
    assert arc_of(user, "the").look == "invalid"
    user.press("Alt+Return")
    assert window.place.index == 0


def test_on_trees_alone_one_key_finishes_a_sentence(user, window):
    user.press("Ctrl+Shift+V")
    assert not user.view.drawn.picture.links
    assert not window.named_actions["Accept Linkage"].isVisible()
    first = user.state.id
    user.press("Alt+Return")
    assert of_kind(window.desk.project.decisions(first), TreeDecision)
    assert user.session.backlog.known_summary(first).status == "done"
    assert user.rows("Documents")[0][2] == "50%"
    assert (window.place.index, window.place.dependent) == (1, window.trees.question)
    user.press("Ctrl+T")
    assert user.view.drawn.picture.links and not user.view.drawn.picture.tree
    user.press("Ctrl+Z")
    assert (window.place.layers, window.place.index) == ("trees", 1)


def test_f3_stops_on_each_doubtful_arc(user, window):
    user.press("Ctrl+Shift+V", "PgDown")
    doubtful = sorted(window.trees.doubtful)
    assert doubtful
    user.click_word("The")
    for token in doubtful:
        user.press("F3")
        assert window.place.dependent == token


def test_a_picture_compares_a_correction_with_the_first_suggestion(user, window, tmp_path):
    user.click_arc(arc_of(user, "telescope"))
    user.press("PgDown", "PgUp", "Ctrl+I")
    dialog = user.dialog
    dialog.other.setCurrentIndex(1)
    assert {"Suggested", "Corrected"} <= {label.text for label in dialog.preview.drawing.labels}
    dialog.save(tmp_path / "pair.svg")
    assert "stroke-dasharray" in (tmp_path / "pair.svg").read_text("utf-8")
    user.press("Ctrl+Shift+G")
    assert b">nsubj<" in QGuiApplication.clipboard().mimeData().data("image/svg+xml").data()
    QGuiApplication.clipboard().clear()

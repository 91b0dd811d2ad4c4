from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.gui.user import SHIFT
from workbench.editing import choices
from workbench.gui.panels.phrases import indented
from workbench.model.decisions import LinkDecision, NoParseDecision
from workbench.model.linkage import Link

LONG = (
    "When the rain had stopped and the children had gone back to the school on the hill, the old "
    "farmer who lived beside the river walked slowly to the market with two baskets of apples, "
    "hoping that the baker would buy them for a fair price before the other sellers arrived from "
    "the villages in the north of the valley."
)


@pytest.fixture
def window(user):
    started = user.start_on("She saw the man with a telescope.")
    user.press("Ctrl+T")
    return started


def attachment(user):
    return (user.arcs("saw", "with") + user.arcs("man", "with"))[0]


def test_a_click_on_the_ghost_takes_a_rejection_back(user, window):
    count, picture = user.parse.count, user.view.drawn.picture
    user.click_arc(attachment(user))
    user.click_arc(next(arc for arc in user.view.drawn.picture.links if arc.look == "rejected"))
    assert (user.state.decisions, user.parse.count) == ((), count)
    assert user.view.drawn.picture == picture


def test_hovering_says_what_either_choice_would_leave(user, window):
    arc, count = attachment(user), user.parse.count
    QTest.mouseMove(window.windowHandle(), user.view.mapTo(window, user.view.point_of(arc)))
    heading, detail = window.diagram.caption.heading.text(), window.diagram.caption.detail.text()
    assert "reposition" in heading
    user.click_arc(arc)
    assert f"Reject (click or Del) leaves {user.parse.count}." in detail
    assert f"Shift+Enter) leaves {count - user.parse.count}." in detail


def test_accepting_one_attachment_rules_out_the_other_in_one_undo_step(user, window):
    user.click_arc(attachment(user), SHIFT)
    looks = {arc.look for arc in user.arcs("saw", "with") + user.arcs("man", "with")}
    assert looks == {"accepted"}
    user.press("Ctrl+Z")
    assert user.state.decisions == ()


def test_arcs_can_be_judged_from_the_keyboard(user, window):
    user.click_word("man")
    user.press("Shift+Right")
    link = window.place.link
    assert link.right == user.token("man")
    user.press("Del")
    assert link not in user.state.linkage.links
    user.press("Del")
    assert user.state.decisions == ()

    question = user.parse.question
    user.press("Ctrl+K", "Shift+Return")
    assert question in user.state.linkage.links
    assert window.place.link == user.parse.question != question


def test_the_link_checker_marks_the_question_and_answers_it(user, window):
    rows, count = user.rows("Links"), user.parse.count
    counts = [int(row[2]) for row in rows]
    assert counts == sorted(counts, reverse=True)
    (asked,) = [row for row in rows if row[0] == "★ ask next"]
    user.click_cell("Links", asked, "✗ Reject")
    assert user.parse.count == count - int(asked[2])


def test_the_part_of_speech_checker_changes_the_senses(user):
    user.start_on("They saw her duck.")
    other = "VERB, verb" if user.target("duck").pos == "NOUN" else "NOUN, noun"
    user.click_cell("Parts of speech", ["duck", other], "✓ Accept")
    assert user.target("duck").pos == other[:4]
    assert user.window.senses.part_of_speech.text() == other[-4:]


def test_stepping_accepting_and_invalidating_linkages(user, window):
    first, count = user.state.linkage.links, user.parse.count
    user.press("Alt+Right")
    second = user.state.linkage.links
    assert second != first
    assert window.action_bars.linkage.text() == f"Linkage 2 of {count}"
    user.press("Ctrl+L")
    assert (user.parse.count, user.state.linkage.links) == (1, second)
    user.press("Ctrl+L", "Ctrl+Shift+L")
    assert (user.parse.count, user.state.linkage.links) == (count - 1, second)


def draw(user, one, other):
    user.drag(*(user.view.point_of(user.token(word)) for word in (one, other)))


def test_a_drawn_link_that_the_grammar_lacks_is_kept_as_ones_own(user, window):
    draw(user, "telescope", "She")
    user.type("AN")
    user.press("Return")
    assert user.parse.own_links == (Link(1, 7, "AN"),)
    user.click_arc(user.arcs("She", "telescope")[0])
    assert user.state.decisions == ()


def test_decisions_in_conflict_are_named_and_one_can_be_dropped(user, window):
    for ends in ((2, 5), (4, 7)):  # Drawn, the second would replace the first.
        window.place.decide(choices.sentence_edit, "link", [LinkDecision(*ends, "", True)])
        user.wait()
    assert "Drop one" in window.diagram.notice.message.text()
    user.click_button("“man” and “telescope”")
    assert user.state.decisions == (LinkDecision(2, 5, "", True),)
    assert not window.diagram.notice.isVisible()


def test_single_links_are_relabelled_and_deleted_and_the_rest_stay(user, window):
    def drawn():
        arcs = user.view.drawn.picture.links
        return {(arc.left, arc.right): arc.link.label for arc in arcs if arc.look != "rejected"}

    expected = drawn() | {(3, 4): "AN"}
    user.click_word("man")
    user.press("Shift+Up", "A")
    user.dialog.search.setText("AN")
    user.press("Return")
    assert drawn() == expected
    user.click_arc(user.arcs("a", "telescope")[0], Qt.KeyboardModifier.ControlModifier)
    del expected[6, 7]
    assert drawn() == expected


def test_a_fragment_is_named_and_one_link_is_added_to_attach_it(user):
    window = user.start_on(
        "The wedding was planned for Dublin's famous Castle Hotel on K Street a few blocks away."
    )
    user.press("Ctrl+T", "Alt+Right")
    assert user.arcs("planned", "away")[0].look == "doubtful"
    user.press("Alt+Left")
    user.click_button("Yes")
    assert "“a few blocks away”" in window.diagram.caption.heading.text()
    before = {arc.link for arc in user.view.drawn.picture.links}
    draw(user, "Street", "away")
    user.click_button("Leave the other")
    user.type("Mp")
    user.press("Return")
    assert {arc.link for arc in user.view.drawn.picture.links} == {*before, Link(13, 17, "Mp")}


def test_marking_no_right_parse(user, window):
    user.press("Ctrl+Shift+P")
    assert user.state.decisions == (NoParseDecision(),)
    user.click_button("Take Back")
    assert user.state.decisions == ()


def test_phrase_structure_is_shown_and_copied(user, window):
    user.press("Ctrl+5")
    user.click_button("Copy")
    assert QGuiApplication.clipboard().text() == user.state.analysis.phrases
    assert window.phrases.text.toPlainText().split() == user.state.analysis.phrases.split()


def test_nested_phrases_line_up():
    assert indented("(S (NP we) (VP ate (NP fish)) .)").splitlines() == [
        "(S (NP we)",
        "   (VP ate",
        "       (NP fish))",
        "   .)",
    ]


def test_a_sixty_word_sentence_wraps_and_scrolls_with_the_selection(user):
    window = user.start_on(LONG)
    drawn = user.view.drawn
    assert len(drawn.rows) > 2 and not user.view.horizontalScrollBar().maximum()
    assert not any(a.label.intersects(b.label) for a, b in combinations(drawn.shapes, 2))
    for shape in drawn.shapes:
        assert drawn.arc_at(shape.label.center()) == shape.arc
    window.place.select_word(user.token("valley"))
    assert user.view.viewport().rect().contains(user.view.point_of(window.place.token))

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from workbench.editing.project import Project
from workbench.gui.help.hints import open_sample
from workbench.model.decisions import NoteDecision


@pytest.fixture
def senses(user):
    return user.start_on("The dog broke the glass. It ran.").senses


def numbers(user, word):
    target = user.target(word)
    keys = [key for key, _ in target.senses]
    return [keys.index(key) + 1 for key in target.decision.keys] if target.decision else []


def click_sense(user, number, modifier=Qt.KeyboardModifier.NoModifier):
    rows = user.window.senses.list
    user.click(rows.viewport(), rows.visualRect(rows.model().index(number - 1)).center(), modifier)


def test_enter_confirms_the_likeliest_and_goes_on(user, senses):
    assert user.selected == "dog"
    likeliest = user.target("dog").likeliest[0]
    assert (senses.list.current.key, senses.list.current.likeliest) == (likeliest, True)
    user.press("Return")
    assert user.target("dog").decision.keys == (likeliest,)
    assert user.selected == "broke"
    assert (
        senses.list.viewport().rect().contains(senses.list.visualRect(senses.list.currentIndex()))
    )


def test_the_bars_are_as_long_as_the_probabilities(user, senses):
    image = senses.list.viewport().grab().toImage()

    def length(place):
        top = senses.list.visualRect(senses.list.model().index(place)).top()
        pixels = (image.pixelColor(x, top + 13) for x in range(image.width() - 64, image.width()))
        return sum(pixel.saturation() > 150 for pixel in pixels)

    for place, row in enumerate(senses.list.rows[:4]):
        assert length(place) == pytest.approx(56 * row.p, abs=2)


@pytest.mark.parametrize(("typed", "number"), [("7", 7), ("12", 12), ("01", 1)])
def test_digits_pick_a_sense(user, senses, typed, number):
    user.click_word("broke")
    user.type(typed)
    assert (numbers(user, "broke"), user.selected) == ([number], "glass")


def test_a_lone_digit_counts_after_a_pause_or_on_moving_away(user, senses):
    user.click_word("broke")
    user.type("2")
    user.qtbot.waitUntil(lambda: numbers(user, "broke") == [2])
    user.click_word("broke")
    user.type("3")
    user.press("Left")
    assert (numbers(user, "broke"), user.selected) == ([3], "dog")


def test_letters_filter_the_glosses(user, senses):
    user.type("sausage")
    assert [row.number for row in senses.list.rows] == [5]
    user.type("zz")
    user.press("Return")
    assert (user.state.decisions, user.selected) == ((), "dog")
    user.press("Backspace", "Backspace", "Return")
    assert numbers(user, "dog") == [5]


def test_a_click_picks_and_a_word_can_have_several_senses(user, senses):
    click_sense(user, 2, Qt.KeyboardModifier.ControlModifier)
    user.press("Down", "+")
    assert (numbers(user, "dog"), user.selected) == ([2, 3], "dog")
    user.press("Return", "Left")
    assert numbers(user, "dog") == [2, 3]
    click_sense(user, 3)
    assert (numbers(user, "dog"), user.selected) == ([3], "broke")


def test_confirming_the_rest_is_one_step_and_undo_returns_there(user, senses):
    user.press("2", "Ctrl+Return")
    assert user.selected == "ran"
    user.press("PgUp")
    assert all(target.decision for target in user.state.targets)
    user.press("PgDown", "Ctrl+Z")
    assert (user.selected, len(user.state.decisions), numbers(user, "dog")) == ("broke", 1, [2])


def test_verdicts_lemmas_and_notes(user, senses):
    user.press("Ctrl+Shift+N", "Ctrl+Shift+F", "F2")
    user.type("window")
    user.press("Return", "Shift+F2")
    user.type("ask <b>Ann</b>")
    user.press("Return")
    assert [t.decision and t.decision.verdict for t in user.state.targets] == [
        "name",
        "no-sense",
        None,
    ]
    assert senses.list.rows[0].name == "window#1"
    assert NoteDecision(5, "ask <b>Ann</b>") in user.state.decisions
    assert senses.remark.text() == "✎ ask <b>Ann</b>"


def test_one_key_steps_through_nested_collocations(user):
    user.start_on("He was charged with breach of trust with fraudulent intent.")
    user.click_text(0, user.token("breach"))
    readings = set()
    for _ in range(3):
        user.press("Ctrl+J")
        readings.add(user.window.place.target.lemma)
    assert readings == {"breach", "breach_of_trust", "breach_of_trust_with_fraudulent_intent"}


def test_wordnet_is_browsed_from_the_sense_or_from_any_word(user, senses):
    user.press("Ctrl+8")
    panel = user.window.docks.panel("WordNet")

    def branches():
        items = map(panel.tree.topLevelItem, range(panel.tree.topLevelItemCount()))
        return {item.text(0).partition(" (")[0]: item for item in items}

    canine = next(item for item in branches()["Hypernym"].takeChildren() if "canid" in item.text(0))
    assert next(iter(canine.children())).text(0).startswith("carnivore")
    user.type("snored")
    user.press("Return")
    assert panel.title.text().startswith("snore#1, verb")
    assert branches()["Entailment"].child(0).text(0).startswith("sleep")
    assert branches()["Verb frames"].child(0).text(0) == "Somebody ----s"
    assert user.state.decisions == ()


@pytest.mark.parametrize("action", ["Start a Sentence at This Word", "Remove Document"])
def test_a_digit_that_still_waits_tags_no_other_word_when_the_text_changes(user, action):
    window = user.start_on("He broke the window.")
    user.click_word("broke")
    QTest.keyClick(window, "1")
    window.action_bars.actions[action].trigger()
    user.wait()
    assert not window.error_reporter.messages
    assert window.desk.project.decision_counts() == {}


def test_a_digit_that_still_waits_goes_to_its_own_project_when_another_is_opened(user, tmp_path):
    window = user.start_on("He broke the window.")
    window.files.save_as(tmp_path / "first.wbp")
    user.click_word("broke")
    QTest.keyClick(window, "1")
    open_sample(window)
    user.wait()
    assert window.desk.project.decision_counts() == {}
    with Project(tmp_path / "first.wbp") as first:
        assert [decision.lemma for decision in first.decisions(1)] == ["break"]

"""Correcting texts, joining words, adding senses, and working with a second annotator."""

from workbench.editing.annotators.handing_out import hand_out
from workbench.editing.annotators.merging import merge
from workbench.editing.documents.corrections import retype_sentence
from workbench.editing.edits import Decide
from workbench.editing.project import Project
from workbench.gui.commands.colleagues import ColleagueCommands
from workbench.model.decisions import NoteDecision, SenseDecision


def sentences(user):
    return [row[1] for row in user.rows("Sentences")]


def test_fixing_a_typo_keeps_other_decisions_and_lists_what_lapsed(user):
    window = user.start_on("The dog broke the grass.")
    user.press("2")
    user.click_word("grass")
    user.press("2", "F9")
    user.type("blue glass")
    user.press("Ctrl+Return")
    assert sentences(user) == ["The dog broke the blue glass."]
    assert user.target("dog").decision
    assert "grass" in window.diagram.notice.message.text()
    user.press("Shift+F9")
    assert len(user.dialog.table.rows) == 1
    user.press("Esc", "Ctrl+Z")
    assert user.target("grass").decision
    assert not window.diagram.notice.isVisible()


def test_a_correction_keeps_windows_line_ends_and_emoji(user, tmp_path):
    (tmp_path / "a.txt").write_bytes("We 🎣 sat\r\nby teh\r\nriver.".encode())
    window = user.start(tmp_path / "a.txt")
    before = window.desk.project.text(window.place.document.id)
    user.click_word("teh")
    user.press("F9")
    user.type("the")
    user.press("Ctrl+Return")
    assert window.desk.project.text(window.place.document.id) == before.replace("teh", "the")


def test_sentences_and_tokens_are_split_and_merged(user):
    user.start_on("It rained we ate icecream.")
    user.click_word("we")
    user.press("F8")
    assert sentences(user) == ["It rained", "we ate icecream."]
    user.press("Shift+F8")
    user.click_word("icecream")
    user.press("Ctrl+B", "Home", "Right", "Right", "Right", "Space")
    user.press("Return")
    assert user.state.sentence.forms[-3:] == ["ice", "cream", "."]
    user.click_word("ice")
    user.press("Ctrl+Shift+B")
    assert user.state.sentence.forms[-2:] == ["icecream", "."]


def test_separated_words_are_joined_given_a_new_sense_and_split(user):
    window = user.start_on("She texted him back. He texted her back.")
    for _ in range(2):
        user.click_word("texted")
        user.press("Ctrl+Shift+J", "Right", "Right", "Space", "Return")
        assert user.selected == "texted back"
        if not window.senses.list.rows:
            user.press("Ctrl+N")
            user.type("answer by phone message")
            user.press("Return")
            assert user.target("back").decision
            user.press("PgDown")
    assert [row.gloss for row in window.senses.list.rows] == ["answer by phone message"]
    user.press("Ctrl+Shift+I")
    assert user.selected == "texted"


def test_a_second_annotator_is_merged_compared_and_adjudicated(user, tmp_path):
    user.start_on("The dog broke the glass.")
    user.press("Ctrl+Shift+Y")
    user.type("first")
    user.press("Return", "1", "7", "2", "Ctrl+S", "Return", "Ctrl+U")
    user.type("second")
    user.click_button("Hide the model")
    user.press("Return", "Return")
    user.until(lambda: "Wrote" in user.window.notes.message.text())

    window = user.start(tmp_path / "text-copy.wbp")
    assert user.state.decisions == ()
    assert {row.p for row in window.senses.list.rows} == {None}
    user.press("1", "8", "3")

    window = user.start(tmp_path / "text.wbp")
    user.press("Alt+6", "Alt+U")
    user.type("text-copy.wbp")
    user.press("Return")
    user.until(lambda: user.page.figures.rows)
    assert user.rows(user.page.figures)[0][:3] == ["All senses", "3", "0.33"]
    user.press("2", "1")
    assert [row[2:] for row in user.rows(user.page.table)] == [
        ["broke", "break#7", "break#8", "✓ break#8"],
        ["glass", "glass#2", "glass#3", "✓ glass#2"],
    ]
    signed = window.desk.project.file.decisions.of(user.state.id)
    assert {s.annotator for s in signed} == {"first", "second", "adjudicated"}
    user.press("Ctrl+Z")
    user.until(lambda: user.rows(user.page.table)[1][5] == "")


def test_a_decision_made_while_a_copy_is_merged_stays_in_force(user, tmp_path):
    window = user.start_on("The dog barked.")
    hand_out(window.desk.project, tmp_path / "copy.wbp", "second")
    with Project(tmp_path / "copy.wbp") as copy:
        copy.apply(Decide("mark", [(user.state.id, SenseDecision((2,), "dog", "NOUN", "name"))]))
    # The other process reads the project as it was before the key.
    stale, seen = merge(window.desk.project, copy.path), window.desk.project.file.last_change()
    user.press("1")
    window.component(ColleagueCommands)._take(copy.path, seen, str, stale)
    user.until(lambda: "Merged 1 decision" in window.notes.message.text())
    assert user.target("dog").decision.keys == ("dog%1:05:00::",)


def test_a_merge_of_only_a_correction_and_a_take_back_is_made_and_reported(user, tmp_path):
    window = user.start_on("The dog barkd.")
    hand_out(window.desk.project, tmp_path / "copy.wbp", "second")
    with Project(tmp_path / "copy.wbp") as copy:
        copy.apply(Decide("mark", [(user.state.id, SenseDecision((2,), "dog", "NOUN", "name"))]))
        window.desk.project.apply(merge(window.desk.project, copy.path).edit)
        copy.undo()
        copy.apply(retype_sentence(copy, user.state.id, "The dog barked."))
    window.component(ColleagueCommands).merge(copy.path)
    user.until(lambda: "took back. Took 1 text correction." in window.notes.message.text())
    assert (user.state.sentence.text, user.state.decisions) == ("The dog barked.", ())


def test_what_another_window_decides_appears_here(user, tmp_path):
    user.start_on("The dog broke the glass.")
    user.press("Ctrl+S", "Return")
    theirs = SenseDecision((2,), "dog", "NOUN", "name", wordnet="3.0+modern")
    with Project(tmp_path / "text.wbp", "second") as other:
        other.apply(Decide("mark", [(user.state.id, theirs)]))
    user.qtbot.waitUntil(lambda: user.state.decisions == (theirs,))
    assert user.rows("Decisions")[0][1] == "second"


def test_a_colleagues_correction_waits_for_the_answer_to_an_open_question(user, tmp_path):
    window = user.start_on("The dog barked.")
    project, path = window.desk.project, tmp_path / "copy.wbp"
    hand_out(project, path, "second")
    with Project(path) as copy:
        copy.apply(retype_sentence(copy, 1, "Then the old dog barked."))
    user.click_word("dog")
    window.component(ColleagueCommands).merge(path)
    user.press("Shift+F2")
    user.until(lambda: not window.component(ColleagueCommands).task.busy)
    user.type("a pet")
    user.press("Return")
    user.until(lambda: user.state.sentence.text.startswith("Then"))
    assert user.state.decisions == (NoteDecision(user.token("dog"), "a pet"),)


def test_a_merge_goes_on_when_save_as_takes_its_file_away(user, tmp_path):
    window = user.start_on("The dog barked.")
    hand_out(window.desk.project, tmp_path / "copy.wbp", "second")
    with Project(tmp_path / "copy.wbp") as copy:
        copy.apply(Decide("mark", [(user.state.id, SenseDecision((2,), "dog", "NOUN", "name"))]))
    window.component(ColleagueCommands).merge(copy.path)
    window.files.save_as(tmp_path / "named.wbp")
    user.until(lambda: "Merged 1 decision" in window.notes.message.text())
    assert not window.error_reporter.messages

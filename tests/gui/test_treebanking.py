"""Features, samples and two annotators' trees, in the window."""

from tests.editing.annotators.test_syntax import HIGH, LOW, TEXT
from tests.editing.making import decide
from workbench import Project
from workbench.gui import theme
from workbench.model.decisions import FeatsDecision, NoteDecision


def test_a_words_features_are_edited_and_its_tag_follows(user):
    user.start_on("The sheep ran.")
    assert user.state.analysis.xpos[1] == "NNS"
    user.click_word("sheep")
    user.press("Alt+P")
    user.dialog.values["Number"].setCurrentText("Sing")
    user.dialog.values["Typo"].setCurrentText("Yes")
    user.press("Return")
    assert user.state.decisions == (FeatsDecision(2, "Number=Sing|Typo=Yes"),)
    assert user.state.analysis.xpos[1] == "NN"
    user.press("Alt+P")
    user.click_button("Use the Suggestions")
    assert user.state.decisions == ()


def test_a_treebank_is_first_offered_a_format_that_holds_trees(user):
    user.start_on("She ran.")
    user.press("Ctrl+Shift+V", "Ctrl+E")
    assert user.dialog.format.currentData() == "conllu"


def test_a_sample_is_handed_out_and_its_trees_are_settled_on_one_diagram(user, tmp_path):
    user.start_on(f"{TEXT} " * 6)
    user.press("Ctrl+S", "Return", "Ctrl+U")
    user.type("second")
    user.click_button("Only a random")
    user.dialog.size_.setValue(2)
    assert user.dialog.total.text().startswith("2 sentences in 1 document.")
    first, second = sorted(user.dialog.assignment.sentences(user.window.desk.project.documents))
    user.dialog.ok.click()
    user.press("Return")
    user.until(lambda: "Wrote" in user.window.notes.message.text())
    user.start(tmp_path / "text-copy.wbp")
    assert user.state.id == first
    user.press("PgDown", "PgDown")
    assert user.state.id == second

    window = user.start(tmp_path / "text.wbp")
    with Project(tmp_path / "text-copy.wbp") as copy:
        decide(copy, first, HIGH, NoteDecision(7, "She used it."))
    decide(window.desk.project, first, LOW)
    user.press("Alt+6", "Alt+U")
    user.type("text-copy.wbp")
    user.press("Return")
    user.until(lambda: user.page.figures.rows)
    assert user.rows(user.page.figures)[1][:3] == ["LAS", "8", "0.75"]
    assert user.page.detail.diagram.drawing
    for name, c in ("dark", theme.DARK), ("light", theme.LIGHT):
        user.window.preferences.choose_theme(name)
        assert user.page.detail.diagram.widget().grab().toImage().pixelColor(2, 2).name() == c.base
    assert "She used it." in user.page.detail.notes[1].text()
    user.press("1", "2")
    assert [row[2:] for row in user.rows(user.page.table)] == [
        ["man", "obj of saw", "iobj of saw", "✓ obj of saw"],
        ["telescope", "nmod of man", "obl of saw", "✓ obl of saw"],
    ]
    user.click_button("Export table")
    user.press("Return")
    assert "UAS,8,0.875" in (tmp_path / "text-agreement.csv").read_text("utf-8")

"""Queries in the window: typing, building and mending them, and editing what they find."""

from workbench.gui.actions import help_dialog
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.help.queries_page import EXAMPLES
from workbench.model.decisions import FeatsDecision, head_decisions, of_kind
from workbench.search.engine import parse_query
from workbench.search.plain import Query

TEXT = "She gave money and he gave bread. We ate fish. Zorblat Bank has a bank account."


def ask(user, text):
    user.press("Alt+3", "Ctrl+F")
    user.type(text)
    user.press("Return")
    return user.rows(user.page.table)


def test_a_mistake_is_selected_and_an_example_runs(user):
    window = user.start_on(TEXT)
    assert ask(user, '[lemma="give"] [upso="NOUN"]') == []
    assert user.page.bar.text.selectedText() == "upso"
    assert "Did you mean upos?" in user.page.table.placeholder
    user.type("upos")
    user.press("Return")
    assert [row[2] for row in user.rows(user.page.table)] == ["gave money", "gave bread"]
    assert all(parse_query(query) for _, query in EXAMPLES)
    window.component(help_dialog).examples.opened.emit(EXAMPLES[0])
    user.wait()
    assert [row[2] for row in user.rows(user.page.table)] == ["gave", "gave"]


def test_clicks_build_a_query_and_its_lines_are_relabelled_in_one_step(user):
    window = user.start_on(TEXT)
    user.click_word("gave")
    user.press("Alt+Return", "Alt+K")
    canvas = user.dialog.canvas
    arc = next(arc for arc in canvas.picture.tree if arc.relation == "obj")
    user.click(canvas, canvas.point_of(arc))
    assert user.dialog.query.text() == "pattern { W1[lemma=give]; W2[upos=NOUN]; W1 -[obj]-> W2 }"
    user.click_button("Search")
    assert [row[2] for row in user.rows(user.page.table)] == ["gave money", "gave bread"]

    project, sentence = window.desk.project, user.state.id
    before = project.decisions(sentence)
    user.press("Ctrl+A", "Ctrl+Shift+H")
    user.dialog.word.setCurrentIndex(1)
    user.type("iobj")
    user.press("Return")
    heads = {d.token: d.relation for d in head_decisions(project.decisions(sentence))}
    assert (heads[1], heads[3], heads[7]) == ("nsubj", "iobj", "iobj")
    user.press("Ctrl+Z")
    assert project.decisions(sentence) == before

    user.press("Ctrl+A", "Ctrl+Shift+H")
    user.dialog.layer.setCurrentText("feature")
    user.type("Tense=Pres")
    user.press("Return")
    made = of_kind(project.decisions(sentence), FeatsDecision)
    assert ["Tense=Pres|VerbForm=Fin" in d.feats for d in made] == [True, True]


def test_a_name_and_a_word_of_a_multiword_are_shown_as_such_and_tagged(user):
    user.start_on(TEXT)
    assert [row[6] for row in ask(user, "bank")] == ["name", "multiword"]
    assert user.page.status.text().startswith("2 lines (1 in names and 1 in multiwords)")
    user.press("2")
    user.click_button("by itself")
    user.press("2")
    assert [(row[4], row[6]) for row in user.rows(user.page.table)] == [("✓ bank#2", "noun")] * 2


def test_lines_come_as_their_text_is_analysed_and_each_comes_once(user):
    window = user.start_on(TEXT)
    page = window.component(ConcordancePage)
    page.search(Query("lemma", "give"))
    user.wait()
    (user.folder / "more.txt").write_text("Nobody gives a fig. It was given away.")
    window.desk.session.imports.add_files([user.folder / "more.txt"])
    window.desk.wake()
    user.until(lambda: len(page.table.rows) >= 4 and not page.finder.searching.busy)
    assert [row[2] for row in user.rows(page.table)] == ["gave", "gave", "gives", "given"]


def test_a_part_of_speech_is_set_on_all_lines_in_one_step(user):
    user.start_on("We saw her duck. They saw her run.")
    assert len(ask(user, '[word="her"]')) == 2
    user.press("Ctrl+A", "Ctrl+Shift+H")
    user.dialog.layer.setCurrentText("part of speech")
    user.type("NOUN")
    user.press("Return")
    assert len(ask(user, '[word="her" & upos="NOUN"]')) == 2
    user.press("Alt+1", "Ctrl+Z")
    assert ask(user, '[word="her" & upos="NOUN"]') == []

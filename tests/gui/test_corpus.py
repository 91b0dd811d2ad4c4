"""The overview, the concordance and the word profile."""

import csv

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.gui.cut_off import cut_off
from workbench.editing.layers import SetLayers
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.taggers.model_switcher import ModelSwitcher

TEXTS = {
    "river.txt": "We sat on the bank of the river. The boys gave the ducks bread.",
    "town.txt": "The bank lent us money. A bank closed. She gave a speech. Hello.",
}


@pytest.fixture
def window(user, tmp_path):
    (tmp_path / "texts").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / "texts" / name).write_text(text)
    return user.start(tmp_path / "texts")


def search(user, kind, text):
    user.press("Alt+3", "Ctrl+F")
    user.page.bar.kind.setCurrentText(kind)
    user.type(text)
    user.press("Return")
    return [row[2] for row in user.rows(user.page.table)]


def senses(user):
    return [row[4] for row in user.rows(user.page.table)]


def test_the_overview_filters_by_state_and_opens_a_sentence(user, window):
    user.press("Return", "PgDown", "Ctrl+Shift+Return", "Ctrl+Shift+K")
    user.type("garbled")
    user.press("Return", "Alt+2")
    states = [row[6] for row in user.rows(user.page.sentences)]
    assert states == ["in progress", "done", "skipped: garbled", *["untouched"] * 3]
    user.page.status.setCurrentText("untouched")
    user.page.doubt.setValue(0.1)
    listed = [row[2] for row in user.rows(user.page.sentences)]
    assert listed[:2] == ["A bank closed.", "She gave a speech."]
    user.press("Return", "Shift+F3")
    assert (window.pages.title, user.state.sentence.text) == ("Sentence", "She gave a speech.")


def test_the_overview_counts_no_linkages_on_trees_alone(user, window):
    user.press("Alt+2")
    for links in (True, False, True):
        assert user.page.linkages.isVisible() == links
        assert user.page.sentences.isColumnHidden(3) != links
        window.desk.apply(SetLayers("trees" if links else "both"))
        user.wait()


def test_documents_are_renamed_and_moved_without_losing_the_place(user, window):
    user.press("PgDown", "Right", "Alt+D")
    place = user.state.id, window.place.token
    user.type("walk")
    user.press("Return", "Ctrl+Shift+PgDown")
    assert [row[0] for row in user.rows("Documents")] == ["town.txt", "walk"]
    assert (user.state.id, window.place.token) == place
    user.press("Ctrl+S", "Return")
    window = user.start(window.desk.project.path)
    assert (user.state.id, window.place.token) == place


def test_one_key_goes_to_the_next_doubt_and_passes_what_is_done(user, window):
    user.press("PgDown", "Ctrl+Shift+Return", "PgUp", "PgUp")
    visited = []
    for _ in range(8):
        user.press("F3")
        visited.append(user.state.sentence.text)
    assert "She gave a speech." in visited
    assert "The boys gave the ducks bread." not in visited


@pytest.mark.parametrize(
    ("kind", "text", "found"),
    [
        ("Lemma", "give", ["gave", "gave"]),
        ("Word or phrase", "the bank", ["the bank", "The bank"]),
        ("Part of speech", "adp", ["on", "of"]),
        ("Regular expression", r"\w+ey\b", ["money"]),
        ("Relation", "give", ["bread", "speech"]),
    ],
)
def test_searches(user, window, kind, text, found):
    assert search(user, kind, text) == found


def test_a_bad_pattern_is_explained(user, window):
    assert search(user, "Regular expression", "(") == []
    assert "no regular expression" in user.page.table.placeholder


def test_a_digit_tags_the_selected_lines_as_one_step_and_no_row_moves(user, window):
    user.click_word("bank")
    user.press("Ctrl+F")
    user.page.order.setCurrentText("right context")
    user.page.order.activated.emit(0)
    user.wait()
    rights = [row[3] for row in user.rows(user.page.table)]
    assert [right.split()[0] for right in rights] == ["closed.", "lent", "of"]
    user.press("Shift+Down", "2")
    assert senses(user)[:2] == ["✓✓ bank#2"] * 2  # Their own suggestion.
    user.press("7")
    assert senses(user)[2] == "✓ bank#7"
    user.press("Ctrl+Z", "Ctrl+Z", "3")
    assert [sense == "✓ bank#3" for sense in senses(user)] == [True, False, False]
    user.press("Ctrl+Z")
    assert not any("✓" in sense for sense in senses(user))
    assert [row[3] for row in user.rows(user.page.table)] == rights

    user.press("Ctrl+A", "3")
    assert search(user, "Sense", "bank#3") == ["bank"] * 3
    user.press("Del", "Down", "Shift+Return")
    assert (user.selected, user.state.sentence.text) == ("bank", "The bank lent us money.")


def test_the_concordance_keeps_its_search_when_the_tagger_changes(user, window):
    search(user, "Lemma", "bank")
    window.component(ModelSwitcher).switch_to("first-sense")
    user.press("Alt+1")
    user.until(lambda: not window.component(ModelSwitcher).busy)
    user.wait()
    user.press("Alt+3")
    assert (window.component(ModelSwitcher).model, len(user.rows(user.page.table))) == (
        "first-sense",
        3,
    )


def test_bulk_confirmation_is_previewed_marked_and_exported(user, window, tmp_path):
    search(user, "Lemma", "bank")
    user.press("Return", "Ctrl+Return")
    user.type("0")
    assert user.dialog.preview.text().startswith("That is 2 of 2 undecided lines. Expect about")
    user.press("Return", "Alt+X", "Return")
    assert [sense.split()[0] for sense in senses(user)] == ["✓", "✓✓", "✓✓"]
    with next(tmp_path.glob("**/*-lines.csv")).open(encoding="utf-8-sig") as file:
        assert [row["source"] for row in csv.DictReader(file)] == ["human", *["human-bulk"] * 2]


def test_correcting_the_text_keeps_the_concordance_true(user, window):
    search(user, "Lemma", "bank")
    user.press("Shift+Return", "F9")
    user.type("shore")
    user.press("Ctrl+Return", "Alt+3")
    assert [row[0] for row in user.rows(user.page.table)] == ["town"] * 2


def test_the_profile_counts_senses_and_leads_to_a_partners_lines(user, window):
    user.click_word("bank")
    user.press("7", "Alt+4")
    user.type("bank")
    user.press("Return")
    rows = user.rows(user.page.senses)
    assert next(row[3] for row in rows if row[1] == "bank#n#7") == "1"
    assert sum(int(row[2]) for row in rows) == 3
    view = user.page.view
    cursor = view.document().find("lend")
    cursor.setPosition(cursor.selectionStart() + 2)
    user.click(view.viewport(), view.cursorRect(cursor).center())
    assert [row[2] for row in user.rows(user.page.table)] == ["bank lent"]


def test_combinations_that_wordnet_lacks_lead_to_their_uses(user):
    user.start_on("A duck pond froze. Two duck ponds thawed. The duck pond is by the high school.")
    user.press("Alt+5")
    user.qtbot.waitUntil(lambda: not user.page.runner.tasks.busy, timeout=120_000)
    assert [row[:3] for row in user.rows(user.page.table)] == [["duck pond", "NOUN NOUN", "3"]]
    user.wait()
    assert [row[2] for row in user.rows(user.page.lines)] == [
        "duck pond",
        "duck ponds",
        "duck pond",
    ]
    user.press("Down", "Return")
    assert len(user.page.table.lines) == 3


def test_a_search_is_handed_on_between_the_pages(user, window):
    search(user, "Lemma", "give")
    user.press("Alt+4")
    assert user.page.view.sketch.profile.lemma == "give"
    user.press("Alt+7")
    assert len(user.page.result.table.matches) == 2
    user.type("bank")
    user.press("Return", "Alt+3")
    assert [row[2] for row in user.rows(user.page.table)] == ["bank"] * 3
    user.press("Alt+1")
    user.click_word("river")
    user.press("Alt+4")
    assert user.page.view.sketch.profile.lemma == "river"


def test_a_search_for_a_word_is_handed_on_and_cited_as_it_was_put(user, window):
    search(user, "Word or phrase", "money")
    user.press("Alt+4")
    assert user.page.view.sketch.profile.lemma == "money"
    user.press("Alt+7")
    assert user.page.result.query == "word “money”"


def test_a_search_does_not_outlast_its_project(user, window):
    search(user, "Word or phrase", "money")
    bar = user.page.bar
    window.desk.open(None)
    assert (bar.query.kind, bar.query.text) == ("lemma", "")


def test_long_words_are_whole_on_every_page_that_lists_them(user):
    window = user.start_on("An uncharacteristically tall man ate the blorfification. " * 3)
    user.click_word("uncharacteristically")
    user.press("Ctrl+F")
    user.press("Return", "Alt+9")
    user.page.word.setText("uncharacteristically")
    for page, table in {"3": "table", "4": "senses", "9": "uses", "8": "uses"}.items():
        user.press(f"Alt+{page}")
        assert getattr(user.page, table).rows, window.pages.title
        assert cut_off(window) == []


def test_a_digit_that_still_waits_tags_its_line_when_the_page_is_turned(user):
    window = user.start_on("He broke the window.")
    user.click_word("broke")
    user.press("Ctrl+F")
    QTest.keyClick(window.component(ConcordancePage).table, "1")
    window.return_to_diagram()
    assert user.target("broke").decision.keys == (window.desk.sense_keys("break", "VERB")[0],)


def test_a_click_on_a_heading_sorts_the_concordance_and_keeps_its_lines(user, window):
    def click(title):
        header = user.page.table.horizontalHeader()
        section = [column.title for column in user.page.table.columns].index(title)
        user.click(header.viewport(), QPoint(header.sectionViewportPosition(section) + 9, 5))
        return [row[3].split()[0] for row in user.rows(user.page.table)]

    user.press("Alt+3")
    assert click("Word") == click("Right") == []
    search(user, "Lemma", "bank")
    assert click("Document") == click("Word") == ["of", "lent", "closed."]
    assert click("Right") == ["closed.", "lent", "of"]

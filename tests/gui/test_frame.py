"""The window as a whole: its tabs and toolbars, and what stays whole, still and in view."""

from itertools import pairwise

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QLabel, QToolButton

from tests.gui.cut_off import cut_off
from workbench.gui.docks import PANELS
from workbench.gui.pages import PAGES
from workbench.gui.widgets.fields import ElidedLabel
from workbench.gui.widgets.table import Column, TableView

LONG = (
    "So she went on considering, as well as she could in the heat of that uncharacteristically "
    "bright day, whether making a chain of daisies would be worth the trouble of getting up and "
    "taking them to the bank with her sister, when a rabbit ran by. It broke the line."
)


def on_screen(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def click_tab(user, tabs, title):
    index = next(n for n in range(tabs.count()) if tabs.tabText(n) == title)
    user.click(tabs, tabs.tabRect(index).center())


def test_every_page_is_two_clicks_away_and_has_none_of_the_sentences_buttons(user):
    window = user.start_on("The cat sleeps.")
    pages = window.pages
    for page in reversed(PAGES):
        click_tab(user, pages.section_tabs, page.section)
        if pages.title != page.title:
            click_tab(user, pages.page_tabs, page.title)
        assert pages.title == page.title
        buttons = [b for b in window.toolbars.findChildren(QToolButton) if b.isVisible()]
        owners = {b.defaultAction().data() for b in buttons if b.defaultAction()}
        assert "" in owners and owners <= {"", page.title}
    user.press("Alt+7", "Alt+1")
    click_tab(user, pages.section_tabs, "Search")
    assert pages.title == "Counts"


def test_no_number_is_cut_off_on_the_sentence_page(user):
    window = user.start_on(LONG, "the-adventures-of-alice-chapter-12.txt")
    window.docks.reset()
    assert user.parse.count > 10_000
    faults = []
    for panel in PANELS:
        user.press(panel.key.split()[0])
        faults += cut_off(window)
    user.press("Esc")
    for token in range(1, len(user.state.sentence.tokens) + 1, 4):
        window.place.select_word(token)
        faults += cut_off(window)
        window.place.select_dependency(token)
        faults += cut_off(window.diagram)
    for link in user.state.linkage.links[::6]:
        window.place.select_link(link)
        faults += cut_off(window.diagram)
    assert sorted(set(faults)) == []


def test_the_check_sees_a_cut_number_and_a_numeric_column_makes_room(qtbot):
    columns = [Column("", str, 2), Column("", str, 2, numeric=True), Column("", lambda row: "")]
    table = TableView("Figures", columns)
    note = ElidedLabel()
    note.setParent(table)
    note.setText("likely at 1,300%")
    note.resize(note.fontMetrics().horizontalAdvance("likely at 1,30"), note.height())
    holder = QLabel()
    table.setParent(holder)
    qtbot.addWidget(holder)
    table.show_rows(["~730,000"])
    holder.resize(400, 300)
    holder.show()
    assert note.shown == "likely at …"
    assert len(cut_off(holder)) == 2
    assert table.columnWidth(1) > table.fontMetrics().horizontalAdvance("~730,000")


def test_the_links_panel_opens_on_what_is_in_doubt(user):
    user.start_on(LONG)
    rows = user.rows("Links")
    certainty = [abs(int(row[3].strip("<%")) - 50) for row in rows[:12]]
    assert "★" in rows[0][0]
    assert all(a <= b + 1 for a, b in pairwise(certainty))


def test_notices_move_nothing(user):
    window = user.start_on("She sat on the bank with her sister.")
    user.click_word("bank")

    def places():
        parts = window.senses.list, window.diagram.caption, window.text
        return user.view.words_on_screen(), [part.mapToGlobal(QPoint()) for part in parts]

    before = places()
    window.desk.noted.emit("Something has happened. " * 8)
    user.press("Ctrl+Shift+P", "Shift+F2")
    user.type("ask about this")
    user.press("Return")
    assert window.notes.isVisible() and window.diagram.notice.isVisible()
    assert window.senses.remark.isVisible()
    assert places() == before
    assert on_screen(window).contains(on_screen(window.notes))
    assert cut_off(window) == []
    user.click_button("OK", window.notes)
    user.click_button("Take Back")
    assert places() == before


def test_a_dialog_leaves_its_word_in_view_and_quotes_it(user):
    user.start_on("She sat on the muddy bank with her sister.")
    user.click_word("bank")
    word = user.view.words_on_screen()[user.token("bank")]
    for key in ("Ctrl+P", "F2", "Alt+P", "Ctrl+D", "Ctrl+Shift+H", "Ctrl+N"):
        user.press(key)
        assert not user.dialog.frameGeometry().intersects(word), key
        assert "muddy ⟦bank⟧ with" in user.dialog.findChild(QLabel, "quote").text()
        user.press("Esc")


def test_done_is_the_same_for_a_sentence_and_its_document(user):
    user.start_on("The cat sleeps. The dog barks. The bird sings.")
    user.press("Ctrl+Return")
    assert user.rows("Sentences")[0][2].startswith("✓")
    assert user.rows("Documents")[0][1:] == ["33%", "0%"]
    user.press("PgUp", "Ctrl+L")
    assert user.rows("Sentences")[0][2] == "done"
    assert user.rows("Documents")[0][1:] == ["33%", "33%"]
    user.press("PgDown", "Ctrl+Shift+Return", "Ctrl+Shift+K", "Return")
    assert [row[2] for row in user.rows("Sentences")] == ["done", "done", "skip"]
    assert user.rows("Documents")[0][1:] == ["33%", "100%"]

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsSimpleTextItem

from workbench.gui.similarity.commands import SimilarityCommands
from workbench.lexicon.similarity.catalogue import MEASURES

LEFT = Qt.MouseButton.LeftButton


def settle(user, tool):
    user.qtbot.waitUntil(lambda: not tool.busy, timeout=600_000)
    user.wait()


def cells(table):
    model = table.model()
    columns = range(model.columnCount())
    return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]


def click_row(user, view, number):
    index = view.model().index(number, 0)
    view.scrollTo(index)
    user.click(view.viewport(), view.visualRect(index).center())


def drawn(tool):
    items = tool.graph.scene().items()
    return {item.text() for item in items if isinstance(item, QGraphicsSimpleTextItem)}


def test_two_words_of_the_text_are_compared_by_every_measure(user):
    window = user.start_on("The dog chased a cat.")
    user.click_word("dog")
    user.press("F7")
    tool = window.component(SimilarityCommands).comparison
    user.click_word("cat")
    user.click(tool.fields[1].pick, tool.fields[1].pick.rect().center())
    settle(user, tool)
    rows = cells(tool.table)
    assert [row[0] for row in rows] == ["default", *MEASURES]
    assert rows[4] == ["wup", "Wu–Palmer", "0.857", "dog#1, cat#1"]
    click_row(user, tool.table, 4)
    assert {"dog#1", "canine#2", "cat#1", "feline#1", "carnivore#1", "MIS"} <= drawn(tool)
    assert "carnivore#1" in tool.status.text()

    user.click_button("As Published", tool)
    settle(user, tool)
    assert cells(tool.table)[4] == rows[4] and cells(tool.table)[10:] != rows[10:]

    QTest.keyClicks(tool.fields[1].word, "<b>")
    settle(user, tool)
    assert "WordNet has no “cat<b>”" in tool.status.text()
    assert not tool.table.rows and not drawn(tool)


def test_a_group_is_selected_corrected_and_confirmed_as_one_undo_step(user):
    window = user.start_on("We saw a crane, a heron and a stork by the road. The crane flew.")
    user.click_word("stork")
    user.press("Ctrl+Shift+X")
    text = window.docks.panel("Text")
    QTest.mousePress(text.viewport(), LEFT, pos=text.point_of(0, user.token("crane")))
    QTest.mouseMove(text.viewport(), text.point_of(0, user.token("stork")))
    QTest.mouseRelease(text.viewport(), LEFT, pos=text.point_of(0, user.token("stork")))
    user.press("Shift+F7")
    tool = window.component(SimilarityCommands).groups
    settle(user, tool)
    assert tool.nouns.text() == "crane, heron, stork"
    assert cells(tool.table)[0][2].startswith("crane#5: large long-necked")
    assert [row.confirmed for row in tool.senses.rows] == [False] * 4 + [True]
    assert tool.senses.rows[4].p > 0.5

    def decided():
        ids = window.place.document.sentences
        decisions = (d for id_ in ids for d in window.desk.project.decisions(id_))
        return sorted(key for decision in decisions for key in decision.keys)

    user.click_button("Confirm", tool)
    settle(user, tool)
    assert decided() == ["crane%1:05:00::", "heron%1:05:00::"]
    user.press("Ctrl+Z")
    assert decided() == [] and user.target("stork").decision.verdict == "untagged"

    click_row(user, tool.senses, 3)
    click_row(user, tool.table, 1)
    QTest.keyClick(tool.table, "0")
    QTest.keyClick(tool.scope, Qt.Key.Key_Down)
    user.click_button("Confirm", tool)
    settle(user, tool)
    assert decided() == ["crane%1:06:00::"] * 2
    assert tool.status.text() == "Confirmed 2 words, as one step to undo."


def test_another_project_starts_from_its_own_selected_word(user):
    window = user.start_on("The dog barked.")
    user.press("F7")
    first, second = window.component(SimilarityCommands).comparison.fields
    assert first.word.text() == "dog"
    window.desk.open(None)
    window.files.open([user.folder / "text.txt"])
    user.wait()
    user.click_word("barked")
    window.component(SimilarityCommands).compare()
    assert (first.word.text(), second.word.text()) == ("bark", "")

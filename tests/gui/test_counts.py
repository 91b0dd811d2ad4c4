import csv

from PySide6.QtCore import Qt

from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.widgets.fields import choose
from workbench.session import counting

RIVER = "We fished from the bank of the river. The boat drifted to the far bank. "
MONEY = "The bank raised its interest rates. She asked the bank for a loan. "


def start_on_counts(user):
    for name, text in {"a": RIVER, "b": "Nothing is said here.", "c": MONEY + RIVER}.items():
        (user.folder / f"{name}.txt").write_text(text)
    user.start(*sorted(user.folder.glob("*.txt")))
    user.press("Alt+7")
    user.type("bank")
    user.press("Return")
    user.wait()
    return user.page


def pick(user, box, value):
    choose(box, value)
    box.activated.emit(box.currentIndex())
    user.wait()


def cells(page):
    table = page.table.table
    return [{column.title: column.text(row) for column in table.columns} for row in table.rows]


def test_a_number_and_a_bar_open_their_lines_and_the_table_exports(user):
    page = start_on_counts(user)
    assert [(k["Sense"], k["Count"]) for k in cells(page)] == [("bank#n#1", "4"), ("bank#n#2", "2")]
    assert "0 of the 6 lines are confirmed" in page.warning.text()
    table = page.table.table
    user.click(table.viewport(), table.visualRect(table.model().index(1, 2)).center())
    user.wait()
    assert [line.index for line in user.page.table.lines] == [0, 1]

    user.press("Alt+7")
    pick(user, page.grouping.field, "document")
    assert [k["All uses"] for k in cells(page)] == ["2", "0", "4"]
    canvas = page.chart.canvas
    assert canvas.chart.empty == [1]
    user.click(canvas.viewport(), canvas.point_of(0, 2).toPoint())
    user.wait()
    assert [line.index for line in user.page.table.lines] == [2, 3]

    user.press("Alt+7")
    user.wait()
    page.export(True, path := user.folder / "counts.csv")
    user.until(path.exists)
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [row["count"] for row in rows] == ["2", "0", "0", "0", "2", "2"]

    pick(user, page.mode, "keyness")
    pick(user, page.keyness.focus, page.keyness.focus.itemData(2))
    assert cells(page)[0]["Lemma"] in ("nothing", "be", "say", "here")


def test_a_sample_is_checked_blind_and_then_gives_intervals(user, monkeypatch):
    page = start_on_counts(user)
    assert page.sampling.blind.isVisible()  # Or the first lines would show their suggestions.
    user.press("Ctrl+Shift+N")
    user.type("3")
    user.press("Tab")
    assert user.dialog.total.text() == "That is 3 of the 6 lines."
    user.click_button("Check the Lines", user.dialog)
    user.wait()
    user.press("Alt+7")
    user.wait()
    page.sampling.blind.setCheckState(Qt.CheckState.Checked)
    user.press("Ctrl+Return")
    user.wait()
    concordance = user.window.component(ConcordancePage)
    assert [concordance.table.line(row).keys for row in concordance.table.rows] == [()] * 3
    assert not any(row.p for row in concordance.senses.rows)
    user.press("Return")
    assert not user.window.desk.project.decision_counts()
    concordance.table.make_current(0)
    user.press("2", "2", "2", "Alt+7")
    user.wait()
    assert "3 are checked" in page.sampling.text.text()
    assert "accuracy on the sample" in page.sampling.text.text()
    assert cells(page)[0]["Estimate % (95% CI)"].endswith("–100.0)")

    # While lines are still being found, those of the sample are not yet known.
    monkeypatch.setattr(counting, "_unfinished", lambda waiting: ["Not final."])
    monkeypatch.setattr(counting, "WITHOUT_LINKS", counting.COMPLETE + 1)
    page.refresh()
    user.wait()
    assert "accuracy" not in page.sampling.text.text()
    assert "Estimate % (95% CI)" not in cells(page)[0]


def test_a_sample_is_offered_for_each_group_and_only_once_all_lines_are_found(user):
    page = start_on_counts(user)
    choose(page.grouping.bins, "10")
    pick(user, page.grouping.field, "document")
    assert page.grouping.by == ["sense", "document"]  # Bins stay with their field.
    page.result.remarks = ["Not final."]
    assert not page.has_lines
    page.refresh()
    user.wait()
    user.press("Ctrl+Shift+N")
    assert user.dialog.by.currentData() == "document"
    user.click_button("Cancel", user.dialog)

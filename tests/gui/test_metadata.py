from PySide6.QtCore import Qt

from workbench.editing.subcorpora import SetSubcorpora
from workbench.gui.widgets.fields import choose


def test_fields_are_typed_and_undone_and_a_subcorpus_limits_the_window(user):
    for name in ("1801-Ann", "1850-Bo", "1900-Cy"):
        (user.folder / f"{name}.txt").write_text("The bank shut. We sat on the bank.")
    user.start(*sorted(user.folder.glob("*.txt")))
    user.press("Alt+0")
    view, project = user.page, user.window.desk.project
    user.click_button("From the names…")
    user.press("Return")
    grid = view.grid
    assert grid.names == ["year", "author"]
    user.click(grid.viewport(), grid.visualRect(grid.model().index(1, 2)).center())
    last = grid.visualRect(grid.model().index(2, 2)).center()
    user.click(grid.viewport(), last, Qt.KeyboardModifier.ShiftModifier)
    user.type("D")  # It opens the editor, which gets the rest.
    user.type("i")
    user.press("Return")
    user.wait()
    assert [dict(d.metadata)["author"] for d in project.documents] == ["Ann", "Di", "Di"]
    user.press("Ctrl+Z")
    assert [dict(d.metadata)["author"] for d in project.documents] == ["Ann", "Bo", "Cy"]

    user.press("Ctrl+Shift+F5")
    form = user.dialog
    choose(form.field, "author")
    for value in ("Ann", "Cy"):
        form.value.setCurrentText(value)
        user.click_button("Add", form)
    assert form.size_of.text() == "4 sentences in 2 documents."
    user.click_button("Work in It", form)
    first, _, third = project.documents
    assert grid.ids == [first.id, third.id]
    user.window.visit(first.sentences[-1])
    user.window.place.step_sentence(1)
    assert user.state.id == third.sentences[0]

    user.press("Alt+7")
    user.type("bank")
    user.press("Return")
    user.wait()
    assert len(user.page.result.table.matches) == 4
    user.click_button("Whole Corpus", user.window)
    user.until(lambda: len(user.page.result.table.matches) == 6)


def test_f3_stays_inside_the_subcorpus(user):
    for name in "abc":
        (user.folder / f"{name}.txt").write_text("They make a light case and run the line.")
    window = user.start(*sorted(user.folder.glob("*.txt")))
    window.desk.apply(SetSubcorpora("save", {"ends": 'document="[ac].*"'}))
    window.desk.use_subcorpus("ends")
    seen = set()
    for _ in range(12):
        user.press("F3")
        seen.add(window.place.document.name)
    assert seen == {"a.txt", "c.txt"}

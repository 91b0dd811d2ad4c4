from tests.cli.test_own_senses import CARS, FOOD, MORE_CARS


def test_a_new_word_is_named_split_reworded_merged_and_undone(user):
    project = user.start_on(FOOD).desk.project
    project.add_text("cars", MORE_CARS)
    user.wait()
    user.press("Alt+8")
    assert user.rows(user.page.words) == [["blorf", "noun", "word", "5", "5"]]
    user.page.count.setValue(2)
    user.wait()
    user.press("Ctrl+N")
    assert not any(map(user.dialog.geometry().intersects, user.page.uses.selection_on_screen()))
    assert "blorf" in user.dialog.examples.toPlainText()
    user.type("a stew")
    user.press("Return", "Alt+9")
    page = user.page
    assert [(s.name, s.confirmed) for s in page.senses.rows] == [("blorf#1", 3)]
    assert "a stew" in page.entry.toPlainText()

    page.uses.select_run([next(use for use in page.uses.rows if "spicy" in use.left)])
    user.press("Ctrl+B")
    user.type("a curyr")
    user.press("Return", "F2")
    user.dialog.gloss.setText("a curry")
    user.press("Return")
    split = [("a stew", 2), ("a curry", 1)]
    assert [(s.gloss, s.confirmed) for s in page.senses.rows] == split
    user.press("Alt+M", "Return")
    assert [(s.gloss, s.confirmed) for s in page.senses.rows] == [("a stew", 3)]
    user.press("Del")
    user.click_button("Delete")
    assert not project.own_senses
    user.press("Ctrl+Z", "Ctrl+Z")
    assert [(s.gloss, s.confirmed) for s in page.senses.rows] == split

    page.export(table := user.folder / "senses.xlsx")
    user.until(lambda: not page.runner.tasks.busy)
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not page.senses.rows
    page.import_table(table)
    user.until(lambda: [s.gloss for s in page.senses.rows] == ["a stew", "a curry"])


def test_sense_rows_grow_when_the_list_is_narrowed(user):
    senses = user.start_on("The bank lent me money.").senses.list
    user.click_word("bank")
    before = senses.visualRect(senses.model().index(1)).height()
    senses.setFixedWidth(170)
    user.until(lambda: senses.visualRect(senses.model().index(1)).height() > before)


def test_a_sense_is_added_from_concordance_lines(user):
    project = user.start_on(f"{FOOD} {CARS}").desk.project
    user.click_word("blorf")
    user.press("Ctrl+F", "Shift+Down", "Ctrl+N")
    user.type("a stew")
    user.press("Return")
    (key,) = project.own_senses
    assert [s.decision.keys for _, s in project.file.decisions.senses()] == [(key,)] * 2

from pathlib import Path

import pytest

import workbench
from workbench.formats.diagrams.drawing import drawing
from workbench.gui.commands.inventories import InventoryCommands
from workbench.gui.taggers.model_switcher import ModelSwitcher

TABLE = Path(__file__).parents[1] / "inputs/senses/finance.csv"


def test_grouping_senses_moving_to_a_table_and_undoing(user):
    window = user.start_on("The bank lent me money.")
    project, senses = window.desk.project, window.senses.list
    assert project.inventory.name == "3.0+modern"
    user.click_word("bank")
    fine = senses.rows
    user.press("Alt+M")
    for row in fine[1], fine[8]:
        user.dialog.fields[row.key].setText("money")
    user.press("Return")
    assert (senses.current.name, len(senses.rows)) == ("money", len(fine) - 1)
    assert senses.current.p == pytest.approx(fine[1].p + fine[8].p)
    user.press("Return")
    assert user.target("bank").decision.groups == ("money",)

    user.press("Shift+F5")
    user.dialog.base.choose(TABLE)
    user.press("Return")
    user.until(lambda: not window.component(InventoryCommands).task.busy)
    user.wait()
    assert user.dialog.windowTitle() == "Tags That This Inventory Lacks"
    user.press("Return")
    assert [row.key for row in senses.rows] == ["bank-money", "bank-river", "bank-store"]
    assert "not offered now" in window.senses.remark.text()
    user.press("Ctrl+Z")
    user.click_word("bank")
    assert [row.name for row in senses.rows if row.confirmed] == ["money"]


def test_another_tagger_keeps_the_projects_inventory_or_is_refused(user):
    window = user.start_on("The bank lent me money.")
    workbench.set_inventory(window.desk.project, TABLE)
    switcher = window.component(ModelSwitcher)
    switcher.switch_to("first-sense")
    user.until(lambda: not switcher.busy)
    user.wait()
    assert (switcher.model, user.target("bank").likeliest[0]) == ("first-sense", "bank-money")
    switcher.switch_to("lesk")
    assert "not those of “finance”" in window.error_reporter.messages[0]
    assert not switcher.busy


def test_a_picture_numbers_and_names_the_projects_own_dictionary(user):
    window = user.start_on("The bank lent me money.")
    workbench.set_inventory(window.desk.project, TABLE)
    window.desk.follow_inventory()
    user.wait()
    user.click_word("bank")
    user.press("2")
    history = window.diagram.history
    labels = [label.text for label in drawing(history.seen[history.name]).labels]
    assert "bank#2" in labels
    assert "finance" in " ".join(labels)

import subprocess
import sys

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.tagged import FISH, FISHING, GUITAR, PLAYING, corpus
from workbench.analysis.jobs import Settings
from workbench.analysis.taggers.catalogue import every_tagger
from workbench.execution.preference import preferred_settings
from workbench.gui.taggers.commands import TaggerCommands
from workbench.gui.taggers.model_switcher import ModelSwitcher
from workbench.gui.taggers.opinions import WHY


def opinions(user):
    """The compared taggers' rows. Where asking fails, the table shows the cause in their place."""
    table = user.window.component(TaggerCommands).comparison
    user.until(lambda: table.rows or table.placeholder not in ("", "Asking…"))
    assert table.rows, table.placeholder
    return table.rows


def click_tagger(user, title, column=0):
    tree = user.dialog.list
    (item,) = tree.findItems(title, Qt.MatchFlag.MatchExactly)
    box = tree.visualRect(tree.indexFromItem(item, column))
    user.click(tree.viewport(), QPoint(box.left() + 10, box.center().y()))


def test_taggers_are_compared_explained_and_chosen(user):
    window = user.start_on("He grilled the bass from the lake. The bass was fresh.")
    user.click_word("bass")
    user.press("F6")
    click_tagger(user, "Lesk", 1)
    click_tagger(user, "First sense", 1)
    click_tagger(user, "Pipeline")
    user.dialog.sixth.setCurrentText("First sense")
    user.click_button("Use")
    user.until(lambda: not window.component(ModelSwitcher).busy)
    user.wait()
    assert user.state.analysis.tagger == "pipeline"
    assert preferred_settings() == Settings("pipeline:tagger=first-sense")

    user.click_word("bass")
    comparison = window.component(TaggerCommands).comparison
    assert [comparison.is_marked(opinion) for opinion in opinions(user)] == [False, False, True]
    why = comparison.visualRect(comparison.model().index(2, 3))
    user.click(comparison.viewport(), why.center())
    panel = window.docks.panel(WHY)
    user.until(lambda: panel.reasons.rows)
    assert "overlap" in panel.summary.text()

    # The pipeline carries a person's sense to the word's other use.
    user.type("5")
    user.press("PgDown")
    user.until(lambda: user.target("bass").likeliest[0] == "bass%1:13:01::")
    assert user.target("bass").likeliest[1] > 0.6


def test_a_tagger_trains_in_the_background_and_can_be_cancelled(user):
    window = user.start(corpus(user.folder, "tagged", FISHING + PLAYING))
    taggers = window.component(TaggerCommands)
    user.press("Shift+F6")
    user.click_button("Train")
    user.click_button("Cancel", taggers.training)
    assert not taggers.training.busy and not taggers.training.isVisible()

    user.press("Shift+F6")
    user.dialog.name.setText("../x")
    user.click_button("Train")
    assert "Give the tagger a name" in user.dialog.problem.text()
    user.dialog.name.setText("Mine")
    user.click_button("Train")
    user.until(lambda: not taggers.training.busy)
    assert "It learned from 11 tags" in taggers.training.message.text()
    user.click_button("Compare It", taggers.training)
    user.click_word("bass")
    assert opinions(user)[1].target.likeliest[0] == FISH


def test_naming_clusters_confirms_their_uses_in_one_step(user):
    untagged = [s.replace("/F", "/").replace("/G", "/") for s in FISHING + PLAYING]
    window = user.start(corpus(user.folder, "untagged", untagged))
    user.click_word("bass")
    user.press("Shift+F4")
    dialog = user.dialog
    dialog.count.setValue(2)
    user.until(lambda: dialog.clustering)
    for at, cluster in enumerate(dialog.clustering.clusters):
        cell = dialog.clusters.visualRect(dialog.clusters.model().index(at, 1))
        user.click(dialog.clusters.viewport(), cell.center())
        for _ in range(dialog.sense.findData(FISH if len(cluster.members) == 6 else GUITAR)):
            QTest.keyClick(dialog.sense, Qt.Key.Key_Down)
    user.click_button("Save as a Tagger")
    user.press("Return")
    user.until(lambda: every_tagger()[-1].endswith("Clusters of bass"))
    user.click_button("Confirm These Senses", dialog)
    assert user.target("bass").decision.keys == (FISH,)
    assert len(window.desk.project.decision_counts()) == 11
    user.press("Ctrl+Z")
    assert not window.desk.project.decision_counts()


def test_the_windows_part_imports_nothing_heavy():
    modules = "taggers.commands", "taggers.discovery", "taggers.taggers_dialog", "taggers.training"
    script = f"import sys, {', '.join(f'workbench.gui.{name}' for name in modules)}\n"
    script += "assert not {'numba', 'onnxruntime', 'nltk', 'sklearn', 'scipy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)

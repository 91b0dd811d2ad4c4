"""Retakes the manual's pictures in docs/images, by working the real window. It needs no display.

python -m tests.gui.screenshots
"""

import os
import re
import tempfile
from contextlib import chdir, closing
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from tests.gui.user import User
from tests.tagged import FISH, FISHING, GUITAR, PLAYING
from workbench.gui.background.runner import TaskRunner
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.help.hints import HintsBanner
from workbench.gui.similarity.commands import SimilarityCommands
from workbench.gui.taggers.commands import TaggerCommands
from workbench.gui.taggers.opinions import WHY
from workbench.session.session import Session

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"


def shoot(user, name, *widgets):
    """The part of a window that holds these widgets, once no answer is on its way."""
    user.qtbot.wait(400)
    user.until(lambda: not any(r.tasks.busy for r in user.window.findChildren(TaskRunner)))
    user.qtbot.wait(100)
    top, area = widgets[0].window(), QRect()
    for widget in widgets:
        area |= QRect(widget.mapTo(top, QPoint()), widget.size())
    path = IMAGES / f"{name}.png"
    top.grab(area).save(str(path))
    with Image.open(path) as full:
        small = full.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=50)
    small.save(path, optimize=True)


def first_annotation(user):
    window = user.start()
    user.click_button("Try the sample")
    shoot(user, "first-hint", window)
    user.click_arc(user.view.arc)
    shoot(user, "first-arc", window.diagram)
    user.press("Return")
    window.resize(1366, 560)
    shoot(user, "first-sense", window.senses)
    window.resize(1366, 740)
    user.wait()
    window.docks.reset()
    user.press("5", "Ctrl+Return")
    user.click_button("Close", window.component(HintsBanner))
    user.click_word("bass")
    shoot(user, "window", window)
    user.press("Ctrl+F")
    window.resize(1100, 440)
    shoot(user, "first-concordance", window.component(ConcordancePage))
    user.press("Esc", "Ctrl+E")
    user.type("CoNLL")
    user.dialog.file.setText("sample-tagged.conllu")
    shoot(user, "first-export", user.dialog)


def tools(user):
    window = user.start_on(re.sub(r"/\S| (?=\.)", "", " ".join(FISHING + PLAYING)), "bass.txt")
    window.notes.hide()
    window.docks.reset()
    user.click_word("bass")
    window.component(TaggerCommands).use("fast", ["first-sense", "lesk", "maxent"])
    window.docks.panel(WHY).switch_to("lesk")
    window.docks.present(WHY)
    shoot(user, "taggers", window)

    user.press("Shift+F4")
    dialog = user.dialog
    dialog.resize(924, 528)
    dialog.count.setValue(2)
    user.until(lambda: dialog.clustering)
    typical = dialog.clustering.clusters[0].members[0]
    sense = GUITAR if re.search("play|tune", typical.before) else FISH
    dialog.sense.setCurrentIndex(dialog.sense.findData(sense))
    dialog.sense.activated.emit(0)
    shoot(user, "discovery", dialog)
    dialog.close()

    user.press("F7")
    tool = window.component(SimilarityCommands).comparison
    for field, word in zip(tool.fields, ("dog", "horse"), strict=True):
        field.word.setText(word)
    shoot(user, "similarity", tool)


def main():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    qt_api.set_qt_api("pyside6")
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ["WORKBENCH_HOME"] = home
        application = QApplication([])
        with closing(Session()) as session:
            user = User(QtBot(None), session, Path(home))
            first_annotation(user)
            tools(user)
            user.quit()
        application.quit()


if __name__ == "__main__":
    main()

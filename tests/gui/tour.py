"""A visit to every panel, page and dialog of a window that has a text open."""

from PySide6.QtWidgets import QApplication, QDialog

from workbench.gui.docks import PANELS
from workbench.gui.page_stack import CONCORDANCE, SENTENCE
from workbench.gui.pages import PAGES


def tour(user):
    """Gives each stop's name and top widget while it is on show."""
    window = user.window
    for stop in (*PANELS, *PAGES):
        user.press(stop.key.split()[0])
        yield stop.title, window
    user.press("Esc", "Ctrl+F")
    for name, action in window.action_bars.actions.items():
        if action.text().endswith("…") or name in (
            "Keys and Commands",
            "Link Types",
            "Colours and Marks",
            "About",
        ):
            window.pages.switch_to(action.data() or SENTENCE)
            assert action.isEnabled() or action.data() != CONCORDANCE
            action.trigger()
            QApplication.processEvents()
            for dialog in window.findChildren(QDialog):
                if dialog.isVisible():
                    yield name, dialog
                    dialog.close()

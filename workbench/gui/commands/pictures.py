"""Taking a picture of the sentence on show."""

from workbench.gui.dialogs.picture import PictureDialog, copy_diagram
from workbench.gui.shell import Shell


def ask_for_picture(window: Shell) -> None:
    history, beside = window.diagram.history, window.files.suggested_path()
    if history.name in history.seen:
        PictureDialog(window, window.desk, history, window.preferences, beside).open()


def copy_picture(window: Shell) -> None:
    copy_diagram(window.desk, window.diagram.history, window.preferences)

"""Asking for files and folders, without blocking the event loop."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QHeaderView, QToolButton, QTreeView, QWidget

from workbench.gui import theme
from workbench.gui.icons import icon

_MODE = QFileDialog.FileMode
_ARROWS = {"backButton": "previous", "forwardButton": "next", "toParentButton": "up"}


def _make_legible(dialog: QFileDialog) -> None:
    """Qt's own dialog, for a desktop that has none, has black arrows and narrow columns."""
    for name, arrow in _ARROWS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setIcon(icon(arrow, theme.colours().text))
    if files := dialog.findChild(QTreeView, "treeView"):
        files.header().setStretchLastSection(False)
        files.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        files.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)


def _ask(dialog: QFileDialog, mode: _MODE, then: Callable[[list[Path]], object]) -> None:
    dialog.setFileMode(mode)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    dialog.open()
    _make_legible(dialog)


def ask_for_files(
    parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], object], start: str = ""
) -> None:
    """`kinds` is as Qt writes filters: `Counts (*.dat);;All files (*)`."""
    _ask(QFileDialog(parent, title, start, kinds), _MODE.ExistingFiles, then)


def ask_for_file(
    parent: QWidget, title: str, kinds: str, then: Callable[[Path], object], start: str = ""
) -> None:
    _ask(QFileDialog(parent, title, start, kinds), _MODE.ExistingFile, lambda paths: then(paths[0]))


def ask_for_folder(
    parent: QWidget, title: str, then: Callable[[Path], object], start: str = ""
) -> None:
    _ask(QFileDialog(parent, title, start), _MODE.Directory, lambda paths: then(paths[0]))


def ask_where_to_write(
    parent: QWidget,
    title: str,
    suggestion: Path,
    kinds: str,
    then: Callable[[Path], object],
    confirms: bool = True,
) -> None:
    """A name with no suffix gets the suggestion's. `confirms` asks before replacing a file."""
    dialog = QFileDialog(parent, title, str(suggestion), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not confirms)
    _ask(dialog, _MODE.AnyFile, lambda paths: then(paths[0]))

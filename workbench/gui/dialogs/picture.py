"""Composing a picture of the sentence for a handout, with a preview."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from workbench.formats.diagrams.display_list import Drawing
from workbench.formats.diagrams.drawing import drawings
from workbench.formats.diagrams.options import PictureOptions
from workbench.formats.writing import check_destination, format_for, is_picture, with_picture, write
from workbench.gui.commands.clipboard import copy_drawing
from workbench.gui.desk import Desk
from workbench.gui.diagram.history import ParseHistory
from workbench.gui.diagram.preview import DrawingView
from workbench.gui.dialogs.paths import ask_where_to_write
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.fields import button, choice, choose, label
from workbench.gui.widgets.layout import row
from workbench.model.corpus import AnalysedSentence
from workbench.model.errors import WorkbenchError
from workbench.model.trees import Layers

_LAYERS = {"links": "Linkage", "tree": "Tree", "both": "Linkage and tree"}
_WIDTHS = {8: "Column, 8 cm", 16: "Page, 16 cm", 25: "Landscape, 25 cm", 0: "One line"}
_KINDS = "Pictures (*.pdf *.svg *.png *.tex)"


def remembered_options(settings: QSettings, layers: Layers) -> PictureOptions:
    """The last picture's, as far as the project has those layers."""
    stored = str(settings.value("picture/layers", "both"))
    drawn = {"links": "links", "trees": "tree"}.get(layers, stored)
    width = str(settings.value("picture/width", 25))
    return PictureOptions(
        "links" if drawn == "links" else "tree" if drawn == "tree" else "both",
        bool(settings.value("picture/senses", True, bool)),
        bool(settings.value("picture/caption", True, bool)),
        next((known for known in _WIDTHS if str(known) == width), 25),
    )


class PictureForm(QWidget):
    """One row of a picture's options, which are remembered."""

    changed = Signal()

    def __init__(self, settings: QSettings, layers: Layers) -> None:
        super().__init__()
        self._settings, start = settings, remembered_options(settings, layers)
        self.layers, self.wrap = choice("Layers", _LAYERS), choice("Width", _WIDTHS)
        self.senses, self.caption = QCheckBox("Se&nses"), QCheckBox("Ca&ption")
        choose(self.layers, start.layers)
        choose(self.wrap, start.width)
        self.layers.setEnabled(layers == "both")
        self.senses.setChecked(start.senses)
        self.caption.setChecked(start.caption)
        for box in (self.layers, self.wrap):
            box.currentIndexChanged.connect(self._remember)
        for tick in (self.senses, self.caption):
            tick.toggled.connect(self._remember)
        self.setLayout(row(self.layers, self.wrap, self.senses, self.caption, spacing=8))

    @property
    def options(self) -> PictureOptions:
        ticks = self.senses.isChecked(), self.caption.isChecked()
        return PictureOptions(self.layers.currentData(), *ticks, self.wrap.currentData())

    def _remember(self) -> None:
        for name in ("layers", "senses", "caption", "width"):
            self._settings.setValue(f"picture/{name}", getattr(self.options, name))
        self.changed.emit()


def _drawing(parses: list[AnalysedSentence], options: PictureOptions) -> Drawing:
    return next(drawings([iter(parses)], options, False))


def copy_diagram(desk: Desk, history: ParseHistory, settings: QSettings) -> None:
    if shown := history.seen.get(history.name):
        copy_drawing(_drawing([shown], remembered_options(settings, desk.project.layers)))
        desk.tell("Copied the diagram.")


class PictureDialog(Dialog):
    """The parse on show, alone or with one that was on show before, to copy or save."""

    def __init__(
        self, parent: QWidget, desk: Desk, history: ParseHistory, settings: QSettings, beside: Path
    ) -> None:
        super().__init__(parent, "Picture", "Save…")
        self._desk, self._beside = desk, beside
        self._seen, self._name = history.parses(), history.name
        self.form, self.preview = PictureForm(settings, desk.project.layers), DrawingView("Preview")
        others = {name: f"Compared with: {name}" for name in self._seen if name != self._name}
        self.other = choice("Compare with", {"": "This parse alone"} | others)
        self.other.setEnabled(bool(others))
        hint = "To draw two parses together, first correct this one or step to another linkage."
        self.problem = label("" if others else hint, quiet=True, wrap=True)
        self.form.changed.connect(self._show)
        self.other.currentIndexChanged.connect(self._show)
        controls = row(self.form, self.other, spacing=8)
        controls.addStretch()
        controls.addWidget(button("Copy", self._copy))
        self.fill(controls, self.preview, self.problem, ems=(100, 66))
        self._show()

    def _content(self) -> tuple[list[AnalysedSentence], PictureOptions]:
        if other := self.other.currentData():
            options = replace(self.form.options, compare=True, names=(other, self._name))
            return [self._seen[other], self._seen[self._name]], options
        return [self._seen[self._name]], self.form.options

    def _show(self) -> None:
        picture = _drawing(*self._content())
        self.preview.show_drawing(lambda width: picture)

    def _copy(self) -> None:
        copy_drawing(_drawing(*self._content()))
        self._desk.tell("Copied the picture.")
        self.close()

    def accept(self) -> None:
        name = f"{self._beside.stem}-{self._seen[self._name].number}.pdf"
        ask_where_to_write(self, "Save Picture", self._beside.with_name(name), _KINDS, self.save)

    def save(self, path: Path) -> None:
        parses, options = self._content()
        try:
            if not is_picture(chosen := format_for(None, path)):
                raise WorkbenchError("End the name in .pdf, .svg, .png or .tex.")
            check_destination(path, self._desk.project.own_files, chosen)
            write(with_picture(chosen, options), parses, path)
        except (WorkbenchError, OSError) as error:
            self.problem.setText(str(error))
        else:
            self._desk.tell(f"Saved {path.name}.")
            super().accept()

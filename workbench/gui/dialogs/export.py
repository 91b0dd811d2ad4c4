"""Choosing what to export, in which format, and where to."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings, QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from workbench.formats.diagrams.options import DEFAULT
from workbench.formats.writing import (
    FORMATS,
    Format,
    files_written,
    format_for,
    is_confirmed_only,
    is_named_gold,
    is_picture,
)
from workbench.gui.desk import Desk
from workbench.gui.dialogs.paths import ask_where_to_write
from workbench.gui.dialogs.picture import PictureForm
from workbench.gui.dialogs.questions import Dialog, ask_to_confirm
from workbench.gui.widgets.fields import button, label, named, shrinkable
from workbench.gui.widgets.layout import row
from workbench.model.errors import WorkbenchError

_MARKED = "Otherwise the model's suggestions are written too, marked as its own."
_UNMARKED = "Otherwise the model's suggestions go in too, and a key file cannot tell them apart."
_GOLD = "A file named gold never holds the model's suggestions."


class ExportDialog(Dialog):
    """The form for an export's scope, format and file."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        beside: Path,
        settings: QSettings,
        selection: Sequence[int],
        on_show: tuple[int, int] | None,
    ) -> None:
        super().__init__(parent, "Export", "Export")
        self._desk, self._settings, self._on_show = desk, settings, on_show
        self._folder = beside.parent
        self.format = named("Format", QComboBox())
        for known in FORMATS:
            self.format.addItem(f"{known.title} ({known.suffix})", known.name)
        self.format.setMaxVisibleItems(len(FORMATS))
        usual = settings.value("format", "conllu" if desk.project.layers == "trees" else "")
        self.format.setCurrentIndex(max(self.format.findData(usual), 0))
        self.format.currentIndexChanged.connect(self._change_suffix)
        self.format.currentIndexChanged.connect(self._describe)
        self._chosen = self._format
        """The user's pick. The list shows another while a typed extension overrules it."""
        self._described: Format | None = None
        self.holds = label(quiet=True)
        self.scope = shrinkable(named("Sentences", QComboBox()))
        scope = desk.scope
        self._scopes: list[Sequence[int] | None] = [None]
        self.scope.addItem("All documents")
        within = f", in {scope.name}" * bool(scope.name)
        inside = scope.sentences_of(*scope.documents) if scope.name else []
        chosen = (
            "This sentence" if len(selection) == 1 else f"{len(selection):,} selected sentences"
        )
        for name, sentences in [
            (f"The subcorpus {scope.name}", inside),
            (chosen, selection),
            *((d.name + within, scope.sentences_of(d)) for d in scope.documents),
        ]:
            if sentences:
                self.scope.addItem(name)
                self._scopes.append(sentences)
        self.scope.setCurrentIndex(bool(inside))
        self.file = named("File", QLineEdit())
        self.file.setText(str(beside.with_name(f"{beside.stem}-tagged{self._format.suffix}")))
        self.confirmed_only = QCheckBox("&Confirmed senses only")
        self._requested: bool | None = None
        """What the user has made of that box, if anything."""
        self.confirmed_only.toggled.connect(self._note_choice)
        self.file.textChanged.connect(self._describe)
        self.remark, self.problem = label(quiet=True), label(wrap=True)

        choose = button("Choose…", self._ask_for_file)
        form = QFormLayout(verticalSpacing=8)
        form.addRow("F&ormat", self.format)
        form.addRow("", self.holds)
        self.picture = PictureForm(settings, desk.project.layers)
        form.addRow("", self.picture)
        form.addRow("&Sentences", self.scope)
        form.addRow("File", row(self.file, choose))
        form.addRow("", self.confirmed_only)
        form.addRow("", self.remark)
        self.fill(form, self.problem, ems=(48, 0))
        self._describe()

    @property
    def _format(self) -> Format:
        return FORMATS[self.format.currentIndex()]

    @property
    def _path(self) -> Path:
        return self._folder / Path(self.file.text().strip()).expanduser()

    @property
    def _written(self) -> Format:
        """A typed extension wins over the list."""
        if not self._path.name.lower().endswith(Path(f"x{self._chosen.suffix}").suffix):
            with suppress(WorkbenchError):
                return format_for(None, self._path)
        return self._chosen

    def _note_choice(self, confirmed_only: bool) -> None:
        self._requested = confirmed_only

    def _describe(self) -> None:
        written, gold = self._written, is_named_gold(self._path)
        with QSignalBlocker(self.format):
            self.format.setCurrentIndex(FORMATS.index(written))
        if written != self._described:  # Suggestions are asked for in one format, not in the next.
            self._described, self._requested = written, self._requested or None
        with QSignalBlocker(self.confirmed_only):
            self.confirmed_only.setChecked(
                gold or is_confirmed_only(written, None, self._requested)
            )
        self.confirmed_only.setEnabled(not gold)
        self.remark.setText(_GOLD if gold else _MARKED if written.marks_source else _UNMARKED)
        self.picture.setVisible(is_picture(written))
        self.holds.setVisible(not is_picture(written))
        wants = written.wants
        parts = ["senses"] * wants.senses + ["the parse"] * wants.parse
        other = " For parses too, choose CoNLL-U or JSON Lines." * (not wants.parse)
        self.holds.setText(f"It holds {' and '.join(parts)}.{other}")

    def _change_suffix(self) -> None:
        self._chosen = self._format
        if self._path.name:
            stem = self._path.stem.removesuffix(".data")
            self.file.setText(str(self._path.with_name(stem + self._format.suffix)))

    def _ask_for_file(self) -> None:
        def take(path: Path) -> None:
            self.file.setText(str(path))

        ask_where_to_write(self, "Export To", self._path, "", take, confirms=False)

    def accept(self) -> None:
        path, confirmed_only = self._path, self.confirmed_only.isChecked()
        if path.is_dir() or not path.parent.is_dir():
            self.problem.setText("Name a file in a folder that exists.")
        elif existing := [
            f for f in files_written(path, self._format, confirmed_only) if f.exists()
        ]:
            question = f"{existing[0].name} exists already. Replace it?"
            ask_to_confirm(self, question, "Replace", self._export)
        else:
            self._export()

    def _export(self) -> None:
        sentences = self._scopes[self.scope.currentIndex()]
        confirmed_only = self.confirmed_only.isChecked()
        picture = self.picture.options if is_picture(self._format) else DEFAULT
        try:
            self._desk.session.export(
                self._path, self._format.name, confirmed_only, sentences, self._on_show, picture
            )
        except WorkbenchError as error:
            self.problem.setText(str(error))
        else:
            self._settings.setValue("format", self._format.name)
            super().accept()

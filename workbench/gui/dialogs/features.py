"""Editing a word's XPOS and FEATS."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from workbench.analysis.ud_rules import ud_rules
from workbench.gui import wording
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.fields import button, choice, choose, label, named
from workbench.gui.widgets.layout import row
from workbench.model.features import format_features, parse_features

_RARE = ("Abbr", "ExtPos", "Foreign", "Style", "Typo")


class FeaturesDialog(Dialog):
    """A word's Penn tag, and a list of values for each feature that its part of speech can have."""

    about_words = True

    def __init__(self, parent: QWidget, word: str, upos: str, xpos: str, feats: str) -> None:
        super().__init__(parent, f"Features of “{word}”")
        self._before = xpos, parse_features(feats)
        self.cleared = False
        """Whether the user asked for the suggestions."""
        self.tag = named("XPOS", QComboBox(editable=True))
        self.tag.addItems(ud_rules().penn_tags[upos])
        self.tag.setCurrentText(xpos)
        self.values: dict[str, QComboBox] = {}
        allowed, own = ud_rules().features[upos], self._before[1]
        forms = QFormLayout(), QFormLayout()
        for form in forms:
            form.setSpacing(6)
        forms[0].addRow("XPOS", self.tag)
        for name in sorted({*allowed, *own}, key=str.lower):
            options = [*allowed.get(name, ()), *filter(None, [own.get(name)])]
            box = self.values[name] = choice(name, {"": "–"} | {value: value for value in options})
            choose(box, own.get(name, ""))
            forms[name in _RARE].addRow(label(name), box)
        about = label(f"“{word}” is {upos} ({wording.POS_NAMES[upos]}).", wrap=True)
        clear = button("Use the Suggestions", self._clear)
        self.fill(about, row(*forms, spacing=24), row(clear, None), ems=(32, 0))
        self.tag.setFocus()

    @property
    def changes(self) -> tuple[str | None, str | None]:
        """XPOS and FEATS, with None for one that was left alone while the other was changed."""
        xpos = self.tag.currentText().strip() or "_"
        chosen = {name: box.currentData() for name, box in self.values.items() if box.currentData()}
        new_tag, new_features = xpos != self._before[0], chosen != self._before[1]
        return (
            xpos if new_tag or not new_features else None,
            format_features(chosen) if new_features or not new_tag else None,
        )

    def _clear(self) -> None:
        self.cleared = True
        self.accept()

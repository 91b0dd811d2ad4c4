"""Choosing a relation, a part of speech or a feature for a word of each selected line."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QWidget

from workbench.analysis.dependencies.relations import relation_names
from workbench.analysis.ud_rules import ud_rules
from workbench.editing.bulk_choices import ChosenWord, Layer
from workbench.gui import wording
from workbench.gui.dialogs.pick import PickDialog
from workbench.gui.widgets.fields import choice, label
from workbench.search.matches import Matches

_REMARKS: dict[Layer, str] = {
    "relation": "Each word's head and relation become your decision.",
    "part of speech": "A word whose part of speech changes loses its sense and features.",
    "feature": "Each word's other features stay, and become your decision too.",
}


def _values(layer: Layer) -> dict[str, str]:
    if layer == "relation":
        return {n: wording.RELATION_NAMES.get(n, "") for n in relation_names() if n != "root"}
    if layer == "part of speech":
        return dict(wording.POS_NAMES)
    allowed = [pair for features in ud_rules().features.values() for pair in features.items()]
    pairs = sorted({(name, value) for name, values in allowed for value in ("", *values)})
    return {f"{name}={value}": "" if value else f"remove {name}" for name, value in pairs}


class SetOnLinesDialog(PickDialog):
    """The picker of a value to set on many lines, and of the word of each that gets it."""

    def __init__(self, parent: QWidget, matches: Matches) -> None:
        self._matches, form = matches, QFormLayout()
        self._places = dict(matches.nodes) or {"The matched word": matches.targets}
        words = {
            name: f"{name} (such as “{matches.corpus.values('word', at[:1])[0]}”)"
            for name, at in self._places.items()
        }
        self.word = choice("Word", words)
        self.layer = choice("Set", {layer: layer for layer in _REMARKS})
        self.head = choice("Head", {"": "the one that it has"} | (words if len(words) > 1 else {}))
        self._remark = label(quiet=True, wrap=True)
        form.addRow("&Word", self.word)
        form.addRow("&Set its", self.layer)
        form.addRow("&Head", self.head)
        form.addRow(self._remark)
        title = f"Set on {wording.counted(len(matches), 'Line')}"
        super().__init__(parent, title, {}, above=form)
        self.table.clicked.disconnect(self.accept)  # The boxes above may still be to fill in.
        self.layer.currentIndexChanged.connect(self._offer_values)
        self._offer_values()

    def _offer_values(self) -> None:
        layer = self.layer.currentData()
        self.head.setEnabled(layer == "relation" and self.head.count() > 1)
        self._remark.setText(_REMARKS[layer])
        self.offer(_values(layer))

    @property
    def words(self) -> Sequence[ChosenWord]:
        corpus, head = self._matches.corpus, self.head.currentData() * self.head.isEnabled()
        tokens = corpus.token_of(self._places[self.word.currentData()])
        heads = corpus.token_of(self._places[head]) if head else tokens * 0
        ids = corpus.ids[self._matches.sentences]
        return list(map(ChosenWord, ids.tolist(), tokens.tolist(), heads.tolist()))

"""Naming a link between two words, or a word's head and relation."""

import re

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from workbench.analysis.link_types import describe, link_types
from workbench.editing.state import SentenceState
from workbench.gui import appearance, wording
from workbench.gui.dialogs.pick import PickDialog
from workbench.gui.widgets.fields import named, shrinkable
from workbench.model.linkage import link_type

_ANY, _ANY_RELATION = "any link", "any"


def _word_box(form: QFormLayout, name: str, state: SentenceState, token: int) -> QComboBox:
    box = shrinkable(named(name.replace("&", ""), QComboBox()))
    box.addItems([appearance.word(state, n) for n in range(len(state.sentence.tokens) + 1)])
    box.setCurrentIndex(token)
    form.addRow(name, box)
    return box


class LinkDialog(PickDialog):
    """The picker of a link type between two words. Subscripts can be typed too."""

    def __init__(
        self, parent: QWidget, state: SentenceState, one: int, other: int, relabels: bool = False
    ) -> None:
        self._state, form = state, QFormLayout()
        self._ends = _word_box(form, "&From", state, one), _word_box(form, "&To", state, other)
        self.alone = QCheckBox("&Leave the other links as they are")
        self.alone.setChecked(relabels)
        form.addRow("", self.alone)
        super().__init__(parent, "Relabel a Link" if relabels else "Draw a Link", {}, above=form)
        for widget in (*self._ends, self.alone):
            widget.setEnabled(not relabels)
        for signal in (*(box.currentIndexChanged for box in self._ends), self.alone.toggled):
            signal.connect(self._offer_labels)
        self.alone.toggled.connect(lambda: self.search.setFocus())
        self.search.textChanged.connect(self._offer_labels)
        self._offer_labels()

    @property
    def ends(self) -> tuple[int, int]:
        return self._ends[0].currentIndex(), self._ends[1].currentIndex()

    @property
    def label(self) -> str:
        return "" if self.picked == _ANY else self.picked

    def _offer_labels(self) -> None:
        parse, ends = appearance.parse_of(self._state), set(self.ends)
        known = [t for t in (parse.links if parse else ()) if {t.link.left, t.link.right} == ends]
        labels = {} if self.alone.isChecked() else {_ANY: "whichever the grammar finds likeliest"}
        for tally in sorted(known, key=lambda tally: -tally.kind_p):
            meaning = f"{describe(tally.link.label).name} ({wording.percent(tally.kind_p)} likely)"
            labels.setdefault(tally.label or tally.link.label, meaning)
        for kind in link_types():
            labels.setdefault(kind.type, kind.name)
        typed = self.search.text().strip()
        if re.fullmatch(r"[A-Z]+[a-z*]{1,5}", typed) and link_type(typed) in labels:
            labels.setdefault(typed, describe(typed).name)
        self.offer(labels)


class HeadDialog(PickDialog):
    """The picker of a word's relation, under a list of the words that could be its head."""

    def __init__(self, parent: QWidget, state: SentenceState, token: int) -> None:
        from workbench.analysis.dependencies import relation_names  # It brings numpy.

        arc, form = appearance.tree_of(state)[token - 1], QFormLayout()
        self.heads = _word_box(form, "&Head", state, arc.head)
        self.heads.setItemText(0, "(none)")
        names = dict.fromkeys([arc.relation, *(r.relation for r in arc.rivals), *relation_names()])
        meanings = {name: wording.RELATION_NAMES.get(name, "") for name in names}
        meanings[_ANY_RELATION] = "whichever the model finds likeliest"
        title = f"Head and Relation of “{appearance.word(state, token)}”"
        super().__init__(parent, title, meanings, above=form)
        self.heads.currentIndexChanged.connect(self._follow_head)

    @property
    def head(self) -> int:
        return 0 if self.picked == "root" else self.heads.currentIndex()

    @property
    def relation(self) -> str:
        return "" if self.picked == _ANY_RELATION else self.picked

    def _follow_head(self, head: int) -> None:
        if not self.search.text():
            self.table.make_current(_ANY_RELATION if head else "root")

    def accept(self) -> None:
        if self.head or self.picked == "root":
            super().accept()
        else:  # Any other relation needs a head.
            self.heads.setFocus()
            self.heads.showPopup()

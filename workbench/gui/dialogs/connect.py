"""Naming a link between two words, or the relation from a head to its dependent."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from workbench.analysis.link_types import describe, link_types
from workbench.editing.state import SentenceState
from workbench.gui import appearance, wording
from workbench.gui.dialogs.pick import PickDialog

_ANY = "any link"


class ConnectDialog(PickDialog):
    """The picker of a link type or a dependency relation between two words."""

    def __init__(
        self, parent: QWidget, state: SentenceState, source: int, target: int, in_tree: bool
    ) -> None:
        self._state, self._in_tree = state, in_tree
        words = [appearance.word(state, n) for n in range(len(state.sentence.tokens) + 1)]
        words[0] = "(root)" if in_tree else words[0]
        self._ends = QComboBox(), QComboBox()
        form = QFormLayout()
        names = ("&Head", "&Dependent") if in_tree else ("&From", "&To")
        for box, name, token in zip(self._ends, names, (source, target), strict=True):
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.addItems(words)
            box.setCurrentIndex(token)
            box.setAccessibleName(name[1:])
            form.addRow(name, box)
        title = "Set Head and Relation" if in_tree else "Draw a Link"
        super().__init__(parent, title, {}, above=form)
        for box in self._ends:
            box.currentIndexChanged.connect(self._offer_labels)
        self._offer_labels()

    @property
    def source(self) -> int:
        return self._ends[0].currentIndex()

    @property
    def target(self) -> int:
        return self._ends[1].currentIndex()

    @property
    def label(self) -> str:
        return "" if self.picked == _ANY else self.picked

    def _offer_labels(self) -> None:
        if self._in_tree:
            self._offer_relations()
            return
        parse, ends = appearance.parse_of(self._state), {self.source, self.target}
        known = [t for t in (parse.links if parse else ()) if {t.link.left, t.link.right} == ends]
        labels = {_ANY: "whichever the grammar finds likeliest"}
        for tally in sorted(known, key=lambda tally: -tally.kind_p):
            meaning = f"{describe(tally.link.label).name} ({wording.percent(tally.kind_p)} likely)"
            labels.setdefault(tally.label or tally.link.label, meaning)
        for kind in link_types():
            labels.setdefault(kind.type, kind.name)
        self.offer(labels)

    def _offer_relations(self) -> None:
        from workbench.analysis.dependencies import relation_names  # It brings numpy.

        names = [name for name in relation_names() if (name == "root") == (self.source == 0)]
        tree = self._state.analysis.tree if self._state.analysis else None
        current = tree[self.target - 1].relation if tree and self.target else None
        self.offer({name: wording.RELATION_NAMES.get(name, "") for name in names}, current)

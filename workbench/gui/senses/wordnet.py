"""Browsing WordNet from the highlighted sense, or from any word. Branches load as they open."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QLineEdit, QToolButton, QTreeWidget, QTreeWidgetItem, QWidget

from workbench.gui import theme, wording
from workbench.gui.desk import Desk
from workbench.gui.keys import LIST_KEYS, keep_keys
from workbench.gui.senses.panel import SensesPanel
from workbench.gui.widgets.fields import label
from workbench.gui.widgets.layout import column, row
from workbench.lexicon.names import FRAMES
from workbench.model.inventory import inventory_title

if TYPE_CHECKING:
    from workbench.lexicon.wordnet import Sense, WordNet

_OPEN_UP_TO = 6
"""A relation with more members starts closed."""
_FAMILIARITY = (
    (33, "extremely familiar"), (17, "very familiar"), (9, "familiar"), (5, "common"),
    (3, "uncommon"), (2, "rare"), (1, "very rare"),
)  # fmt: skip
"""WordNet's own grades, by the least number of senses."""
_FOR_VERBS = {"hyponym": "troponym"}


class _Item(QTreeWidgetItem):
    def __init__(
        self, text: str, children: Callable[[], Iterable["_Item"]] | None = None, key: str = ""
    ) -> None:
        super().__init__([text])
        self.children, self.key = children, key
        self.starts_open = False
        if children:
            self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)


def _sense_item(wordnet: "WordNet", ordinal: int, onward: str | None = None) -> _Item:
    """A sense's synset. It opens onto the same relation again, so a chain can be followed."""
    sense = wordnet.sense(ordinal)
    synset = wordnet.synset(sense.synset)
    text = f"{wording.spaced(', '.join(synset.words))} — {synset.definition}"
    further = _related(wordnet, sense).get(onward) if onward else None
    children = partial(_sense_items, wordnet, further, onward) if further else None
    return _Item(text, children, sense.key)


def _sense_items(wordnet: "WordNet", ordinals: list[int], onward: str | None) -> list[_Item]:
    return [_sense_item(wordnet, ordinal, onward) for ordinal in ordinals]


def _related(wordnet: "WordNet", sense: "Sense") -> dict[str, list[int]]:
    related = {
        name: [wordnet.synset_senses[synset][0] for synset in synsets]
        for name, synsets in wordnet.synset_relations.of(sense.synset).items()
    }
    for name, ordinals in wordnet.sense_relations.of(sense.ordinal).items():
        related[name] = [*related.get(name, ()), *ordinals]
    return related


def _heading(name: str, size: int, children: Callable[[], Iterable[_Item]]) -> _Item:
    item = _Item(f"{name.capitalize()} ({size})", children)
    item.setFont(0, theme.font(bold=True))
    item.setForeground(0, QColor(theme.colours().accent))
    item.starts_open = size <= _OPEN_UP_TO
    return item


def _branches(wordnet: "WordNet", sense: "Sense") -> list[_Item]:
    others = [o for o in wordnet.synset(sense.synset).senses if o != sense.ordinal]
    synonyms = [_Item(f"{s.lemma}#{s.number}", key=s.key) for s in map(wordnet.sense, others)]
    branches = [_heading("synonyms", len(synonyms), lambda: synonyms)] if synonyms else []
    related = _related(wordnet, sense)
    sisters = [
        wordnet.synset_senses[synset][0]
        for parent in wordnet.hypernyms(sense.synset)
        for name, synsets in wordnet.synset_relations.of(parent).items()
        if name.endswith("hyponym")
        for synset in synsets
        if synset != sense.synset
    ]
    for name, ordinals in (related | {"coordinate terms": sisters}).items():
        if ordinals:
            title = _FOR_VERBS.get(name, name) if sense.pos == "VERB" else name
            members = partial(_sense_items, wordnet, ordinals, name)
            branches.append(_heading(title, len(ordinals), members))
    if frames := [_Item(FRAMES[frame]) for frame in sense.frames]:
        branches.append(_heading("verb frames", len(frames), lambda: frames))
    return branches


def _about(wordnet: "WordNet", sense: "Sense") -> str:
    synset, senses = wordnet.synset(sense.synset), len(wordnet.keys(sense.lemma, sense.pos))
    grade = next(name for least, name in _FAMILIARITY if senses >= least)
    return "\n".join(
        [
            synset.definition,
            *(f"“{example}”" for example in synset.examples[:3]),
            f"Familiarity: {grade} ({wording.counted(senses, 'sense')}). "
            f"This one was tagged {wording.counted(sense.count, 'time')}.",
        ]
    )


class WordNetPanel(QWidget):
    """The WordNet browser: a lazily loaded tree of a synset's relations."""

    def __init__(self, desk: Desk, senses: SensesPanel) -> None:
        super().__init__()
        self._desk, self._senses = desk, senses
        self.search = QLineEdit(placeholderText="Look up any word", clearButtonEnabled=True)
        self.search.setAccessibleName("Look up a word in WordNet")
        for clear in self.search.findChildren(QToolButton):
            clear.setAccessibleName("Clear")
        self.search.returnPressed.connect(self._look_up)
        self.title, self.about = label(wrap=True), label(wrap=True)
        self.title.setFont(theme.font(bold=True))
        self.tree = QTreeWidget()
        self.tree.setFrameShape(QFrame.Shape.NoFrame)
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(14)
        self.tree.setAccessibleName("WordNet relations")
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.itemExpanded.connect(self._open)
        self.tree.itemActivated.connect(self._visit)
        keep_keys(self.search, *LIST_KEYS)
        keep_keys(self.tree, *LIST_KEYS, Qt.Key.Key_Left, Qt.Key.Key_Right)
        top = column(row(self.search), self.title, self.about, margin=8, spacing=5)
        self.setLayout(column(top, self.tree))
        self.setFocusProxy(self.search)
        senses.highlighted.connect(self._follow)

    def showEvent(self, event: QEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if self.isVisible():
            current = self._senses.list.current
            keys, wordnet = current.members or [current.key] if current else [], self._desk.wordnet
            self._browse(next((k for k in keys if wordnet and wordnet.ordinal(k) is not None), ""))

    def _look_up(self) -> None:
        self._browse(self.search.text())
        if self.tree.topLevelItemCount():
            self.tree.setFocus()
            self.tree.setCurrentIndex(self.tree.model().index(0, 0))

    def _visit(self, item: _Item) -> None:
        if item.key:
            self._browse(item.key)
        else:
            item.setExpanded(not item.isExpanded())

    def _browse(self, typed: str) -> None:
        """Show one sense's relations, or list the senses of a word that has several."""
        wordnet = self._desk.wordnet
        name = inventory_title(wordnet.name) if wordnet else "WordNet"
        self.search.setPlaceholderText(f"Look up any word in {name}")
        senses = wordnet.look_up(typed) if wordnet and typed.strip() else []
        items: list[_Item] = []
        if wordnet is None or not senses:
            title, about = "", f"{name} has no “{typed}”." if typed and wordnet else ""
        elif len(senses) == 1:
            (sense,) = senses
            title = f"{sense.lemma}#{sense.number}, {wording.POS_NAMES[sense.pos]}   {sense.key}"
            about, items = _about(wordnet, sense), _branches(wordnet, sense)
        else:
            title, about = typed, "Open a sense with a double click."
            for sense in senses:
                entry = f"{wording.POS_NAMES[sense.pos]} {sense.lemma}#{sense.number}"
                gloss = wordnet.synset(sense.synset).definition
                items.append(_Item(f"{entry} — {gloss}", key=sense.key))
        self.title.setText(title)
        self.about.setText(about)
        self.tree.clear()
        self._add(self.tree.invisibleRootItem(), items)

    def _open(self, item: _Item) -> None:
        children, item.children = item.children, None
        if children:
            self._add(item, list(children()))

    def _add(self, parent: QTreeWidgetItem, items: list[_Item]) -> None:
        for item in items:
            parent.addChild(item)
            item.setToolTip(0, wording.tooltip(item.text(0)))
            item.setExpanded(item.starts_open)

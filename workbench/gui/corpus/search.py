"""The fields in which a concordance search is put."""

import re

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.analysis.relation_table import DEPENDENT, HEAD, relation_name
from workbench.gui.panels.excerpt import units
from workbench.gui.widgets.fields import button, choice, choose, field, pos_choice
from workbench.gui.widgets.layout import row
from workbench.model.errors import WorkbenchError
from workbench.search.plain import Query

_KINDS = {
    "lemma": ("Lemma", "give: also finds gave and given"),
    "word": ("Word or phrase", "gave up"),
    "pos": ("Part of speech", "NOUN, VERB, ADJ, ADP, …"),
    "sense": ("Sense", "bank#2, or a key such as bank%1:14:00::"),
    "pattern": ("Regular expression", r"\bun\w+able\b"),
    "relation": ("Relation", "give"),
    "query": ("CQL or Grew", '[lemma="give"] []{0,2} [isa="person#1"]'),
}
_RELATIONS = {
    ("object", HEAD): "objects of",
    ("subject", HEAD): "subjects of",
    ("recipient", HEAD): "recipients of",
    ("adverb", HEAD): "adverbs of",
    ("adjective", HEAD): "adjectives of",
    ("compound", HEAD): "modifiers of",
    ("determiner", HEAD): "determiners of",
    ("object", DEPENDENT): "verbs with the object",
    ("subject", DEPENDENT): "verbs with the subject",
    ("adjective", DEPENDENT): "nouns described by",
}

_QUERY = re.compile(r"\s*(@?\[.*=|pattern\s*\{|<s>)")
"""No lemma or tag starts so."""


class SearchBar(QWidget):
    """The query fields of the concordance."""

    asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.kind = choice("Search by", {kind: name for kind, (name, _) in _KINDS.items()})
        self._offered = {
            name: words for end, words in _RELATIONS.items() if (name := relation_name(*end))
        }
        self.relation = choice("Relation", self._offered)
        self.relation.setEditable(True)
        example = relation_name("verb", HEAD, "with")
        self.relation.setToolTip(f"Or type any relation from the Contexts panel: {example}")
        self.text = field("Search for", "")
        self.pos_tag = pos_choice(self.text)
        self.setLayout(
            row(self.kind, self.relation, self.text, self.pos_tag, button("Search", self._ask))
        )
        self.text.returnPressed.connect(self._ask)
        self.kind.currentIndexChanged.connect(self._adapt)
        self._adapt()

    @property
    def query(self) -> Query:
        typed = self.relation.currentText().strip()
        relation = next((name for name, words in self._offered.items() if words == typed), typed)
        pos = "" if self.pos_tag.isHidden() else self.pos_tag.currentData()
        kind = self.kind.currentData()
        return Query(kind, self.text.text(), pos, relation if kind == "relation" else "")

    def put(self, query: Query) -> None:
        choose(self.kind, query.kind)
        choose(self.pos_tag, query.pos)
        self.text.setText(query.text)
        self._adapt()
        if query.relation:
            self.relation.setCurrentText(self._offered.get(query.relation, query.relation))

    def describe(self, lines: str) -> None:
        """For lines that no search here has found."""
        self.text.clear()
        self.text.setPlaceholderText(f"Showing: {lines}")

    def _ask(self) -> None:
        if self.kind.currentData() != "pattern" and _QUERY.match(self.text.text()):
            choose(self.kind, "query")
        self.asked.emit()
        if self.kind.currentData() == "query":
            self._point_at_mistake()

    def _point_at_mistake(self) -> None:
        """It is selected, so that the next key mends it. The page says what is wrong."""
        from workbench.search.query.parsing import QueryError  # Lark is slow to import.

        try:
            self.query.parsed()
        except QueryError as error:
            text = self.text.text()
            start, stop = units(text[: error.start]), units(text[: error.stop])
            self.text.setFocus()
            self.text.setSelection(start, stop - start)
        except WorkbenchError:
            self.text.setFocus()

    def _adapt(self) -> None:
        kind = self.kind.currentData()
        self.relation.setVisible(kind == "relation")
        self.pos_tag.setVisible(kind in ("lemma", "relation", "sense"))
        self.text.setPlaceholderText(_KINDS[kind][1])

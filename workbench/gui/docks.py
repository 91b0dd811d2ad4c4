"""The table of docked panels. To add one, add a row: it gets a dock, a menu entry and a key."""

from workbench.gui.dock_area import BOTTOM, LEFT, RIGHT, TOP, Panel
from workbench.gui.panels import checkers, corpus
from workbench.gui.panels.collocations import CollocationChecker
from workbench.gui.panels.text import TextPanel
from workbench.gui.senses.wordnet import WordNetPanel
from workbench.gui.shell import Shell
from workbench.lazy_imports import lazy_imports

with lazy_imports():
    from workbench.gui.taggers.commands import TaggerCommands

PANELS: tuple[Panel[Shell], ...] = (
    Panel(
        "Links", "Ctrl+1", BOTTOM, lambda w: checkers.LinkChecker(w.place, w.links), layer="links"
    ),
    Panel(
        "Tree",
        "Ctrl+Shift+1",
        BOTTOM,
        lambda w: checkers.TreeChecker(w.place, w.trees),
        layer="trees",
    ),
    Panel(
        "Parts of speech", "Ctrl+2", BOTTOM, lambda w: checkers.PosChecker(w.place), layer="links"
    ),
    Panel("Collocations", "Ctrl+3", BOTTOM, lambda w: CollocationChecker(w.place)),
    Panel("Contexts", "Ctrl+4", BOTTOM, lambda w: checkers.ContextsPanel(w.place)),
    Panel("Phrases", "Ctrl+5", BOTTOM, lambda w: w.phrases),
    Panel("Decisions", "Ctrl+6", BOTTOM, lambda w: checkers.DecisionsPanel(w.place)),
    Panel(
        "Why this sense?",
        "F4 Alt+Y",
        BOTTOM,
        lambda w: w.component(TaggerCommands).why_panel(),
        shown=False,
    ),
    Panel("Senses", "Ctrl+7", RIGHT, lambda w: w.senses),
    Panel("WordNet", "Ctrl+8", RIGHT, lambda w: WordNetPanel(w.desk, w.senses)),
    Panel("Documents", "Ctrl+Shift+D", LEFT, lambda w: corpus.DocumentsPanel(w.place)),
    Panel("Sentences", "Ctrl+9", LEFT, lambda w: corpus.SentencesPanel(w.place)),
    Panel("Text", "Ctrl+Shift+T", TOP, lambda w: TextPanel(w.place)),
)

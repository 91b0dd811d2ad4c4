"""The sample's hints. Each asks for one action, and gives way to the next once that is done."""

from collections.abc import Callable
from dataclasses import dataclass

from workbench.editing.project import Project
from workbench.gui import appearance, theme
from workbench.gui.keys import with_keys
from workbench.gui.shell import Shell
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.fields import label
from workbench.model.linkage import Link


def _senses(project: Project) -> int:
    return sum(senses for _, senses in project.decision_counts().values())


def _other_decisions(project: Project) -> int:
    return sum(total - senses for total, senses in project.decision_counts().values())


@dataclass(frozen=True, slots=True)
class Hint:
    """One step of the tutorial."""

    title: str
    text: str
    """With keys in [brackets], and `{word}` or `{arc}` for what is selected."""
    tally: Callable[[Project], int]
    """The hint has been followed once this grows."""


HINTS = (
    Hint(
        "Correct the parse",
        "Links are over the words and the tree is under them. Suppose that {arc} is wrong: "
        "click it, and the next best parse is drawn.",
        _other_decisions,
    ),
    Hint(
        "Confirm a sense",
        "[Ctrl+Z] takes any decision back. The senses of {word} are on the right: "
        "press [Enter] to confirm the likeliest, marked ★.",
        _senses,
    ),
    Hint(
        "Pick a sense",
        "Which sense does {word} have here? Type its number. "
        "Typing letters narrows the list by gloss.",
        _senses,
    ),
    Hint(
        "Confirm the rest",
        "Where the remaining suggestions are right, [Ctrl+Enter] confirms them all, "
        "and goes to the next sentence.",
        _senses,
    ),
    Hint(
        "That is the whole job",
        "It is saved as you go. [Alt+Enter] accepts a tree, [Ctrl+E] exports, [Ctrl+O] opens your "
        "own text, [F1 Ctrl+/] lists the keys and [Shift+F1 Alt+I] explains the links.",
        lambda project: 0,
    ),
)


class HintsBanner(Banner):
    """The sample's tutorial, which moves on as each step is done."""

    def __init__(self, window: Shell) -> None:
        super().__init__("Hints", warns=False)
        self._desk, self._place = window.desk, window.place
        window.pin_banner(self)
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # For every hint.
        self.title = label()
        self.title.setFont(theme.font(bold=True))
        self.parts.insertWidget(0, self.title)
        self._project: Project | None = None
        self.step = self._tally = 0
        self._arc: Link | None = None
        self._desk.edited.connect(lambda change: self._refresh())
        self._desk.opened.connect(self._refresh)
        self._place.selected.connect(self._refresh)

    def begin(self) -> None:
        self._project, self._arc = self._desk.project, None
        self._go_to_step(0)

    def _end(self) -> None:
        self._project = None
        self.hide()

    def _go_to_step(self, step: int) -> None:
        self.step, self._tally = step, HINTS[step].tally(self._desk.project)
        self._refresh()

    def _point_out_arc(self) -> None:
        """Where a preposition is attached, which is the commonest mistake in a parse."""
        state = self._place.state
        links = state.linkage.links if state and state.linkage and not state.pending else ()
        if found := [link for link in links if link.label.startswith("M")]:
            self._arc = min(found, key=lambda link: link.right)
            self._place.select_link(self._arc)

    def _refresh(self) -> None:
        hint, state, token = HINTS[self.step], self._place.state, self._place.token
        if not (self._project and self._desk.is_open and self._desk.project is self._project):
            self._end()
            return
        if (tally := hint.tally(self._project)) > self._tally:
            self._go_to_step(self.step + 1)
            return
        self._tally = tally  # An undo lowers it.
        if self.step == 0 and self._arc is None:
            self._point_out_arc()
        word = f"“{appearance.words(state, self._place.tokens)}”" if state and token else "a word"
        arc = "an arc"
        if state and self._arc and state.linkage and self._arc in state.linkage.links:
            ends = (appearance.word(state, end) for end in (self._arc.left, self._arc.right))
            arc = "the arc {} from “{}” to “{}”".format(self._arc.label, *ends)
        choices = [("Next Hint", lambda: self._go_to_step(self.step + 1)), ("Close", self._end)]
        self.title.setText(f"{self.step + 1} of {len(HINTS)} · {hint.title}")
        text = with_keys(hint.text).format(word=word, arc=arc)
        if self.step == 0 and not (state and state.linkage):
            text = "The first sentence's parse will be drawn below, once the parser is ready."
        self.show_message(text, *choices[hint is HINTS[-1] :])


def open_sample(window: Shell) -> None:
    window.files.open_sample(window.component(HintsBanner).begin)

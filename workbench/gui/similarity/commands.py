"""Opening the tools that compare words and label noun groups."""

from functools import cached_property

from workbench.execution.background_tasks import BackgroundTask
from workbench.gui.background.runner import TaskRunner
from workbench.gui.shell import Shell
from workbench.gui.similarity.comparison import ComparisonTool
from workbench.gui.similarity.groups import GroupTool
from workbench.session.group_tagging import Selection
from workbench.session.similarity_tasks import load_measures

_MAX_SENTENCES = 50


def _ignore(outcome: object) -> None:
    pass


class SimilarityCommands:
    """The commands that open the two similarity tools."""

    def __init__(self, window: Shell) -> None:
        self._window, self._runner = window, TaskRunner(window)

    @cached_property
    def comparison(self) -> ComparisonTool:
        # The measures load while the words are typed. A fault is told when words are compared.
        source = (self._window.desk.own_wordnet,)
        self._runner.ask("Measures", BackgroundTask(load_measures, source, _ignore, _ignore))
        return ComparisonTool(self._window, self._window.place, self._runner)

    @cached_property
    def groups(self) -> GroupTool:
        tool = GroupTool(self._window, self._window.place, self._runner, self._selected)
        tool.addActions([self._window.named_actions[name] for name in ("Undo", "Redo")])
        return tool

    def compare(self) -> None:
        self.comparison.open_on_selected()

    def group(self) -> None:
        self.groups.take_selected()
        self.groups.present(self.groups.nouns)

    def _selected(self) -> Selection:
        text, state = self._window.text, self._window.place.state
        assert state
        whole = {state.id: range(1, len(state.sentence.tokens) + 1)}
        selection = text.dragged_over(_MAX_SENTENCES) or whole
        if len(selection) == _MAX_SENTENCES:
            self._window.desk.tell(f"A noun group takes in at most {_MAX_SENTENCES} sentences.")
        return selection

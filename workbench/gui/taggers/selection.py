"""The tagger in use and those compared with it, and asking them about the selected word."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal

from workbench.execution.background_tasks import BackgroundTask
from workbench.gui.background.runner import TaskRunner
from workbench.gui.shell import Shell
from workbench.session import tagger_tasks


class TaggerSelection(QObject):
    """The view model of the tagger comparison and the Why panel."""

    changed = Signal()
    """The tagger in use, those compared with it, or what one of them learned."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window, self._desk = window, window.desk
        self.compared: list[str] = []
        self.runner = TaskRunner(self)

    @property
    def model(self) -> str:
        return self._desk.session.settings.model

    def compare(self, compared: Sequence[str]) -> None:
        coming = self._desk.session.next_front
        in_use = coming.settings.model if coming else self.model
        self.compared = [other for other in compared if other != in_use]
        self.changed.emit()

    def ask_for_opinions(
        self,
        topic: str,
        models: Sequence[str],
        done: Callable[[Any], object],
        failed: Callable[[str], object],
    ) -> None:
        """About the selected word. Only the topic `why` gets explanations."""
        place, desk = self._window.place, self._desk
        assert place.state
        where = place.state.id, place.token
        arguments = desk.project.path, desk.session.settings, where, models, topic == "why"
        self.runner.ask(topic, BackgroundTask(tagger_tasks.opinions, arguments, done, failed))

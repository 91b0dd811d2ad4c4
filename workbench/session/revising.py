"""The window's view of a tagger that decides by the whole document, as the pipeline does."""

from workbench.analysis.jobs import Settings
from workbench.editing.suggestions.states import Revisions, StateBuilder
from workbench.execution.background_tasks import BackgroundTask, TaskQueue
from workbench.session.shown_sentence import ShownSentence
from workbench.session.tagger_tasks import revisions


class Reviser:
    """Retags the shown document as a whole, in the background. Workers see only a passage."""

    def __init__(self, states: StateBuilder, settings: Settings) -> None:
        self._states, self._project, self._settings = states, states.project, settings
        self.tasks = TaskQueue()
        self._changed: set[int] = set()
        self._asked: object = None
        self._project.listeners.append(self._edited)

    def close(self) -> None:
        self._project.listeners.remove(self._edited)
        self.tasks.stop()

    def _edited(self, change: object) -> None:
        self._asked = None

    def poll(self, shown: ShownSentence) -> set[int]:
        """Gives the sentences that now look different."""
        if shown.id is not None and not shown.waiting:
            document = self._project.place(shown.id)[0].id
            wanted = document, None if shown.backlog.up_to_date else shown.id
            if wanted != self._asked:
                self._asked, arguments = wanted, (self._project.path, self._settings, shown.id)
                # If it fails, the statistical tagger's senses stand.
                task = BackgroundTask(revisions, arguments, self._take, lambda _: self._take({}))
                self.tasks.ask("", task)
        self.tasks.poll()
        changed, self._changed = self._changed, set()
        return changed

    def _take(self, found: Revisions) -> None:
        self._changed |= {word[0] for word, _ in found.items() ^ self._states.revisions.items()}
        self._states.revisions = found

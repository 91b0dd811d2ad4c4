"""The window's view of a tagger that decides by the whole document, as the pipeline does."""

from dataclasses import replace

from workbench.analysis.jobs import Settings
from workbench.editing.project import Project
from workbench.editing.state import SentenceState
from workbench.execution.background_tasks import BackgroundTask, TaskQueue
from workbench.model.analysis import Target
from workbench.session.scheduler import Scheduler
from workbench.session.tagger_tasks import Revisions, revisions


class Reviser:
    """Workers tag a passage at a time. This has the visible document looked at as a whole."""

    def __init__(self, project: Project, settings: Settings) -> None:
        self._project, self._settings = project, settings
        self.tasks = TaskQueue()
        self._revisions: Revisions = {}
        self._changed: set[int] = set()
        self._asked: object = None
        project.listeners.append(self._edited)

    def close(self) -> None:
        self._project.listeners.remove(self._edited)
        self.tasks.stop()

    def _edited(self, change: object) -> None:
        self._asked = None

    def poll(self, scheduler: Scheduler) -> set[int]:
        """Gives the sentences that now look different."""
        shown, settled = scheduler.shown, scheduler.backlog.settled
        if shown is not None and not scheduler.waiting:
            wanted = self._project.place(shown)[0].id, None if settled else shown
            if wanted != self._asked:
                self._asked, arguments = wanted, (self._project.path, self._settings, shown)
                # If it fails, the statistical tagger's senses stand.
                task = BackgroundTask(revisions, arguments, self._take, lambda _: self._take({}))
                self.tasks.ask("", task)
        self.tasks.poll()
        changed, self._changed = self._changed, set()
        return changed

    def _take(self, found: Revisions) -> None:
        self._changed |= {word[0] for word, _ in found.items() ^ self._revisions.items()}
        self._revisions = found

    def laid_over(self, state: SentenceState) -> SentenceState:
        def revised(t: Target) -> Target:
            senses = self._revisions.get((state.id, t.tokens, t.lemma, t.pos))
            return replace(t, senses=senses) if senses and t.senses else t

        if state.analysis is None or not state.targets:
            return state
        targets = tuple(map(revised, state.targets))
        return replace(state, analysis=replace(state.analysis, targets=targets))

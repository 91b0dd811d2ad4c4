"""The window's view of a tagger that decides by the whole document, as the pipeline does."""

from dataclasses import replace

from workbench.analysis.jobs import Settings
from workbench.editing.project import Project
from workbench.editing.state import SentenceState
from workbench.editing.suggesting.errands import Errand, Errands
from workbench.editing.suggesting.scheduler import Scheduler
from workbench.model.analysis import Target

Revisions = dict[tuple[int, tuple[int, ...], str, str], tuple[tuple[str, float], ...]]
"""New probabilities, by a word's sentence, tokens, lemma and part of speech."""


class Reviser:
    """Workers tag a passage at a time. This has the visible document looked at as a whole."""

    def __init__(self, project: Project, settings: Settings) -> None:
        self._project, self._settings = project, settings
        self.errands = Errands()
        self._revisions: Revisions = {}
        self._changed: set[int] = set()
        self._asked: object = None
        project.listeners.append(self._edited)

    def close(self) -> None:
        self._project.listeners.remove(self._edited)
        self.errands.stop()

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
                errand = Errand(
                    "methods.studying.revisions", arguments, self._take, lambda _: self._take({})
                )
                self.errands.ask("", errand)
        self.errands.poll()
        changed, self._changed = self._changed, set()
        return changed

    def _take(self, revisions: Revisions) -> None:
        self._changed |= {word[0] for word, _ in revisions.items() ^ self._revisions.items()}
        self._revisions = revisions

    def laid_over(self, state: SentenceState) -> SentenceState:
        def revised(t: Target) -> Target:
            senses = self._revisions.get((state.id, t.tokens, t.lemma, t.pos))
            return replace(t, senses=senses) if senses and t.senses else t

        if state.analysis is None or not state.targets:
            return state
        targets = tuple(map(revised, state.targets))
        return replace(state, analysis=replace(state.analysis, targets=targets))

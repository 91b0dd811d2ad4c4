"""Moving through a project's documents, sentences, linkages and words, and reopening in place."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from workbench.editing.edits import Change
from workbench.model.errors import WorkbenchError
from workbench.model.linkage import Link
from workbench.model.text import DocumentEntry
from workbench.search.subcorpora import scope_of
from workbench.session.shown_sentence import ShownSentence


class Navigator:
    """The user's moves. It keeps no state: each move changes the `ShownSentence`."""

    def __init__(self, shown: ShownSentence, tell: Callable[[str], None]) -> None:
        self.shown, self._tell = shown, tell

    @property
    def _documents(self) -> list[DocumentEntry]:
        return scope_of(self.shown.project).documents if self.shown.project else []

    def go(self, sentence: int, token: int = 0) -> None:
        if sentence == self.shown.id:
            self.shown.select(token or self.shown.token)
        else:
            self.shown.show(sentence, token)

    def go_to_document(self, document: int) -> None:
        if project := self.shown.project:
            self._open(project.document(document))

    def _open(self, document: DocumentEntry) -> None:
        """At its first sentence in the active subcorpus."""
        assert self.shown.project
        if inside := scope_of(self.shown.project).sentences_of(document):
            self.shown.move_to(*self.shown.project.place(inside[0]))
        else:
            self.shown.move_to(document)

    def enter_scope(self) -> None:
        """Go into the active subcorpus, if the sentence on show is outside it."""
        project, here = self.shown.project, self.shown.id
        outside = project and here is not None and not scope_of(project).has(here)
        if outside and not self.step_sentence(1):
            self.step_sentence(-1)

    def step_document(self, step: int) -> None:
        if document := next(self._following(step), None):
            self._open(document)

    def step_sentence(self, step: int) -> bool:
        """Go to the next sentence or the one before, of those in the subcorpus and the sample."""
        shown, project = self.shown, self.shown.project
        if not (project and (here := shown.document)):
            return False
        ahead = range(shown.index + step, len(here.sentences) if step > 0 else -1, step)
        beyond = ((d, i) for d in self._following(step) for i in range(len(d.sentences))[::step])
        scope = scope_of(project)
        wanted = scope.selection(project).ids if scope.name else project
        for document, index in chain(((here, index) for index in ahead), beyond):
            if (id_ := document.sentences[index]) in wanted and not project.is_left_out(id_):
                shown.move_to(document, index)
                return True
        return False

    def _following(self, step: int) -> Iterator[DocumentEntry]:
        project, here = self.shown.project, self.shown.document
        documents = iter(project.documents[::step] if project else ())
        for document in documents:
            if here and document.id == here.id:
                break
        inside = {document.id for document in self._documents}
        return (document for document in documents if document.id in inside)

    def step_linkage(self, step: int) -> None:
        if self.has_linkage(step):
            self.shown.show_linkage(self.shown.linkage + step)

    def has_linkage(self, step: int) -> bool:
        parse = self.shown.state.parse if self.shown.state else None
        return parse is not None and 0 <= self.shown.linkage + step < parse.count

    def select_word(self, token: int) -> None:
        self.shown.select(token)

    def select_link(self, link: Link | None) -> None:
        self.shown.select(self.shown.token, link)

    def select_dependency(self, token: int) -> None:
        self.shown.select(token, in_tree=True)

    def step_word(self, step: int) -> None:
        shown = self.shown
        if shown.state is None:
            return
        if 1 <= shown.token + step <= len(shown.state.sentence.tokens):
            shown.select(shown.token + step)
        elif self.step_sentence(step):
            shown.select(1 if step > 0 else len(shown.state.sentence.tokens))

    def step_open_word(self, step: int = 1) -> None:
        """Go to the nearest word that awaits a sense, or else to the next sentence."""
        shown = self.shown
        target = shown.state.target_at(shown.token) if shown.state else None
        here = target.tokens[0] if target else shown.token
        if ahead := [token for token in shown.open_words()[::step] if (token - here) * step > 0]:
            shown.select(ahead[0])
        elif not self.step_sentence(step):
            self._tell("This is the last sentence." if step > 0 else "This is the beginning.")
        elif step < 0 and (behind := shown.open_words()):
            shown.select(behind[-1])

    def follow_undo(self, change: Change) -> None:
        """Go to what an undo or a redo has touched."""
        if change.sentences:
            self.go(change.sentences[0], change.token or 0)
        elif self.shown.document and self.shown.document.id in change.documents:
            return  # It is on show already, as after a change of the project's layers.
        elif restored := [d for d in self._documents if d.id in change.documents]:
            self.shown.move_to(restored[0])

    def remember(self) -> None:
        """Keep the place in the project, for `resume`."""
        shown, project = self.shown, self.shown.project
        # Writing would migrate an outdated file, which its owner could then no longer open.
        if project and shown.id is not None and not project.file.outdated:
            with suppress(WorkbenchError):  # A read-only project cannot remember its place.
                project.remember("place", f"{shown.id} {shown.token} {project.file.last_change()}")

    def resume(self) -> None:
        """Go to the remembered sentence and word, unless one was decided on since.

        Every edit is in the project's log already, so a decision needs no second write for this.
        """
        if (project := self.shown.project) and project.documents:
            numbers = [int(part) for part in project.recall("place").split() if part.isdecimal()]
            sentence, token, seen = numbers if len(numbers) == 3 else (0, 0, 0)
            for change in project.file.changes_after(seen).values():
                if len(change.sentences) == 1 and not change.documents:
                    sentence, token = change.sentences[0], change.token or 0
            if sentence in project:
                self.shown.show(sentence, token)
                return
        self.shown.move_to(next(iter(self._documents), None))

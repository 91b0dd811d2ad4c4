"""The one owner of what the window shows: a sentence, one of its linkages, a word and a link."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from workbench.analysis.jobs import EVERYTHING
from workbench.editing.edits import Change
from workbench.editing.project import Project
from workbench.editing.state import SentenceState
from workbench.editing.suggestions.backlog import Backlog
from workbench.execution.suggestion_cache import Packed, unpack
from workbench.execution.worker_handle import Request, WorkerHandle
from workbench.model.analysis import Analysis, Target
from workbench.model.decisions import Decision
from workbench.model.linkage import Link
from workbench.model.tags import WORDNET_POS
from workbench.model.text import DocumentEntry

ShownEvent = Literal["moved", "changed", "awaiting", "selected"]
"""`awaiting` is a change by a decision whose analysis is still to come."""


class ShownSentence:
    """The sentence on show and the selection in it. It asks the front worker for its analysis,
    builds its `state` once for each change, and tells its `listeners`."""

    backlog: Backlog
    _front: WorkerHandle

    def __init__(self) -> None:
        self.listeners: list[Callable[[ShownEvent], None]] = []
        self.project: Project | None = None
        self._clear()

    def _clear(self) -> None:
        self.document: DocumentEntry | None = None
        self.index = 0
        self.id: int | None = None
        self.linkage = 0
        self.token = 0
        """0 until the sentence's analysis shows which word to start at."""
        self.link: Link | None = None
        self.in_tree = False
        """Whether the word's arc in the tree is selected with it."""
        self.state: SentenceState | None = None
        self.inputs = b""
        """The hash of all that its analysis depends on."""
        self._decisions: tuple[Decision, ...] = ()
        self._analysis: Analysis | None = None
        """The latest, kept on show while the next is computed."""
        self._key = b""
        """Where its analysis is stored, which also tells whether that has links."""
        self._analysed_for: tuple[bytes, int] | None = None
        self._has_checkers = False
        self._built_from: object = None

    def attach(self, backlog: Backlog | None, front: WorkerHandle) -> None:
        """Turn to another project or tagger, with no sentence on show."""
        self._clear()
        self._front, self.project = front, backlog.states.project if backlog else None
        if backlog:
            self.backlog = backlog

    @property
    def _pending(self) -> bool:
        return self._analysed_for != (self._key, self.linkage)

    @property
    def waiting(self) -> bool:
        """Whether it still needs the front worker."""
        return self.id is not None and (self._pending or not self._has_checkers)

    def show(self, sentence: int, token: int = 0) -> None:
        document, index = self.backlog.states.project.place(sentence)
        self.move_to(document, index, min(token, document.lengths[index]))

    def move_to(self, document: DocumentEntry | None, index: int = 0, token: int = 0) -> None:
        """Show a document's sentence at its best linkage. The document may have none."""
        id_ = document.sentences[index] if document and document.sentences else None
        if id_ != self.id:
            self._clear()
        self.document, self.index, self.id = document, index, id_
        self.token, self.link, self.in_tree, self.linkage = token, None, False, 0
        if id_ is not None:
            self._read_decisions(id_)
            self._find_analysis()
            self.backlog.prioritise(id_)
            self._build()
        self._notify("moved")

    def show_linkage(self, linkage: int) -> None:
        self.linkage = linkage
        self._find_analysis()
        self._build()
        self._notify("changed")

    def select(self, token: int, link: Link | None = None, in_tree: bool = False) -> None:
        self.token, self.link, self.in_tree = token, link, in_tree
        self._notify("selected")

    def undecided(self) -> SentenceState | None:
        """The sentence as it was first suggested, if that analysis is still kept."""
        if self.id is None:
            return None
        states = self.backlog.states
        found = states.analyses.analysis(self.id, states.analyses.inputs(self.id, ()))
        return states.build(self.id, (), found, False) if found else None

    def open_words(self) -> list[int]:
        """The first tokens of the words that await a sense."""
        targets = self.state.targets if self.state else ()
        undecided = (t for t in targets if t.decision is None and not self._needs_no_choice(t))
        return [t.tokens[0] for t in undecided if self._has_senses(t)]

    def _needs_no_choice(self, target: Target) -> bool:
        """Such as `not`, `12` or `Peru`: no content word, and it has one sense."""
        analysis = self.state.analysis if self.state else None
        if not analysis or target.id or len(target.senses) != 1 or len(target.tokens) > 1:
            return False
        return analysis.tags[target.tokens[0] - 1] not in WORDNET_POS

    def _has_senses(self, target: Target) -> bool:
        if target.senses or self.backlog.states.adapter.own_senses(target):
            return True
        from workbench.lexicon.inventory import load_inventory

        inventory = load_inventory(self.backlog.states.project.inventory)
        return bool(inventory.keys(target.lemma, target.pos))  # Suggestions may be hidden.

    def follow_edit(self, change: Change) -> None:
        if self.document and self.document.id in change.documents:
            self._stay_near(self.document.id)
        elif self.id in change.sentences:
            self._read_decisions(self.id)
            self.linkage = 0 if self._pending else self.linkage
            self._find_analysis()
            self._build()
            self._notify("awaiting" if self._pending else "changed")
        else:
            self.refresh()

    def _stay_near(self, document: int) -> None:
        """The document was changed or removed."""
        project = self.backlog.states.project
        if self.id is not None and self.id in project:
            before = self._key
            self._read_decisions(self.id)
            self._built_from = None  # Its place in the text may have changed.
            if self._key != before:  # Its words may be others now.
                self._analysis = self._analysed_for = None
            self.show(self.id, self.token)
        elif kept := [d for d in project.documents if d.id == document]:
            self.move_to(kept[0], max(min(self.index, len(kept[0].sentences) - 1), 0))
        else:
            self.move_to(next(iter(project.documents), None))

    def _read_decisions(self, id_: int) -> None:
        states = self.backlog.states
        self._decisions = states.project.decisions(id_)
        self.inputs = states.analyses.inputs(id_, self._decisions)
        self._key = states.analyses.keys(self.inputs)[-1]

    def _find_analysis(self) -> None:
        """Take the cache's for now, if it has one, and ask the worker for one with checkers."""
        assert self.id is not None
        analyses, wanted = self.backlog.states.analyses, self._pending and not self.linkage
        if wanted and (cached := analyses.analysis(self.id, self.inputs)):
            self._take(cached, 0, has_checkers=bool(cached.failure))  # A skipped one is not tried.
        self.request()

    def _take(self, analysis: Analysis, linkage: int, has_checkers: bool) -> None:
        if linkage == self.linkage:
            self.linkage = linkage = analysis.linkage  # There may be fewer than was asked for.
        self._analysis, self._analysed_for = analysis, (self._key, linkage)
        self._has_checkers = has_checkers

    def request(self) -> None:
        """Send the front worker its job, if one is due and it is free."""
        if self.id is not None and self.waiting and self._front.idle:
            linkages = range(self.linkage, self.linkage + 1)
            wants = replace(EVERYTHING, checkers=True, linkages=linkages)
            self._front.ask(self.backlog.states.analyses.request({self.id: self._decisions}, wants))

    def receive(self, request: Request, results: list[Packed]) -> None:
        """Keep a worker's answer, if it is this sentence's and better than what is on show."""
        wants = request.job.wants
        exact = wants.linkages.start == self.linkage
        better = (self._pending or exact) if wants.checkers else (self._pending and exact)
        for inputs, result in zip(request.inputs.values(), results, strict=True):
            if better and inputs == self._key:
                self._take(unpack(result), wants.linkages.start, wants.checkers)

    def retry(self) -> None:
        self._has_checkers = False

    def refresh(self) -> None:
        """Take in a new analysis, or what the project has learnt elsewhere."""
        before = self.state
        self._build()
        if self.state is not before and self.state != before:
            self._notify("changed")

    def _build(self) -> None:
        if self.id is None:
            return
        states = self.backlog.states
        parts = self.id, self._decisions, self._analysis, self._pending
        sources = parts, states.adapter.version, states.revisions
        if sources != self._built_from:
            self._built_from, self.state = sources, states.build(*parts)
        if self._analysis and not self.token:
            self.token = next(iter(self.open_words()), 1)

    def _notify(self, event: ShownEvent) -> None:
        for listener in self.listeners:
            listener(event)

"""Choosing among a sentence's parses."""

from PySide6.QtWidgets import QWidget

from workbench.editing import choices
from workbench.gui import appearance
from workbench.gui.cursor import Cursor
from workbench.gui.diagram.picture import link_arcs
from workbench.gui.dialogs.connect import LinkDialog
from workbench.model.decisions import LinkageDecision, NoParseDecision
from workbench.model.linkage import Link


class LinkCommands:
    """The commands that accept, reject and draw links, and judge whole linkages."""

    def __init__(self, cursor: Cursor, window: QWidget) -> None:
        self._cursor = cursor
        self._window = window
        self._questioning = False
        """Whether the selection moves on to each new question."""
        cursor.changed.connect(self._keep_questioning)

    @property
    def question(self) -> Link | None:
        parse = appearance.parse_of(self._cursor.state)
        return parse.question if parse and self._cursor.layers != "trees" else None

    def judge(self, link: Link, accept: bool) -> None:
        """Accept or reject a link. Saying the same again takes the decision back."""
        state, parse = self._cursor.state, appearance.parse_of(self._cursor.state)
        if state is None or parse is None:
            return
        if earlier := state.decisions_on(link, accept or link in parse.own_links):
            self._cursor.decide(choices.take_back, earlier)
        else:
            self._cursor.decide(choices.accept_link if accept else choices.reject_link, link)

    def judge_selected(self, accept: bool) -> None:
        if link := self._cursor.link:
            self._questioning = link == self.question
            self.judge(link, accept)
            self._select_ghost(link)

    def _select_ghost(self, link: Link) -> None:
        """A rejected link is drawn under its decision's label, which may be shorter."""
        state = self._cursor.state
        if state and (rejected := state.decisions_on(link, False)):
            self._cursor.select_link(Link(link.left, link.right, rejected[0].label))

    def answer(self, accept: bool) -> None:
        if self.question and self._cursor.state and not self._cursor.state.pending:
            self._questioning = True
            self.judge(self.question, accept)

    def _keep_questioning(self) -> None:
        state = self._cursor.state
        if self._questioning and state and not state.pending:
            self._questioning = False
            if self._cursor.link:
                self._cursor.select_link(self.question)

    def step(self, step: int) -> None:
        """Select the next arc or the one before, starting from the selected word."""
        cursor, links = self._cursor, self._drawn()
        if cursor.link in links:
            cursor.select_link(links[(links.index(cursor.link) + step) % len(links)])
        else:
            self.select_here()

    def select_here(self) -> None:
        """Select the first link that ends at the selected word, or after it."""
        if links := self._drawn():
            near = (link for link in links if link.right >= self._cursor.token)
            self._cursor.select_link(next(near, links[-1]))

    def _drawn(self) -> list[Link]:
        state = self._cursor.state
        return [arc.link for arc in link_arcs(state) if arc.link] if state else []

    def toggle_linkage(self) -> None:
        """Accept the linkage on show, or take that back."""
        state = self._cursor.state
        if state and state.linkage and appearance.is_accepted(state):
            self._cursor.decide(choices.take_back, [LinkageDecision(state.linkage.links, True)])
        elif state and state.linkage:
            self._cursor.decide(choices.accept_linkage, state.linkage)

    def invalidate_linkage(self) -> None:
        if self._cursor.state and (linkage := self._cursor.state.linkage):
            self._cursor.decide(choices.invalidate_linkage, linkage)

    def toggle_no_parse(self) -> None:
        if self._cursor.state and NoParseDecision() in self._cursor.state.decisions:
            self._cursor.decide(choices.take_back, [NoParseDecision()])
        else:
            self._cursor.decide(choices.mark_no_parse)

    def delete(self, link: Link | None) -> None:
        if link:
            self._cursor.decide(choices.delete_link, link)

    def ask_for_link(self, source: int, target: int) -> None:
        """Ask what to call a link between two words, and make it."""
        if self._cursor.state is None:
            return
        dialog = LinkDialog(self._window, self._cursor.state, source, target)

        def connect() -> None:
            choice = choices.add_link if dialog.alone.isChecked() else choices.draw_link
            self._cursor.decide(choice, *dialog.ends, dialog.label)

        dialog.accepted.connect(connect)
        dialog.open()

    def ask_for_link_here(self) -> None:
        if state := self._cursor.state:
            token = self._cursor.token
            self.ask_for_link(token, token + (-1 if token == len(state.sentence.tokens) else 1))

    def ask_for_label(self, link: Link, typed: str = "") -> None:
        """`typed` starts the search."""
        if self._cursor.state is None:
            return
        dialog = LinkDialog(self._window, self._cursor.state, link.left, link.right, True)

        def relabel() -> None:
            if self._cursor.decide(choices.relabel_link, link, dialog.label):
                self._cursor.select_link(None)

        dialog.accepted.connect(relabel)
        dialog.open_with(typed)

"""Sense discovery: the user reads each cluster of a word's uses, and names its sense."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from workbench.analysis.taggers.catalogue import own_folder
from workbench.api.clusters import MOST_CLUSTERS, Clustering, Member, confirm_clusters
from workbench.execution.background_tasks import BackgroundTask
from workbench.gui import wording
from workbench.gui.background.runner import TaskRunner
from workbench.gui.commands.own_senses import ask_to_add_sense
from workbench.gui.corpus.kwic import document_column, kwic_columns
from workbench.gui.desk import Desk
from workbench.gui.dialogs.questions import Dialog, ask_for_text
from workbench.gui.senses.rows import sense_rows
from workbench.gui.taggers.dendrogram import Dendrogram
from workbench.gui.widgets.fields import ElidedLabel, button, label, named, shrinkable
from workbench.gui.widgets.layout import card, row
from workbench.gui.widgets.table import Column, TableView
from workbench.model.analysis import OwnSense, Target
from workbench.model.tags import WORDNET_POS
from workbench.session import tagger_tasks


def _by_kind(features: Sequence[str]) -> str:
    """Each kind of feature is named once.

    >>> _by_kind(["near: let", "passage: peace", "near: make"])
    'near: let, make; passage: peace'
    """
    kinds: dict[str, list[str]] = {}
    for kind, colon, value in (feature.partition(": ") for feature in features):
        kinds.setdefault(kind + colon, []).append(value)
    return "; ".join(kind + ", ".join(values) for kind, values in kinds.items())


class DiscoveryDialog(Dialog):
    """Word sense induction: clusters of a word's uses, for the user to label."""

    def __init__(
        self, parent: QWidget, desk: Desk, target: Target, saved: Callable[[Path, str], object]
    ) -> None:
        word = wording.spaced(target.lemma)
        super().__init__(parent, f"Discover the Senses of “{word}”", "Confirm These Senses")
        self._desk, self._lemma, self._saved = desk, target.lemma, saved
        entry = f"{target.lemma}.{WORDNET_POS.get(target.pos)}"
        self._about = desk.project.path, desk.session.settings, entry
        self.runner = TaskRunner(self)
        self.clustering: Clustering | None = None
        self._sentences: list[int] = []
        self.names: dict[int, str] = {}
        """A sense key for each cluster that has one, by its number from 0."""

        self.count = named("Clusters", QSpinBox(minimum=1, maximum=MOST_CLUSTERS, value=4))
        self.status, self.tree = ElidedLabel(quiet=True), Dendrogram()
        self.sense = shrinkable(named("Sense of the cluster", QComboBox()))
        self._target, self._short = target, dict[str, str]()
        self._offer_senses()
        self.add = button("Add a Sense…", self._ask_for_sense)
        self.clusters = TableView("Clusters", self._cluster_columns())
        self.members = TableView("Uses", self._member_columns())
        self.save = button("Save as a Tagger…", self._ask_for_name)

        heading = row(label("Clusters"), self.count, self.status)
        middle = row(card(self.tree), card(self.clusters), spacing=8)
        naming = row(label("This cluster means"), self.sense, self.add, self.save)
        self.fill(heading, middle, naming, card(self.members), ems=(100, 54))
        middle.setStretch(0, 2)
        middle.setStretch(1, 3)
        for layout, place in (
            (heading, 2),
            (naming, 1),
            (self.layout(), 1),
            (self.layout(), 3),
        ):
            layout.setStretch(place, 1)  # type: ignore[union-attr]
        self.count.valueChanged.connect(self._ask)
        self.tree.cut.connect(self._cut)
        self.tree.picked.connect(self._show_cluster)
        self.clusters.chosen.connect(self._show_cluster)
        self.sense.activated.connect(self._name)
        self.runner.polled.connect(self._show_progress)
        self.accepted.connect(self._confirm)
        self.count.selectAll()
        self._ask()

    def _offer_senses(self) -> None:
        self.sense.clear()
        self.sense.addItem("Not named", "")
        for sense in sense_rows(self._desk, self._target):
            self.sense.addItem(f"{sense.name}  {sense.gloss}", sense.key)
            self._short[sense.key] = sense.name

    def _ask_for_sense(self) -> None:
        """It names the cluster, whose uses are confirmed with the others."""
        assert self.clustering
        members = self.clustering.clusters[self.clusters.current].members
        places = [(self._sentences[member.number], member.tokens) for member in members]

        def name(sense: OwnSense) -> None:
            self._offer_senses()
            self.sense.setCurrentIndex(self.sense.findData(sense.key))
            self._name()

        entry = self._lemma, self._target.pos
        ask_to_add_sense(self, self._desk, *entry, places, tags=False, then=name)

    def _cluster_columns(self) -> list[Column]:
        def features(at: int) -> str:
            assert self.clustering
            return _by_kind(self.clustering.clusters[at].features)

        def size(at: int) -> str:
            assert self.clustering
            return f"{len(self.clustering.clusters[at].members):,}"

        return [
            Column("", lambda at: str(at + 1), 2, numeric=True),
            Column("Uses", size, 3.5, numeric=True),
            Column(
                "Sense",
                lambda at: self._short.get(self.names.get(at, ""), ""),
                5,
                colour="accent",
                whole=True,
            ),
            Column("What sets it apart", features),
        ]

    def _member_columns(self) -> list[Column]:
        def confirmed(member: Member) -> str:
            return self._short.get(member.sense, member.sense)

        return [
            document_column(lambda m: m.document),
            *kwic_columns(lambda m: (m.before, m.word, m.after)),
            Column("Confirmed", confirmed, 7, colour="accepted", whole=True),
        ]

    def _ask(self) -> None:
        self.status.setText("Clustering…")
        self._allow(False)
        arguments = (*self._about, self.count.value())
        self.runner.ask(
            "clusters",
            BackgroundTask(tagger_tasks.clusters, arguments, self._take, self._abort),
        )

    def _abort(self, cause: str) -> None:
        self.status.setText(cause if self.clustering else "")
        self.members.placeholder = cause
        self.members.viewport().update()

    def _cut(self, count: int) -> None:
        self.count.setValue(count)
        self._show_cluster(self.clusters.current or 0)

    def _show_progress(self) -> None:
        if step := self.runner.tasks.progress:
            share = f" {step.done / step.total:.0%}" if step.total else ""
            self.status.setText(f"{step.task}…{share}")

    def _take(self, result: tuple[Clustering, list[int]]) -> None:
        """A cluster keeps the name that its most typical use had, or its confirmed uses' sense."""
        old = self.clustering.clusters if self.clustering else ()
        before = {m.number: key for at, key in self.names.items() for m in old[at].members}
        self.clusters.show_rows(())
        self.clustering, self._sentences = result
        clusters = self.clustering.clusters
        guesses = (before.get(c.members[0].number) or c.commonest_sense for c in clusters)
        self.names = {at: key for at, key in enumerate(guesses) if key in self._short}
        self.clusters.show_rows(range(len(clusters)))
        uses = wording.counted(len(self._sentences), "use")
        self.status.setText(f"{uses}, typical ones first. Drag the dashed line for more clusters.")
        self._show_cluster(0)

    def _allow(self, ready: bool) -> None:
        self.sense.setEnabled(ready)
        self.add.setEnabled(ready)
        self.save.setEnabled(ready and bool(self.names))
        self.ok.setEnabled(ready and bool(self.names))

    def _show_cluster(self, at: int) -> None:
        assert self.clustering
        self.clusters.make_current(at)
        self.tree.draw(self.clustering, at)
        self.members.show_rows(self.clustering.clusters[at].members)
        self.sense.setCurrentIndex(self.sense.findData(self.names.get(at, "")))
        self._allow(not self.runner.tasks.busy)

    def _name(self) -> None:
        at = self.clusters.current
        self.names.pop(at, None)
        if key := self.sense.currentData():
            self.names[at] = key
        self.clusters.update_column(2)
        self._allow(True)

    def _confirm(self) -> None:
        assert self.clustering
        edit = confirm_clusters(self.clustering, self._sentences, self.names)
        if edit.made:
            self._desk.apply(edit)
        self._desk.tell(f"Confirmed {wording.counted(len(edit.made), 'sense')}.")

    def _ask_for_name(self) -> None:
        def save(name: str) -> None:
            with self._desk.reporting():
                folder = own_folder(name, new=True)
                names = {at + 1: key for at, key in self.names.items()}

                def done(_: None) -> None:
                    self.status.setText(f"Saved as the tagger “{folder.name}”.")
                    self._saved(folder, "It gives a new use the sense of the nearest cluster.")

                arguments = (*self._about, self.count.value(), names, folder)
                self.runner.ask(
                    "save",
                    BackgroundTask(
                        tagger_tasks.save_clusters, arguments, done, self.status.setText
                    ),
                )

        name = f"Clusters of {wording.spaced(self._lemma)}"
        ask_for_text(self, "Save as a Tagger", "The tagger's name", name, save)

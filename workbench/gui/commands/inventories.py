"""Choosing the project's sense inventory, and grouping a word's senses."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from workbench.editing.inventories import Move, UnmappedDecision, group_senses
from workbench.gui import wording
from workbench.gui.background.task_banner import TaskBanner
from workbench.gui.dialogs.pick import PickDialog
from workbench.gui.senses.groups_dialog import GroupsDialog
from workbench.gui.senses.inventory_dialog import InventoryDialog
from workbench.gui.senses.rows import fine_rows
from workbench.gui.shell import Shell
from workbench.lexicon.grouping import load_grouping
from workbench.model.inventory import inventory_title
from workbench.session.inventory_tasks import InventoryChoice, plan_move


class InventoryCommands:
    """The commands that change which senses a project offers, and which count as one."""

    def __init__(self, window: Shell) -> None:
        self._window, self._desk = window, window.desk
        self.task = window.add_banner(TaskBanner("Inventory", window.desk, of_project=True))

    def ask_for_inventory(self) -> None:
        project = self._desk.project
        dialog = InventoryDialog(self._window, project.inventory, project.grain)
        dialog.accepted.connect(lambda: self._plan(dialog.choice, self._move))
        dialog.open()

    def _plan(self, choice: InventoryChoice, then: Callable[[Move], object]) -> None:
        """The user works on meanwhile, so a plan that misses an edit is made again."""
        project = self._desk.project

        def done(planned: tuple[int, Move]) -> None:
            if planned[0] == project.last_change():
                then(planned[1])
            else:
                self._plan(choice, then)

        arguments = project.path, choice, self._desk.session.settings.model
        self.task.begin("Reading the senses", plan_move, arguments, done)

    def _move(self, move: Move) -> None:
        project = self._desk.project
        before = project.inventory
        project.apply(move.edit)
        if project.inventory == before:
            return
        self._desk.follow_inventory()
        kept = f" Your {wording.counted(move.kept, 'tag')} came along." * bool(move.kept)
        self._desk.succeeded.emit(
            f"Senses are now those of {inventory_title(project.inventory.name)}.{kept}"
        )
        if move.unmapped:
            self._list(move.unmapped)

    def list_unmapped(self) -> None:
        spec, grain = self._desk.project.inventory, self._desk.project.grain
        choice = InventoryChoice(spec.base, spec.additions, grain.sense_map)
        self._plan(choice, lambda move: self._list(move.unmapped))

    def _list(self, unmapped: Sequence[UnmappedDecision]) -> None:
        if not unmapped:
            self._desk.tell("Every tag is a sense of this inventory.")
            return
        places = {
            f"{n}. {each.document}, {each.number}": each for n, each in enumerate(unmapped, 1)
        }

        def tag(each: UnmappedDecision) -> str:
            decision, forms = each.decision, self._desk.project.sentence(each.sentence).forms
            words = " ".join(forms[token - 1] for token in decision.tokens)
            source = inventory_title(decision.wordnet)
            return f"“{words}” as {'; '.join(decision.keys)}, from {source}"

        senses = {name: tag(each) for name, each in places.items()}
        dialog = PickDialog(self._window, "Tags That This Inventory Lacks", senses, wide=True)
        dialog.ok.setText("Go There")

        def visit() -> None:
            picked = places[dialog.picked]
            self._window.visit(picked.sentence, picked.decision.tokens[0])

        dialog.accepted.connect(visit)
        dialog.open()

    def ask_for_groups(self) -> None:
        target, project = self._window.place.target, self._desk.project
        if target is None or len(rows := fine_rows(self._desk, target)) < 2:
            self._desk.tell("This word has no senses to group.")
            return
        entry = target.lemma, target.pos
        own = {group[2]: group[3] for group in project.grain.groups if group[:2] == entry}
        by_map = load_grouping(project.inventory, replace(project.grain, groups=()))
        mapped = {r.key: name for r in rows if (name := by_map.label(r.key, *entry)) != r.key}
        word = f"{wording.POS_NAMES[target.pos]} “{wording.spaced(target.lemma)}”"
        dialog = GroupsDialog(self._window, word, rows, own, mapped)

        def group() -> None:
            with self._desk.reporting():
                if (edit := group_senses(project, *entry, dialog.names)).grain != project.grain:
                    project.apply(edit)

        dialog.accepted.connect(group)
        dialog.open()

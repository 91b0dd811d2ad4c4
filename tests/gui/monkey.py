"""Monkey testing: seeded random input to the real window, and the invariants that must survive."""

import json
import random
import re
from itertools import count
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
)

from tests.editing.making import contents, decide
from tests.gui.user import LEFT, PLAIN, SHIFT
from workbench.editing.annotators.handing_out import hand_out
from workbench.editing.documents.corrections import retype_sentence
from workbench.editing.project import Project
from workbench.editing.project_suffix import is_project
from workbench.gui.actions import MENUS
from workbench.gui.commands.colleagues import ColleagueCommands
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.dialogs.export import ExportDialog
from workbench.lexicon.grouping import load_grouping
from workbench.model.decisions import NoteDecision, SenseDecision, of_kind
from workbench.search.plain import Query

TEXTS = {
    "river.txt": "She saw the man with a telescope. They fish near the bank. He gave it up.",
    "school.txt": "He broke the high school window.\r\n\r\nThe bank didn’t close. “Why?” 🐟 swim.",
    "verse.txt": "the tide comes in\nthe bank of gulls goes out\n",
    "blank.txt": "",
}
TYPED = (
    "bank",
    "the dog",
    "noun",
    "1",
    "2",
    "0",
    "",
    " ",
    "gi ve",
    "Dogs bark. Cats",
    "🐟",
    "=<b>",
)
SEARCHES = (
    ("lemma", "bank"), ("word", "the"), ("pos", "NOUN"), ("pos", "?"), ("sense", "bank#1"),
    ("pattern", r"\w+"), ("pattern", "(?L)(?u)a"), ("relation", "see", "", "essence"),
)  # fmt: skip
ONLY_OPENED = {
    entry.name for menu in MENUS if menu.name == "Tools" for entry in menu.entries if entry
}
"""Their dialogs are cancelled, as going on would fetch or train a model."""
FAULT = re.compile(r"[a-z](Error|Exception)\b|damaged|Analysis failed|was stopped")
"""In a message, what tells a fault from a refusal."""


def exported_state(project):
    """What an export must agree with: each sentence's text, and the senses that people chose."""
    at_grain = load_grouping(project.inventory, project.grain).decided
    return [
        (
            project.sentence(s).text,
            {(d.tokens, at_grain(d)) for d in of_kind(project.decisions(s), SenseDecision)},
        )
        for document in project.documents
        for s in document.sentences
    ]


def read_export(path):
    return [
        (
            line["text"],
            {(tuple(t["tokens"]), tuple(t["keys"])) for t in line["targets"] if "verdict" in t},
        )
        for line in map(json.loads, path.read_text(encoding="utf-8").splitlines())
    ]


class Monkey:
    """It waits for no worker between moves, so its edits race with analysis, exports and merges."""

    def __init__(self, user, seed):
        self.user, self.random, self._numbers = user, random.Random(seed), count()
        self.texts = user.folder / "texts"
        self.texts.mkdir()
        for name, text in TEXTS.items():
            (self.texts / name).write_bytes(text.encode())
        self.window = user.start()
        self.desk = self.window.desk
        self.undos = self.merges = self.exports = 0
        self._exports = {}
        """For each export under way, every state that the project has been in since."""
        self._cancelling = False
        self._project, self._history = None, {}
        self._start_history()
        self.desk.opened.connect(self._start_history)
        self.desk.edited.connect(self._record_edit)
        self.desk.undone.connect(self._check_undo)
        self.desk.exported.connect(self._check_export)
        self.desk.failed.connect(self._check_failure)
        self.desk.noted.connect(self._count_merge)
        self.desk.succeeded.connect(self._count_merge)
        self.window.files.open([self.texts / "river.txt", self.texts / "school.txt"])
        user.wait()

    # The invariants.

    def _start_history(self):
        """Another inventory or tagger opens the same project again, with its undo history."""
        project = self.desk.project if self.desk.is_open else None
        if project is not self._project:
            self._project, self._history = project, {0: contents(project)} if project else {}

    def _record_edit(self, change):
        project = self.desk.project
        depth = len(project._undo)
        self._expected, self._history[depth] = self._history.get(depth), contents(project)
        for states in self._exports.values():
            states.append(exported_state(project))

    def _check_undo(self, change):
        assert contents(self.desk.project) == self._expected
        self.undos += 1

    def _check_export(self, path):
        assert path.is_file()
        if states := self._exports.pop(path, None):
            assert read_export(path) in states
            self.exports += 1

    def _check_failure(self, message):
        print("  told:", message)
        assert not FAULT.search(message), message

    def _count_merge(self, note):
        self.merges += note.startswith("Merged")

    def finish(self):
        """Let all work end. Then undo everything, redo it, and compare the file and an export."""
        self._cancelling = True
        self._settle()
        self.window.files.open([self.texts / "river.txt"])
        self._settle()
        self.merge()
        self._settle()
        project = self.desk.project
        before, steps = contents(project), len(project._undo)
        for name in ["Undo"] * steps + ["Redo"] * steps:
            self.window.action_bars.actions[name].trigger()
        assert contents(project) == before
        with Project(project.path) as reopened:
            assert contents(reopened) == before
        path = self.export()
        self._settle()
        assert path not in self._exports
        assert not list(self.user.folder.rglob("*.partial"))

    def _settle(self):
        def quiet():
            if dialog := self.user.dialog:
                dialog.close()
            return not (
                dialog
                or self.desk.session.busy
                or self.window.component(ColleagueCommands).task.busy
            )

        self.user.qtbot.waitUntil(quiet, timeout=120_000)
        self.user.wait()

    # The moves. Each prints itself, so that a failure shows the way there.

    def step(self):
        moves = {
            self.trigger_action: 50, self.click_arc: 8, self.click_word: 6, self.drag_link: 2,
            self.type_digit: 8, self.click_row: 8, self.correct_text: 6, self.undo_or_redo: 6,
            self.search: 3, self.show_sentence: 6, self.add_document: 2, self.export: 1,
            self.merge: 2, self.let_merge_finish: 1, self.let_analysis_catch_up: 8,
        }  # fmt: skip
        if self.user.dialog:
            move = self.answer_dialog if self.random.random() < 0.95 else self.let_merge_finish
        elif not self.desk.documents and self.random.random() < 0.5:
            move = self.add_document
        else:
            (move,) = self.random.choices(list(moves), list(moves.values()))
        print(move.__name__, end=" ")
        print(move() or "")
        QTest.qWait(self.random.choice((0, 0, 2, 10)))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _trigger(self, name):
        self._cancelling = name in ONLY_OPENED
        self.window.action_bars.actions[name].trigger()
        return name

    def trigger_action(self):
        actions = self.window.action_bars.actions
        names = [name for name, action in actions.items() if action.isEnabled() and name != "Quit"]
        return self._trigger(self.random.choice(names))

    def correct_text(self):
        corrections = ("Retype Sentence", "Start a Sentence at This Word", "Split Token")
        merges = ("Merge with Next Sentence", "Merge with Next Token", "Remove Document")
        return self._trigger(self.random.choice(corrections + merges))

    def undo_or_redo(self):
        return self._trigger(self.random.choice(("Undo", "Undo", "Redo")))

    def show_sentence(self):
        return self._trigger("Back to the Diagram")

    def let_analysis_catch_up(self):
        def shown():
            return not (self.user.state and self.user.state.pending)

        self.user.qtbot.waitUntil(shown, timeout=120_000)

    def let_merge_finish(self):
        """Without a pause it would start again after every edit."""
        self.user.qtbot.waitUntil(
            lambda: not self.window.component(ColleagueCommands).task.busy, timeout=120_000
        )

    def _drawn(self):
        return self.user.view.isVisible() and self.user.view.drawn

    def _word_point(self):
        return self.user.view.point_of(self.random.randrange(len(self._drawn().picture.words)))

    def click_arc(self):
        if (drawn := self._drawn()) and drawn.shapes:
            view, arc = self.user.view, self.random.choice(drawn.shapes).arc
            modifier = self.random.choice((PLAIN, SHIFT))
            QTest.mouseClick(view.viewport(), LEFT, modifier, view.point_of(arc))
            return arc

    def click_word(self):
        if self._drawn():
            QTest.mouseClick(self.user.view.viewport(), LEFT, PLAIN, self._word_point())

    def drag_link(self):
        if self._drawn():
            viewport, start, end = self.user.view.viewport(), self._word_point(), self._word_point()
            QTest.mousePress(viewport, LEFT, PLAIN, start)
            QTest.mouseMove(viewport, end)
            QTest.mouseRelease(viewport, LEFT, PLAIN, end)

    def click_row(self):
        """Anywhere near the top of any list or table on show, or of the text."""
        views = [*self.window.findChildren(QAbstractItemView), self.window.text]
        if views := [v for v in views if v.window() is self.window and v.isVisible()]:
            view = self.random.choice(views)
            point = QPoint(self.random.randint(1, view.width() + 1), self.random.randint(1, 90))
            QTest.mouseClick(view.viewport(), LEFT, self.random.choice((PLAIN, SHIFT)), point)
            return view.accessibleName(), point

    def type_digit(self):
        digit = self.random.choice("1122390")
        QTest.keyClicks(self.window.focusWidget() or self.window, digit)
        return digit

    def search(self):
        if self.desk.documents:
            self.window.component(ConcordancePage).search(
                query := Query(*self.random.choice(SEARCHES))
            )
            return query

    def add_document(self):
        self.window.files.open([path := self.texts / self.random.choice(list(TEXTS))])
        return path.name

    def _new_path(self, suffix):
        return self.user.folder / f"{next(self._numbers)}{suffix}"

    def export(self):
        if self.desk.documents:
            self._exports[path := self._new_path(".jsonl")] = [exported_state(self.desk.project)]
            self.desk.session.export(path, "jsonl")
            return path

    def _colleagues_copy(self):
        path = self._new_path(".wbp")
        hand_out(self.desk.project, path, f"colleague {path.stem}")
        with Project(path) as copy:
            ids = [s for document in copy.documents for s in document.sentences]
            for sentence in self.random.sample(ids, min(len(ids), 3)):
                if self.random.random() < 0.2:
                    copy.apply(
                        retype_sentence(copy, sentence, f"So {copy.sentence(sentence).text}")
                    )
                elif sentence in copy:
                    forms = copy.sentence(sentence).forms
                    token = self.random.randint(1, len(forms))
                    sense = SenseDecision((token,), forms[token - 1].lower(), "NOUN", "no-sense")
                    decide(copy, sentence, sense, NoteDecision(token, "Look at this."))
        return path

    def merge(self):
        if self.desk.documents and not self.window.component(ColleagueCommands).task.busy:
            self.window.component(ColleagueCommands).merge(self._colleagues_copy())

    def answer_dialog(self):
        dialog = self.user.dialog
        title = dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle()
        if self._cancelling or self.random.random() < 0.15:
            dialog.close()
        elif isinstance(dialog, QMessageBox):
            self.random.choice(dialog.buttons()).click()
        elif isinstance(dialog, QFileDialog):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path := self._file_for(dialog)))
            QDialog.accept(dialog) if path.is_dir() else dialog.accept()
        else:
            self._fill_in(dialog)
            QTest.keyClick(dialog, Qt.Key.Key_Return)
        return title

    def _file_for(self, dialog) -> Path:
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            return self._new_path(f".{dialog.defaultSuffix()}")
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            return self.texts
        written = sorted(path for path in self.user.folder.glob("[0-9]*") if path.is_file())
        if dialog.nameFilters()[0].endswith("(*.wbp)"):
            return self.random.choice(
                [self._colleagues_copy(), *(p for p in written if is_project(p))]
            )
        return self.random.choice([*sorted(self.texts.iterdir()), *written])

    def _fill_in(self, dialog):
        for box in dialog.findChildren(QComboBox):
            box.setCurrentIndex(self.random.randrange(box.count() or 1))
        for box in dialog.findChildren(QCheckBox):
            if self.random.random() < 0.3:
                box.click()
        if isinstance(dialog, ExportDialog):
            dialog.file.setText(str(self._new_path("".join(Path(dialog.file.text()).suffixes))))
            return
        for field in dialog.findChildren(QLineEdit):
            if self.random.random() < 0.7:
                field.setText(self.random.choice(TYPED))
        for editor in dialog.findChildren(QPlainTextEdit):
            editor.insertPlainText(self.random.choice(TYPED))

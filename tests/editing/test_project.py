import random
import sqlite3
import subprocess
import sys
import time

import pytest

from tests.editing.making import MONEY, RIVER, add, contents, decide, sense
from workbench import Project, WorkbenchError
from workbench.editing.documents.edits import RemoveDocuments, RenameDocument, ReorderDocuments
from workbench.model.decisions import LinkDecision, NoteDecision, PosDecision
from workbench.session.unsaved import UnsavedProject, unsaved_work

TEXT = "The bank opened. A heron stood on the bank."


def test_decisions_are_there_after_reopening_with_name_and_time(project):
    first, _ = add(project, TEXT)
    decide(project, first, sense(2, MONEY), LinkDecision(2, 3, "S", True))
    with Project(project.path) as again:
        assert contents(again) == contents(project)
        assert [(s.annotator, s.time[:2]) for s in again.signed(first)] == [("first", "20")] * 2


def test_every_edit_undoes_and_redoes_exactly(project):
    first, _ = add(project, TEXT, "a")
    add(project, "Rain fell.", "b")
    a, b = (document.id for document in project.documents)
    history = [contents(project)]
    for edit in (
        lambda: decide(project, first, sense(2, RIVER), PosDecision(3, "VERB")),
        lambda: decide(project, first, sense(2, MONEY)),
        lambda: project.apply(RenameDocument(a, "c")),
        lambda: project.apply(ReorderDocuments([b, a])),
        lambda: project.apply(RemoveDocuments([a])),
    ):
        edit()
        assert contents(project) != history[-1]
        history.append(contents(project))
    for expected in history[-2::-1]:
        project.undo()
        assert contents(project) == expected
    for expected in history[1:]:
        project.redo()
        assert contents(project) == expected


def test_undo_says_where_it_changed(project):
    _, second = add(project, TEXT)
    decide(project, second, sense(6, RIVER))
    change = project.undo()
    assert (change.sentences, change.lemmas) == ((second,), ("bank",))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: b"Just some text, and enough of it." * 9, "not a Sense Workbench project"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: data[:4096] + bytes(8192) + data[12288:], "is damaged"),
        (lambda data: data[:60] + (99).to_bytes(4, "big") + data[64:], "newer Sense Workbench"),
        (lambda data: data[:68] + bytes(4) + data[72:], "another program's database"),
    ],
)
def test_a_file_that_is_no_sound_project_is_refused_untouched(project, tmp_path, spoil, cause):
    add(project, TEXT * 50)
    spoilt = tmp_path / "spoilt.wbp"
    spoilt.write_bytes(data := spoil(project.path.read_bytes()))
    with pytest.raises(WorkbenchError, match=cause):
        Project(spoilt)
    assert spoilt.read_bytes() == data


def test_a_full_disk_refuses_the_edit_and_keeps_the_rest(project):
    first, _ = add(project, TEXT)
    before = contents(project)
    project.file.rows("PRAGMA max_page_count = 1")
    with pytest.raises(WorkbenchError, match="disk is full"):
        decide(project, first, sense(2, MONEY), NoteDecision(1, "long " * 9000))
    assert (contents(project), project.undo_label) == (before, "add document")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file in place")
@pytest.mark.parametrize("fate", ["moved", "deleted"])
def test_a_project_that_goes_while_open_can_be_saved_elsewhere(project, tmp_path, fate):
    first, _ = add(project, TEXT)
    decide(project, first, sense(2, MONEY))
    project.path.rename(tmp_path / "moved.wbp") if fate == "moved" else project.path.unlink()
    with pytest.raises(WorkbenchError, match="moved or deleted"):
        decide(project, first, PosDecision(3, "VERB"))
    project.save_as(tmp_path / "rescued.wbp")
    decide(project, first, PosDecision(3, "VERB"))
    with Project(tmp_path / "rescued.wbp") as rescued:
        assert rescued.decisions(first) == (sense(2, MONEY), PosDecision(3, "VERB"))


def test_a_trigger_in_someone_elses_project_cannot_load_code(project, tmp_path):
    first, _ = add(project, TEXT)
    with sqlite3.connect(project.path) as other:
        other.execute(
            "CREATE TRIGGER t AFTER INSERT ON decision BEGIN SELECT load_extension('x'); END"
        )
    with pytest.raises(WorkbenchError, match=r"damaged.*(unsafe|not authorized)"):
        decide(project, first, sense(2, MONEY))


EDITOR = """
import os, sys
from workbench import Project
from workbench.editing.edits import Decide
from workbench.model.decisions import NoteDecision
for path in sys.stdin:
    if child := os.fork():
        os.waitpid(child, 0)
        print("killed", flush=True)
        continue
    project = Project(path.strip())
    number = len(project.decisions(1)) // 2
    os.write(1, b"%d\\n" % os.getpid())
    while True:
        number += 1
        notes = [(1, NoteDecision(2 * number + half, "x")) for half in (0, 1)]
        project.apply(Decide("note", notes))
        os.write(1, b"%d\\n" % number)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="forks, so that 200 starts are quick")
def test_200_kills_at_random_moments_lose_no_acknowledged_decision(project):
    import os
    import signal

    add(project, TEXT)
    moments, acknowledged = random.Random(1), 0
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", EDITOR], **pipes) as editor:
        for _ in range(200):
            print(project.path, file=editor.stdin, flush=True)
            pid = int(editor.stdout.readline())
            time.sleep(moments.uniform(0, 0.015))
            os.kill(pid, signal.SIGKILL)
            acknowledged = max([acknowledged, *map(int, iter(editor.stdout.readline, "killed\n"))])
            with Project(project.path) as again:
                edits, halves = divmod(len(again.decisions(1)), 2)
            assert edits >= acknowledged
            assert not halves
    assert acknowledged


def test_two_windows_see_each_others_edits(project):
    first, second = add(project, TEXT)
    with Project(project.path, "first") as other:
        changes = []
        other.listeners.append(changes.append)
        decide(project, first, sense(2, MONEY))
        add(project, "Rain fell.")
        decide(other, second, sense(6, RIVER))
        project.refresh()
        assert contents(other) == contents(project)
        assert changes[0].sentences == (first,)


def test_a_window_cannot_overwrite_what_it_has_not_seen(project):
    first, _ = add(project, TEXT)
    with Project(project.path, "first") as other:
        decide(project, first, sense(2, MONEY))
        with pytest.raises(WorkbenchError, match="Another window"):
            decide(other, first, sense(2, RIVER))
        assert other.decisions(first) == (sense(2, MONEY),)
        decide(other, first, sense(2, RIVER))
    assert project.undo() is None
    assert project.decisions(first) == (sense(2, RIVER),)


def test_unnamed_work_is_offered_again_until_it_is_saved(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    with UnsavedProject.start() as looked_at, UnsavedProject.start() as worked_on:
        looked_at.add_files([tmp_path / "a.txt"])
        worked_on.add_files([tmp_path / "a.txt"])
        decide(worked_on, 1, sense(2, MONEY))
        assert not unsaved_work()
    (work,) = unsaved_work()
    assert (work.documents, work.decisions) == (("a.txt",), 1)
    with UnsavedProject(work.path) as resumed:
        resumed.save_as(tmp_path / "named.wbp")
    assert not unsaved_work()
    with Project(tmp_path / "named.wbp") as named:
        assert named.decisions(1) == (sense(2, MONEY),)


def test_a_read_only_project_refuses_the_edit_and_can_be_saved_elsewhere(project, tmp_path):
    first, _ = add(project, TEXT)
    project.file.rows("PRAGMA query_only = ON")  # Permissions would not hold a test run as root.
    with pytest.raises(WorkbenchError, match="read-only"):
        decide(project, first, sense(2, MONEY))
    project.save_as(tmp_path / "writable.wbp")
    decide(project, first, sense(2, MONEY))
    assert project.decisions(first) == (sense(2, MONEY),)


def test_a_user_with_no_login_name_can_work_under_any_file_name(tmp_path, monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: {}["uid not found"])
    with Project.create(tmp_path / "50% #1 é.wbp") as project:
        assert project.annotator == "annotator"

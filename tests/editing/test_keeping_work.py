import os
import shutil
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from tests.editing.making import MONEY, add, contents, decide, sense
from workbench import Project, WorkbenchError
from workbench.editing.documents.edits import (
    RemoveDocuments,
    RenameDocument,
    ReorderDocuments,
    Rewrite,
    StoredSentences,
)
from workbench.editing.edits import SetOwnSenses
from workbench.model.analysis import OwnSense
from workbench.session.unsaved import UnsavedProject, unsaved_work

TEXT = "The bank opened. A heron stood on the bank."
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX's files and folders")


@pytest.mark.parametrize(
    "edit",
    [
        RenameDocument(1, "new"),
        ReorderDocuments([2, 1]),
        RemoveDocuments([2]),
        Rewrite("delete", 1, 0, 17, "", [1], StoredSentences([], [], [])),
        SetOwnSenses("add", [OwnSense("bank%own", "bank", "n", "a row of keys")]),
    ],
    ids=lambda edit: type(edit).__name__,
)
def test_any_edit_keeps_an_unnamed_project(tmp_path, edit):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "b.txt").write_text("Rain fell.")
    with UnsavedProject.start() as project:
        project.add_files([tmp_path / "a.txt", tmp_path / "b.txt"])
        assert not project.holds_work
        project.apply(edit)
        edited = contents(project)
    (work,) = unsaved_work()
    with UnsavedProject(work.path) as resumed:
        assert contents(resumed) == edited


@posix
def test_a_replaced_project_says_so_and_can_be_saved_under_its_name(project, tmp_path):
    first, _ = add(project, TEXT)
    shutil.copy(project.path, tmp_path / "other.wbp")
    decide(project, first, sense(2, MONEY))
    (tmp_path / "other.wbp").replace(project.path)
    with pytest.raises(WorkbenchError, match="replaced by another copy"):
        add(project, "Rain fell.")
    project.save_as(project.path)
    add(project, "Rain fell.")
    with Project(project.path) as saved:
        assert saved.decisions(first) == (sense(2, MONEY),)
        assert contents(saved) == contents(project)


@pytest.mark.parametrize("their_edits", [0, 1, 2])
def test_a_copy_written_into_the_open_file_is_noticed_before_any_edit(
    project, tmp_path, their_edits
):
    first, second = add(project, TEXT)
    shutil.copy(project.path, tmp_path / "other.wbp")
    decide(project, first, sense(2, MONEY))
    with Project(tmp_path / "other.wbp") as other:
        for _ in range(their_edits):
            decide(other, second, sense(6, MONEY))
        theirs = contents(other)
    shutil.copy(tmp_path / "other.wbp", project.path)
    with pytest.raises(WorkbenchError, match="written over"):
        add(project, "Rain fell.")
    assert (contents(project), project.undo_label) == (theirs, None)
    add(project, "Rain fell.")


def test_a_commit_waits_for_the_disk_also_after_save_as(project, tmp_path):
    extra = 3
    for name in ("a.wbp", "b.wbp"):
        assert project.file.row("PRAGMA synchronous") == (extra,)
        assert project.file.row("PRAGMA fullfsync") == (1,)
        project.save_as(tmp_path / name)


@posix
def test_the_new_name_is_on_the_disk_before_the_unnamed_file_goes(tmp_path, monkeypatch):
    synced = []
    with UnsavedProject.start() as project:
        home, named = project.path, tmp_path / "named.wbp"

        def fsync(descriptor):
            is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
            synced.append((is_folder, named.exists(), home.exists()))

        monkeypatch.setattr(os, "fsync", fsync)
        project.save_as(named)
    assert synced == [(False, False, True), (True, True, True)]


def test_saving_over_a_crashed_project_is_not_undone_by_its_journal(project, tmp_path):
    add(project, TEXT * 200)
    crashed = tmp_path / "crashed.wbp"
    with closing(sqlite3.connect(project.path)) as writer:
        writer.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM sentence;")
        shutil.copy(project.path, crashed)
        shutil.copy(f"{project.path}-journal", f"{crashed}-journal")
    with Project.create(tmp_path / "new.wbp") as new:
        add(new, "Rain fell.")
        before = contents(new)
        new.save_as(crashed)
        assert contents(new) == before

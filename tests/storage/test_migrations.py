"""A file of an earlier format becomes one of today's, whole or not at all."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import workbench
from workbench import Project, WorkbenchError
from workbench.editing.annotators.merging import merge
from workbench.session.navigation import Navigator
from workbench.storage import migrations


@pytest.fixture(params=range(1, migrations.FORMAT_VERSION))
def old(request, tmp_path):
    dump = Path(__file__).with_name(f"version-{request.param}.sql").read_text("utf-8")
    with closing(sqlite3.connect(tmp_path / "old.wbp")) as file:
        file.executescript(dump)
    return tmp_path / "old.wbp"


def schema(project):
    rows = project.file.rows
    names = rows("SELECT name FROM sqlite_schema ORDER BY name")
    parts = "table_xinfo", "foreign_key_list", "index_xinfo"
    described = [
        (n, rows(f"SELECT * FROM pragma_{part}(?)", n)) for (n,) in names for part in parts
    ]
    return rows("PRAGMA user_version"), described


def test_a_migrated_file_has_the_schema_of_a_new_one(old, tmp_path):
    with Project(old) as project:
        project.add_text("more", "Rain fell.")
    with Project(old) as project, Project.create(tmp_path / "new.wbp") as new:
        assert schema(project) == schema(new)
        assert new.file.rows("PRAGMA user_version") == [(migrations.FORMAT_VERSION,)]


def test_a_migration_that_fails_leaves_the_file_as_it_was(old, monkeypatch):
    before, last = old.read_bytes(), migrations.FORMAT_VERSION - 1
    with Project(old) as project:
        monkeypatch.setitem(migrations._MIGRATIONS, last, (*migrations._MIGRATIONS[last], "FAIL"))
        with pytest.raises(WorkbenchError):
            project.add_text("more", "Rain fell.")
    assert old.read_bytes() == before


def test_reading_exporting_and_merging_leave_the_file_as_it_was(old, tmp_path):
    before = old.read_bytes()
    with Project(old) as project:
        assert project.annotators()
        workbench.export(project, tmp_path / "out.key")
        project.save_as(tmp_path / "mine.wbp")
        assert not merge(project, old).changes
    assert old.read_bytes() == before


def test_looking_at_it_in_a_window_leaves_the_file_as_it_was(old, workers):
    before = old.read_bytes()
    with Project(old) as project:
        workers.open(project)
        navigation = Navigator(workers.shown, print)
        navigation.resume()
        assert workers.shown.id is not None
        navigation.remember()
        workers.open(None)
    assert old.read_bytes() == before


def test_a_reader_follows_the_window_that_migrates_the_file(old):
    with Project(old) as reader, Project(old) as writer:
        added = writer.add_text("more", "Rain fell.")
        reader.refresh()
        assert reader.text(added) == "Rain fell."


def test_a_read_only_file_opens_unchanged_and_can_be_saved_elsewhere(old, tmp_path, monkeypatch):
    before, connect = old.read_bytes(), sqlite3.connect

    def read_only(name, **options):  # Permissions would not stop the superuser.
        return connect(str(name).replace("old.wbp?mode=rw", "old.wbp?mode=ro"), **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    with Project(old) as project:
        with pytest.raises(WorkbenchError, match="read-only"):
            project.add_text("more", "Rain fell.")
        project.save_as(tmp_path / "mine.wbp")
        project.add_text("more", "Rain fell.")
        assert len(project.documents) == 5
    assert old.read_bytes() == before

"""No cached result outlives an edit of what made it."""

import os
import shutil

import pytest

from workbench.analysis.jobs import Settings
from workbench.api import corpora
from workbench.api.exporting import Export, export_project
from workbench.data import digests
from workbench.data.folders import resource
from workbench.data.sources import LINK_DICTIONARY, WORDNET
from workbench.execution import fingerprint as fingerprints
from workbench.execution.fingerprint import fingerprint
from workbench.formats.prose.plain_text import from_text
from workbench.model.errors import WorkbenchError
from workbench.model.progress import silent

restart = fingerprints._as_first_seen.cache_clear


@pytest.fixture(autouse=True)
def new_process():
    restart()
    yield
    restart()


@pytest.fixture
def tables(tmp_path, monkeypatch):
    """A rule table of our own to edit."""
    folder = tmp_path / "resources"
    folder.mkdir()
    monkeypatch.setattr(fingerprints, "resource", folder.joinpath)
    return shutil.copy(resource("context-relations.txt"), folder / "context-relations.txt")


def edit_unseen(file):
    """Changes one byte in the middle, and keeps the size and the time."""
    before, data = file.stat(), bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(("piece", "file"), [(LINK_DICTIONARY, "4.0.dict"), (WORDNET, "noun.exc")])
def test_a_copy_of_the_data_counts_as_another_only_once_edited(piece, file, tmp_path, monkeypatch):
    original = fingerprint(Settings())
    copy = shutil.copytree(piece.source(silent).folder, tmp_path / "copy")
    monkeypatch.setenv(piece.variable, str(copy))
    if piece is LINK_DICTIONARY:  # NLTK's copy of WordNet has other bytes than Debian's.
        assert fingerprint(Settings()) == original
    unedited = fingerprint(Settings())
    edit_unseen(copy / file)
    restart()
    assert fingerprint(Settings()) not in (original, unedited)


def test_a_rule_table_counts_by_content_and_not_by_time_or_line_ends(tables):
    original = fingerprint(Settings())
    tables.write_bytes(b"\r\n".join(tables.read_bytes().splitlines()) + b"\r\n")
    restart()
    assert fingerprint(Settings()) == original
    edit_unseen(tables)
    restart()
    assert fingerprint(Settings()) != original


def test_a_large_file_is_read_again_only_when_touched(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(digests, "_SETTLED_NS", -(10**9))
    (file := tmp_path / "weights").write_bytes(bytes(1_000_000))
    first = digests.remembered_digest(file)
    with monkeypatch.context() as patch:
        patch.delattr(digests, "file_digest")
        assert digests.remembered_digest(file) == first
    file.write_bytes(b"1" * 1_000_000)
    os.utime(file, (0, 0))
    assert digests.remembered_digest(file) == digests.file_digest(file) != first


def test_an_export_parses_again_after_an_edit_of_the_link_dictionary(
    project, tmp_path, monkeypatch
):
    def exported():
        restart()
        export_project(project, Export(tmp_path / "out.jsonl"))
        return (tmp_path / "out.jsonl").read_text("utf-8")

    def compiled(*arguments):
        raise WorkbenchError("Compiling the dictionary")  # Which would take too long.

    copy = shutil.copytree(LINK_DICTIONARY.source(silent).folder, tmp_path / "copy")
    monkeypatch.setenv(LINK_DICTIONARY.variable, str(copy))
    project.add_text("text", "The dog barked.")
    first = exported()
    monkeypatch.setattr("workbench.parsing.dictionary.compiled", compiled)
    assert exported() == first
    edit_unseen(copy / "4.0.dict")
    with pytest.raises(WorkbenchError, match="Compiling"):
        exported()


def test_training_contexts_are_made_again_after_an_edit_of_a_table(tables, tmp_path, monkeypatch):
    parsed, analysed = [], corpora._analysed
    monkeypatch.setattr(corpora, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(
        corpora, "_analysed", lambda d, *a: parsed.append(len(d)) or analysed(d, *a)
    )
    for edited in (False, False, True):
        if edited:
            edit_unseen(tables)
        restart()
        corpora.texts_of([from_text("text", "The dog barked.", "auto")], True, True, 1)
    assert parsed == [1, 0, 1]


def test_a_process_that_read_the_old_table_says_so(project, tables, tmp_path):
    project.add_text("text", "The dog barked.")
    export_project(project, Export(tmp_path / "out.jsonl"))
    edit_unseen(tables)
    with pytest.raises(WorkbenchError, match=r"rule table .* has changed since"):
        export_project(project, Export(tmp_path / "out.jsonl"))

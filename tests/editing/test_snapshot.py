"""Whatever reads a project sees one state of it, and does not stand in the way of edits."""

import pytest

import workbench
from tests.editing.making import MONEY, RIVER, add, contents, decide, sense
from workbench.analysis.jobs import Settings
from workbench.api.exporting import Export, export_file
from workbench.api.inputs import read_input
from workbench.editing.documents import corrections
from workbench.editing.documents.edits import RemoveDocuments
from workbench.editing.snapshot import snapshot
from workbench.model.errors import WorkbenchError
from workbench.model.progress import silent

TEXT = "The bank was steep. The bank was shut. The bank lent us money."
EDITS = {
    "retype": lambda p, ids: p.apply(corrections.retype_sentence(p, ids[2], "A dog bit the man.")),
    "shorten": lambda p, ids: p.apply(corrections.retype_sentence(p, ids[2], "No.")),
    "merge": lambda p, ids: p.apply(corrections.merge_sentences(p, ids[1])),
    "remove": lambda p, ids: p.apply(RemoveDocuments([d.id for d in p.documents])),
    "decide": lambda p, ids: decide(p, ids[2], sense(2, RIVER)),
}


@pytest.fixture
def ids(project):
    ids = add(project, TEXT)
    decide(project, ids[2], sense(2, MONEY))
    return ids


@pytest.mark.parametrize("step", ["Analysing", "Writing"])
@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_during_an_export_is_saved_and_is_not_in_it(project, ids, tmp_path, edit, step):
    before, waiting = contents(project), [EDITS[edit]]
    during, after = tmp_path / "during.conllu", tmp_path / "after.conllu"
    project.file.copy_to(tmp_path / "unedited.wbp")

    def progress(task, done, total):
        if task == step and waiting:
            waiting.pop()(project, ids)

    assert export_file(project.path, Export(during), Settings(), progress) == ""
    export_file(tmp_path / "unedited.wbp", Export(after), Settings(), silent)
    assert contents(project) != before
    assert during.read_text("utf-8") == after.read_text("utf-8")


@pytest.mark.parametrize("edit", EDITS)
def test_a_script_may_edit_the_project_that_it_loops_over(project, ids, edit):
    sentences = workbench.sentences(project)
    first = next(sentences)
    EDITS[edit](project, ids)
    assert " ".join(found.sentence.text for found in [first, *sentences]) == TEXT


def test_a_project_as_a_commands_input_is_read_in_one_state(project):
    add(project, "It rained.", "one")
    later = add(project, TEXT, "two")
    documents = read_input(project.path)
    next(documents)
    EDITS["merge"](project, later)
    assert len(next(documents).document.sentences) == 3


def test_a_snapshot_takes_no_edit_that_would_be_lost(project, ids):
    with snapshot(project.path) as state, pytest.raises(WorkbenchError, match="read-only"):
        decide(state, ids[0], sense(2, RIVER))


@pytest.mark.parametrize(("data", "cause"), [(b"", "is empty"), (b"text" * 999, "not a Sense")])
def test_a_file_that_is_no_project_is_named(tmp_path, data, cause):
    (tmp_path / "bad.wbp").write_bytes(data)
    with pytest.raises(WorkbenchError, match=cause):
        snapshot(tmp_path / "bad.wbp")

"""A large edit is written in steps, and nobody sees or loses anything meanwhile."""

import pickle
from itertools import islice

import pytest

from tests.editing.making import MONEY, add, decide, sense
from workbench.editing.documents.importing import prepare_document
from workbench.editing.documents.reimporting import importing
from workbench.editing.project import Project
from workbench.formats.prose.plain_text import from_text
from workbench.model.steps import finished
from workbench.storage.packed_rows import ROWS_A_STEP, PackedRows

LINES = 2 * ROWS_A_STEP + 7


@pytest.fixture(scope="module")
def long():
    return prepare_document(
        from_text("long", "\n".join(f"Line {n}." for n in range(LINES)), "lines")
    )


def begun(project, document):
    steps = importing(project, [document])
    assert len(list(islice(steps, 2))) == 2
    return steps


def stored(project):
    with Project(project.path) as other:
        return other.file.row("SELECT count(*) FROM sentence")[0]


def test_a_decision_made_meanwhile_goes_first_and_both_are_kept(project, long):
    (sentence,) = add(project, "The bank closed.")
    steps = begun(project, long)
    assert project.sentence_count == stored(project) == 1
    decide(project, sentence, sense(2, MONEY))
    finished(steps)
    assert project.sentence_count == stored(project) == 1 + LINES
    project.undo()
    assert stored(project) == 1
    assert project.decisions(sentence) == (sense(2, MONEY),)


def test_closing_meanwhile_leaves_no_part_of_it(project, long):
    with Project(project.path) as other:
        steps = begun(other, long)
    assert stored(project) == 0
    add(project, "The file is not locked.")
    steps.close()


def test_saving_as_meanwhile_puts_it_in_the_new_file(project, long, tmp_path):
    steps = begun(project, long)
    project.save_as(tmp_path / "new.wbp")
    finished(steps)
    assert stored(project) == LINES


def test_two_at_once_take_turns(project, long):
    first, second = begun(project, long), begun(project, long)
    finished(first), finished(second)
    assert stored(project) == 2 * LINES


def test_packed_rows_read_as_they_were(long):
    rows = long.rows.sentences
    packed = pickle.loads(pickle.dumps(PackedRows(rows)))
    assert list(packed) == rows
    for index in -1, ROWS_A_STEP, slice(ROWS_A_STEP - 3, None, 5):
        assert packed[index] == rows[index]

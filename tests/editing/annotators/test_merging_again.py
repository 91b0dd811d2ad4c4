"""A merge brings what the colleague has done since the last one, and nothing else."""

import random
import shutil

import pytest

from tests.editing.making import MONEY, RIVER, add, contents, decide, sense
from workbench import Project
from workbench.editing.annotators.handing_out import hand_out
from workbench.editing.annotators.merging import merge
from workbench.editing.documents import corrections
from workbench.editing.documents.edits import RemoveDocuments, RenameDocument
from workbench.editing.edits import Decide

TEXT = "The bank opened. The bank floded. The bank closed. The bank slid."


@pytest.fixture
def copy(project, tmp_path):
    add(project, TEXT)
    hand_out(project, tmp_path / "copy.wbp", "second")
    with Project(tmp_path / "copy.wbp") as opened:
        yield opened


def take(project, copy):
    found = merge(project, copy.path)
    if found.changes:
        project.apply(found.edit)
    return found


def retype(project, index, text):
    sentence = project.documents[0].sentences[index]
    project.apply(corrections.retype_sentence(project, sentence, text))


def wordings(project):
    return [project.sentence(s).forms for s in project.documents[0].sentences]


def annotated(project):
    return [project.decisions(s) for s in project.documents[0].sentences]


@pytest.mark.parametrize("name", ["second", "first"])
@pytest.mark.parametrize("by_undo", [False, True])
def test_a_tag_that_they_took_back_goes(project, copy, name, by_undo):
    copy.annotator = name
    decide(project, 1, sense(2, MONEY))
    copy.apply(Decide("tag", [(1, sense(2, RIVER)), (3, sense(2, RIVER))]))
    decide(copy, 2, sense(2, RIVER))
    take(project, copy)
    before = contents(project)
    if by_undo:
        copy.undo()
    else:
        copy.apply(Decide("take back", dropped=[(2, "sense 2")]))
    copy.apply(Decide("take back", dropped=[(1, "sense 2")]))
    assert take(project, copy).withdrawn == 2
    assert annotated(project) == [(sense(2, MONEY),), (), (sense(2, RIVER),), ()]
    assert len(project.file.decisions.of(1)) == 1
    project.undo()
    assert contents(project) == before


def test_a_tag_that_they_changed_and_changed_back_is_as_at_first(project, copy):
    decide(copy, 1, sense(2, RIVER))
    decide(copy, 1, sense(2, MONEY))
    take(project, copy)
    copy.undo()
    take(project, copy)
    assert project.decisions(1) == (sense(2, RIVER),)


def test_a_second_copy_or_an_older_one_takes_nothing_away(project, copy, tmp_path):
    shutil.copy(copy.path, tmp_path / "older.wbp")
    decide(copy, 1, sense(2, RIVER))
    retype(copy, 1, "The bank flooded.")
    take(project, copy)
    hand_out(project, tmp_path / "next.wbp", "second")
    assert not merge(project, tmp_path / "older.wbp").changes
    assert not merge(project, tmp_path / "next.wbp").changes


def test_a_tag_that_i_took_back_does_not_return_through_their_copy(project, copy):
    decide(project, 1, sense(2, MONEY))
    take(copy, project)
    project.apply(Decide("take back", dropped=[(1, "sense 2")]))
    project.apply(RemoveDocuments([1]))
    project.undo()
    assert not take(project, copy).changes


def test_their_corrections_come_in_beside_mine_and_my_tags_follow(project, copy):
    decide(project, 2, sense(2, MONEY))
    retype(project, 0, "The bank opened early.")
    retype(copy, 1, "The low bank flooded.")
    copy.apply(corrections.split_sentence(copy, 4, 3))
    copy.apply(RenameDocument(1, "renamed"))
    decide(copy, copy.documents[0].sentences[-1], tag := sense(1, "slide%1:11:00::"))
    before = contents(project)
    for _ in range(2):
        found = take(project, copy)
        assert (found.corrections, found.conflicts) == (2, ())
        assert project.text(1) == TEXT.replace(
            "opened. The bank flo", "opened early. The low bank floo"
        )
        assert annotated(project) == [(), (sense(3, MONEY),), (), (), (tag,)]
        assert not merge(project, copy.path).changes
        project.undo()
        assert contents(project) == before


def test_where_both_corrected_a_sentence_mine_stays_and_i_am_told(project, copy):
    retype(project, 1, "The bank folded.")
    retype(copy, 1, "The bank flooded.")
    retype(copy, 2, "The bank shut.")
    assert take(project, copy).conflicts == ("text, their sentence 2",)
    assert project.text(1) == TEXT.replace("floded", "folded").replace("closed", "shut")


def test_their_undoing_a_correction_comes_in_but_my_reverting_it_stays(project, copy):
    retype(copy, 1, "The bank flooded.")
    retype(copy, 2, "The bank shut.")
    take(project, copy)
    copy.undo()
    retype(project, 1, "The bank floded.")
    take(project, copy)
    assert project.text(1) == TEXT


@pytest.mark.parametrize("seed", range(12))
def test_two_people_who_merge_by_turns_end_with_the_same_text_and_tags(project, copy, seed):
    chance = random.Random(seed)
    for _ in range(4):
        worker, other = chance.sample([project, copy], 2)
        for _ in range(4):
            ids = worker.documents[0].sentences
            words = worker.sentence(id_ := chance.choice(ids)).forms
            at = chance.randrange(len(words))
            match chance.randrange(6):
                case 0:
                    words[at] = chance.choice(["very old", "red", "Yes . Yes"])
                    worker.apply(corrections.retype_sentence(worker, id_, " ".join(words)))
                case 1 if at:
                    worker.apply(corrections.split_sentence(worker, id_, at + 1))
                case 2 if id_ != ids[-1]:
                    worker.apply(corrections.merge_sentences(worker, id_))
                case 3 if own := worker.signed(id_, worker.annotator):
                    worker.apply(Decide("take back", dropped=[(id_, own[0].decision.subject)]))
                case _:
                    decide(worker, id_, sense(at + 1, chance.choice([RIVER, MONEY])))
        assert not take(other, worker).conflicts
        assert (other.text(1), wordings(other)) == (worker.text(1), wordings(worker))
        name = worker.annotator
        ours, theirs = (
            [{s.decision for s in p.signed(id_, name)} for id_ in p.documents[0].sentences]
            for p in (other, worker)
        )
        assert all(map(set.issuperset, ours, theirs))
        assert not merge(other, worker.path).changes

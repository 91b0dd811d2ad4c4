import pytest

from tests.editing.making import MONEY, RIVER, add, contents, decide, sense
from workbench import Project, WorkbenchError
from workbench.editing.annotators.adjudication import ADJUDICATED, adjudicate, compare
from workbench.editing.annotators.handing_out import hand_out
from workbench.editing.annotators.merging import merge
from workbench.editing.documents import corrections
from workbench.editing.edits import Decide
from workbench.evaluation.agreement import agreement
from workbench.model.decisions import LinkageDecision, LinkDecision, NoteDecision
from workbench.model.linkage import Link


@pytest.fixture
def copy(project, tmp_path):
    add(project, "The bank opened. The bank flooded. The bank closed. The bank slid.")
    decide(project, 1, sense(2, MONEY), NoteDecision(1, "private remark"))
    hand_out(project, tmp_path / "copy.wbp", "second")
    with Project(tmp_path / "copy.wbp") as opened:
        yield opened


def test_the_copy_has_the_texts_and_no_trace_of_decisions(project, copy):
    assert (copy.annotator, copy.text(1)) == ("second", project.text(1))
    assert not copy.decision_counts()
    assert b"private remark" not in copy.path.read_bytes()


def test_merging_fills_gaps_overwrites_nothing_and_undoes(project, copy):
    decide(copy, 1, sense(2, RIVER))
    decide(copy, 2, sense(2, RIVER))
    before = contents(project)
    project.apply(merge(project, copy.path).edit)
    assert sense(2, MONEY) in project.decisions(1)
    assert [s.decision for s in project.signed(1, "second")] == [sense(2, RIVER)]
    assert project.decisions(2) == (sense(2, RIVER),)
    assert merge(project, copy.path).decisions == 0
    project.undo()
    assert contents(project) == before


def test_changing_or_taking_back_a_colleagues_tag_keeps_their_original(project, copy):
    decide(copy, 2, sense(2, RIVER))
    project.apply(merge(project, copy.path).edit)
    decide(project, 2, sense(2, MONEY))
    assert project.decisions(2) == (sense(2, MONEY),)
    project.apply(Decide("take back", dropped=[(2, "sense 2")]))
    assert project.decisions(2) == ()
    assert [s.decision for s in project.signed(2, "second")] == [sense(2, RIVER)]


def test_a_colleague_with_the_same_login_name_stays_apart(project, copy):
    copy.annotator = "first"
    decide(copy, 1, sense(2, RIVER))
    project.apply(merge(project, copy.path).edit)
    assert project.annotators() == ["first", "first (copy)"]
    assert sense(2, MONEY) in project.decisions(1)


def test_their_tags_follow_the_words_when_the_text_was_corrected_meanwhile(project, copy):
    decide(copy, 2, sense(2, RIVER))
    project.apply(corrections.retype_sentence(project, 2, "The low bank flooded."))
    project.apply(merge(project, copy.path).edit)
    assert project.decisions(2) == (sense(3, RIVER),)


def test_a_project_of_other_texts_is_refused(project, copy, tmp_path):
    with Project.create(tmp_path / "other.wbp") as other:
        add(other, "Rain fell.", "another")
    with pytest.raises(WorkbenchError, match="none of these documents"):
        merge(project, other.path)


def test_agreement_and_adjudication(project, copy):
    for sentence, ours, theirs in [(2, RIVER, RIVER), (3, MONEY, RIVER), (4, RIVER, RIVER)]:
        decide(project, sentence, sense(2, ours))
        decide(copy, sentence, sense(2, theirs))
    decide(copy, 1, sense(2, MONEY), LinkDecision(2, 3, "S", True), LinkDecision(1, 2, "D", False))
    decide(project, 1, LinkageDecision((Link(1, 2, "Ds"), Link(2, 3, "Ss")), True))
    project.apply(merge(project, copy.path).edit)
    report, (link, word) = compare(project, "first", "second")
    assert (report.senses.observed, report.senses.kappa) == (0.75, 0.5)
    assert report.lemmas == {"bank": report.senses}
    assert (report.links.items, report.links.observed) == (2, 0.5)

    assert (link.sentence, link.tokens, word.sentence, word.tokens) == (1, (1, 2), 3, (2,))
    project.apply(adjudicate(project, word, word.other))
    assert [(s.annotator, s.decision) for s in project.signed(3)] == [
        (ADJUDICATED, sense(2, RIVER))
    ]
    after = compare(project, "first", "second")
    assert (after.report, after.differences[1].outcome) == (report, word.other)


def test_kappa_on_a_table_worked_by_hand():
    pairs = [("y", "y")] * 20 + [("y", "n")] * 5 + [("n", "y")] * 10 + [("n", "n")] * 15
    assert agreement(pairs).kappa == pytest.approx(0.4)
    assert agreement([("y", "y")]).kappa is None

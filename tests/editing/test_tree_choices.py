"""Deciding on a project's trees, and keeping those decisions."""

import json

import pytest

import workbench
from tests.editing.making import add
from workbench.analysis.jobs import Settings
from workbench.analysis.segmentation import segment
from workbench.editing import choices
from workbench.editing.documents.realign import Realigner
from workbench.editing.layers import SetLayers
from workbench.editing.project import Project
from workbench.editing.suggestions.sentences import analysed_state
from workbench.model.decisions import HeadDecision, RejectedHeadDecision, Signed, TreeDecision
from workbench.model.errors import WorkbenchError
from workbench.model.tagging import summarise
from workbench.model.trees import arcs_of, is_accepted

TELESCOPE = "I saw the man with the telescope."


class Annotator:
    """Makes choices on a project's one sentence."""

    def __init__(self, project):
        self.project, (self.id,) = project, add(project, TELESCOPE)

    @property
    def state(self):
        return analysed_state(self.project, self.id, Settings())

    @property
    def arcs(self):
        return arcs_of(self.state.analysis.tree)

    @property
    def summary(self):
        return summarise(self.state.analysis, self.state.decisions, self.project.layers)

    def do(self, choice, *arguments):
        self.project.apply(choice(self.state, *arguments))


@pytest.fixture
def user(tmp_path):
    with Project.create(tmp_path / "trees.wbp", "ann") as project:
        yield Annotator(project)


def imported(path):
    with Project.create(path.with_name(f"{path.name}.wbp")) as project:
        (document,) = project.add_files([path])
        return set(project.decisions(project.document(document).sentences[0]))


def test_a_rejected_arc_gives_way_and_setting_it_again_takes_the_rejection_back(user):
    first = user.arcs[6]
    user.do(choices.reject_arc, 7)
    assert user.arcs[6][0] != first[0]
    user.do(choices.set_head, 7, *first)
    assert user.state.decisions == (HeadDecision(7, *first),)


def test_rejecting_a_relation_keeps_the_head_that_the_user_set(user):
    user.do(choices.set_head, 4, *user.arcs[3])
    user.do(choices.reject_relation, 4)
    assert set(user.state.decisions) == {HeadDecision(4, 2), RejectedHeadDecision(4, 2, "obj")}
    assert user.arcs[3][0] == 2
    assert user.arcs[3][1] != "obj"


def test_correcting_an_accepted_tree_keeps_its_other_arcs_and_is_one_undo(user):
    user.do(choices.accept_tree)
    accepted = user.state.decisions
    user.do(choices.reject_arc, 7)
    assert not is_accepted(user.state.analysis.tree, user.state.decisions)
    assert [arc.source == "human" for arc in user.state.analysis.tree] == [*[True] * 6, False, True]
    user.project.undo()
    assert user.state.decisions == accepted


def test_doubt_and_done_follow_the_layers(user):
    user.do(choices.confirm_rest)
    before = user.summary.doubt
    user.do(choices.accept_tree)
    assert (user.summary.status, user.summary.doubt < before) == ("in progress", True)
    user.project.apply(SetLayers("trees"))
    assert user.state.analysis.parse is None
    assert user.summary.status == "done"
    with pytest.raises(WorkbenchError, match="links are off"):
        workbench.export(user.project, user.project.path.with_name("phrases.mrg"))
    user.project.undo()
    user.do(choices.mark_no_parse)
    assert (user.project.layers, user.summary.status) == ("both", "done")


@pytest.mark.parametrize("suffix", [".conllu", ".jsonl"])
def test_exports_keep_every_decision_on_the_tree_and_say_when_it_is_accepted(user, suffix):
    user.do(choices.reject_arc, 7)
    user.do(choices.set_head, 4, 2)
    for name in ("open", "accepted"):
        path = user.project.path.with_name(name + suffix)
        workbench.export(user.project, path)
        assert imported(path) == set(user.state.decisions)
        text = path.read_text()
        if suffix == ".jsonl":
            assert (json.loads(text)["tree_status"] == "accepted") == (name == "accepted")
            assert all(("p" in arc) == (name == "open") for arc in json.loads(text)["tree"])
        else:
            assert ("# tree_status = accepted" in text) == (name == "accepted")
            assert ("HeadP=" in text) == ("DeprelSource=model" in text) == (name == "open")
        user.do(choices.accept_tree)


def test_an_arc_edited_in_the_export_of_an_accepted_tree_wins(user):
    user.do(choices.accept_tree)
    path = user.project.path.with_name("edited.conllu")
    workbench.export(user.project, path)
    path.write_text(path.read_text().replace("\t2\tobj\t", "\t2\tiobj\t"))
    arcs = [*user.arcs[:3], (2, "iobj"), *user.arcs[4:]]
    assert imported(path) == {HeadDecision(token, *arc) for token, arc in enumerate(arcs, 1)}


def test_decisions_follow_their_words_through_a_correction():
    old, new = segment("Dogs chase cats", "lines"), segment("Big dogs chase cats", "lines")
    made = TreeDecision(((2, "nsubj"), (0, "root"), (2, "obj"))), RejectedHeadDecision(3, 1)
    carried = Realigner(old, new).carry((0, Signed(d, "ann", "now")) for d in made)
    assert {signed.decision for _, signed in carried} > {
        HeadDecision(2, 3, "nsubj"),
        HeadDecision(3, 0, "root"),
        HeadDecision(4, 3, "obj"),
        RejectedHeadDecision(4, 2),
    }

"""Two annotators' trees and linkages: their agreement, and settling them arc by arc."""

import csv
import random

import pytest

import workbench
from tests.editing.making import add, contents, decide
from workbench import Project, WorkbenchError
from workbench.analysis.jobs import Settings
from workbench.editing.annotators.adjudication import adjudicate, compare
from workbench.editing.annotators.handing_out import hand_out
from workbench.editing.annotators.merging import merge
from workbench.editing.annotators.sampling import Assignment
from workbench.editing.layers import SetLayers
from workbench.editing.suggestions.sentences import analysed_state
from workbench.evaluation.agreement import clustered
from workbench.model.decisions import (
    FeatsDecision,
    LinkageDecision,
    NoteDecision,
    PosDecision,
    TreeDecision,
    XposDecision,
)
from workbench.model.linkage import Link
from workbench.model.trees import arcs_of, is_accepted

TEXT = "She saw the man with the telescope."


def tree(written):
    return TreeDecision(tuple((int(a[0]), a[1:]) for a in written.split()))


def linkage(written):
    return LinkageDecision(
        tuple(sorted(Link(int(k[0]), int(k[1]), k[2:]) for k in written.split())), True
    )


LOW = tree("2nsubj 0root 4det 2obj 7case 7det 4nmod 2punct")
HIGH = tree("2nsubj 0root 4det 2iobj 7case 7det 2obl 2punct")


def both(project, ours, theirs):
    (id_,) = add(project, TEXT)
    hand_out(project, path := project.path.with_stem("copy"), "second")
    with Project(path) as copy:
        decide(copy, id_, *theirs)
    decide(project, id_, *ours)
    project.apply(merge(project, path).edit)
    return compare(project, "first", "second")


def settle(project, difference, side):
    project.apply(adjudicate(project, difference, (difference.one, difference.other)[side]))
    return analysed_state(project, difference.sentence, Settings())


def test_trees_are_scored_and_settled_arc_by_arc(project, tmp_path):
    note = NoteDecision(7, "She used it.")
    report, found = both(project, [LOW], [HIGH, PosDecision(7, "PROPN"), note])
    assert [f.observed for f in (report.uas, report.las, report.upos)] == [7 / 8, 6 / 8, 7 / 8]
    assert [(d.tokens, d.remarks) for d in found] == [((n,), ((), (note,))) for n in (4, 7, 7)]
    before = contents(project)
    state = settle(project, found[2], 1)
    assert arcs_of(state.analysis.tree)[6] == (2, "obl")
    assert not is_accepted(state.analysis.tree, state.decisions)
    state = settle(project, found[0], 0)
    assert arcs_of(state.analysis.tree) == (*LOW.arcs[:6], *HIGH.arcs[6:])
    assert is_accepted(state.analysis.tree, state.decisions)
    assert settle(project, found[1], 1).analysis.tags[6] == "PROPN"
    assert arcs_of(settle(project, found[2], 0).analysis.tree) == LOW.arcs
    after = compare(project, "first", "second")
    assert after.report == report
    assert [d.outcome for d in after.differences] == [found[0].one, found[1].other, found[2].one]

    workbench.agree(project.path, output=tmp_path / "table.csv")
    rows = list(csv.DictReader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines()))
    assert [(r["on"], r["observed"]) for r in rows[:2]] == [("UAS", "0.875"), ("LAS", "0.75")]
    for name in "first", "second":
        workbench.export(project, tmp_path / f"{name}.conllu", annotator=name)
    files = workbench.agree(tmp_path / "first.conllu", tmp_path / "second.conllu")
    assert (files.uas, files.las, files.upos) == (report.uas, report.las, report.upos)
    for _ in range(4):
        project.undo()
    assert contents(project) == before


def test_a_merge_brings_a_tree_with_its_xpos_and_features(project):
    theirs = [HIGH, XposDecision(4, "NNP"), FeatsDecision(4, "Number=Sing|Typo=Yes")]
    before = both(project, [], theirs)
    assert not before.differences
    found = analysed_state(project, 1, Settings()).analysis
    assert arcs_of(found.tree) == HIGH.arcs
    assert (found.xpos[3], found.feats[3]) == ("NNP", "Number=Sing|Typo=Yes")


def test_a_merge_keeps_each_annotators_tree_xpos_and_features(project, tmp_path):
    ours = [LOW, XposDecision(4, "NNS"), FeatsDecision(4, "Number=Plur")]
    theirs = [HIGH, XposDecision(4, "NNP"), FeatsDecision(4, "Number=Sing|Typo=Yes")]
    both(project, ours, theirs)
    for name, (_, xpos, feats), relation in ("first", ours, "obj"), ("second", theirs, "iobj"):
        workbench.export(project, path := tmp_path / f"{name}.conllu", annotator=name)
        assert f"\tman\tNOUN\t{xpos.xpos}\t{feats.feats}\t2\t{relation}\t" in path.read_text(
            "utf-8"
        )


def test_an_outcome_that_would_make_a_cycle_unsettles_the_earlier(project):
    swapped = tree("2nsubj 0root 4det 7nmod 7case 7det 2obj 2punct")
    _, (man, telescope) = both(project, [LOW], [swapped])
    settle(project, man, 1)
    settle(project, telescope, 0)
    assert [d.outcome for d in compare(project, "first", "second")[1]] == [(), telescope.one]


def test_linkages_agree_by_f1_and_are_settled_link_by_link(project):
    shared = "01Wd 02WV 08Xp 12Ss 24Os 34Ds**c 57Js 67Ds**c "
    low, high = linkage(shared + "45Mp"), linkage(shared + "25MVp")
    report, found = both(project, [low], [high])
    assert (report.links.observed, report.links.kappa) == (8 / 9, None)
    assert report.uas.observed == 7 / 8
    assert [d.tokens for d in found] == [(2, 5), (4, 5)]
    settle(project, found[0], 1)
    state = settle(project, found[1], 1)
    assert high in state.decisions
    assert state.linkage.links == high.links


@pytest.mark.parametrize("sentences", [3, 10, 40])
def test_the_interval_covers_the_truth_though_errors_come_in_bursts(sentences):
    chance, covered = random.Random(sentences), 0
    for _ in range(400):
        shares = (chance.choice([1, 1, 0.95, 0.65]) for _ in range(sentences))
        found = clustered(
            [chance.random() < p for _ in range(chance.randint(5, 30))] for p in shares
        )
        covered += found.low <= 0.9 <= found.high
    assert covered / 400 >= 0.9


def test_chosen_documents_are_handed_out_alone_with_the_projects_layers(project, tmp_path):
    add(project, "Secret rain fell.", "one")
    add(project, "Dogs bark.", "two")
    project.apply(SetLayers("trees"))
    hand_out(project, tmp_path / "copy.wbp", "second", assignment=Assignment({2}))
    with Project(tmp_path / "copy.wbp") as copy:
        assert ([d.name for d in copy.documents], copy.layers) == (["two"], "trees")
    assert b"Secret" not in copy.path.read_bytes()
    with pytest.raises(WorkbenchError, match="no sentence"):
        hand_out(project, tmp_path / "none.wbp", "second", assignment=Assignment(set()))


def test_a_sample_depends_on_its_seed_and_leaves_no_mark_when_merged(project, tmp_path):
    ids = add(project, " ".join(f"Dog {n} barks." for n in range(30)))
    drawn = [Assignment(sample=5, seed=seed).sentences(project.documents) for seed in (1, 1, 2)]
    assert drawn[0] == drawn[1] != drawn[2]
    hand_out(project, tmp_path / "copy.wbp", "second", assignment=Assignment(sample=5))
    with Project(tmp_path / "copy.wbp") as copy:
        assert {s for s in ids if not copy.is_left_out(s)} == drawn[0]
        decide(copy, min(drawn[0]), PosDecision(1, "NOUN"))
    project.apply(merge(project, copy.path).edit)
    assert list(project.decision_counts()) == [min(drawn[0])]

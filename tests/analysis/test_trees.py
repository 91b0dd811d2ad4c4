"""The default tree: the model's best under a person's decisions, with the real model and parser."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.analysis.analyser import Analyser
from workbench.analysis.dependencies import relation_names
from workbench.analysis.dependencies.constraints import tree_conflict
from workbench.analysis.dependencies.marginals import tree_marginals
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.analysis.segmentation import segment
from workbench.analysis.validation import broken_rules
from workbench.model.decisions import (
    HeadDecision,
    LinkageDecision,
    LinkDecision,
    NoParseDecision,
    PosDecision,
    RejectedHeadDecision,
    TreeDecision,
)
from workbench.model.trees import arcs_of

TELESCOPE = "I saw the man with the telescope."
ON_MAN, ON_SAW = (4, "nmod"), (2, "obl")
BEYOND_THE_GRAMMAR = "Police on Friday said two dead , five hurt in blast near market ."


@cache
def analyser(**options):
    return Analyser(Settings(**options))


def analysed(text, *decisions, **options):
    wants = Wants(parse=True, tree=True, checkers=True)
    job = Job(tuple(segment(text, "lines")), {0: decisions}, wants)
    return analyser(**options).analyse(job)[0][0]


def telescope(*decisions, **options):
    return arcs_of(analysed(TELESCOPE, *decisions, **options).tree)[6]


def is_tree(heads):
    def reaches_root(token):
        for _ in heads:
            token = token and heads[token - 1]
        return not token

    return heads.count(0) == 1 and all(map(reaches_root, range(1, len(heads) + 1)))


def test_an_undecided_linkage_binds_nothing_and_needs_no_parser():
    alone = analysed(BEYOND_THE_GRAMMAR, links=False)
    assert alone.parse is None
    assert "parser" not in vars(analyser(links=False))
    assert analysed(BEYOND_THE_GRAMMAR).tree == alone.tree
    assert {arc.source for arc in alone.tree} == {"model"}


def test_no_right_parse_frees_a_tree_that_was_read_off_the_linkage():
    assert "linkage" in {arc.source for arc in analysed(TELESCOPE, tree_from="linkage").tree}
    freed = analysed(TELESCOPE, NoParseDecision(), tree_from="linkage")
    assert freed.tree == analysed(TELESCOPE).tree


@pytest.mark.parametrize("options", [{}, {"tree_from": "linkage"}])
@pytest.mark.parametrize(
    ("decision", "arc"),
    [
        (LinkDecision(2, 5, "MV", True), ON_SAW),
        (LinkDecision(4, 5, "M", True), ON_MAN),
        (LinkDecision(2, 5, "", False), ON_MAN),
        (LinkDecision(4, 5, "", False), ON_SAW),
        (HeadDecision(7, 2), ON_SAW),
        (HeadDecision(7, 4), ON_MAN),
        (RejectedHeadDecision(7, 2), ON_MAN),
        (RejectedHeadDecision(7, 4), ON_SAW),
    ],
)
def test_each_decision_settles_an_attachment(decision, arc, options):
    assert telescope(decision, **options) == arc


@pytest.mark.parametrize(("arc", "link"), [(ON_SAW, (2, 5)), (ON_MAN, (4, 5))])
def test_a_head_steers_the_linkage(arc, link):
    linkage = analysed(TELESCOPE, HeadDecision(7, *arc)).parse.linkages[0]
    assert [(k.left, k.right) for k in linkage.links if k.right == 5] == [link]


def test_an_accepted_linkage_fixes_its_arcs_but_gives_way_to_an_accepted_tree():
    linkage = analysed(TELESCOPE, HeadDecision(7, *ON_SAW)).parse.linkages[0]
    accepted = LinkageDecision(linkage.links, True)
    assert telescope(accepted) == telescope(accepted, links=False, ranker="learned") == ON_SAW
    other = arcs_of(analysed(TELESCOPE, HeadDecision(7, *ON_MAN)).tree)
    both = analysed(TELESCOPE, TreeDecision(other), accepted)
    assert (arcs_of(both.tree), both.parse.linkages[0].links) == (other, linkage.links)
    assert {(arc.source, arc.p) for arc in both.tree} == {("human", None)}


@pytest.mark.parametrize("options", [{}, {"links": False, "ranker": "learned"}])
def test_a_part_of_speech_leads_the_tree_off_a_garden_path(options):
    found = analysed("Time flies like an arrow.", PosDecision(3, "VERB"), **options)
    assert arcs_of(found.tree)[1:5] == ((3, "nsubj"), (0, "root"), (5, "det"), (3, "obj"))
    assert found.tags[1] == "NOUN"


def test_a_relation_brings_its_usual_part_of_speech_unless_the_user_chose_one():
    text, number = "It cost 5 mln dollars.", HeadDecision(4, 5, "nummod")
    assert analysed(text).tags[3] == "NOUN"
    assert analysed(text, number).tags[3] == "NUM"
    assert analysed(text, number, PosDecision(4, "NOUN")).tags[3] == "NOUN"


def test_rivals_are_other_arcs_and_share_the_probability():
    for arc in analysed(BEYOND_THE_GRAMMAR).tree:
        assert (arc.head, arc.relation) not in [(r.head, r.relation) for r in arc.rivals]
        assert [r.p for r in arc.rivals] == sorted((r.p for r in arc.rivals), reverse=True)
        assert 0.5 < arc.p + sum(r.p for r in arc.rivals) < 1.005


def test_the_rest_of_the_tree_makes_way_for_a_second_object():
    text = "She gave the boy a book."
    found = analysed(text, HeadDecision(4, 2, "obj"))
    assert arcs_of(found.tree).count((2, "obj")) == 1
    assert not broken_rules(segment(text, "lines")[0], found)


tokens, heads = st.integers(1, 8), st.integers(0, 8)
relations = st.sampled_from(["", *(name for name in relation_names() if name != "root")])
decisions = st.builds(HeadDecision, tokens, heads, relations) | st.builds(
    RejectedHeadDecision, tokens, heads, relations
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(decisions.filter(lambda d: d.token != d.head), unique_by=lambda d: d.subject))
def test_any_decisions_give_a_tree_and_hold_unless_they_conflict(made):
    tree = analysed(TELESCOPE, *made, links=False).tree
    assert is_tree([arc.head for arc in tree])
    assert all((arc.head == 0) == (arc.relation == "root") for arc in tree)
    assert all(arc.p is None or 0 <= arc.p <= 1 for arc in tree)
    for d in () if tree_conflict(made, len(tree)) else made:
        arc = tree[d.token - 1]
        if isinstance(d, HeadDecision):
            assert arc.head == d.head
            assert not d.head or d.relation in ("", arc.relation)
        else:
            assert not d.covers(arc.head, arc.relation)


def test_marginals_are_those_of_all_trees_listed():
    scores = np.random.default_rng(0).normal(size=(4, 5))
    trees = [heads for heads in product(range(5), repeat=4) if is_tree(list(heads))]
    expected = np.zeros((4, 5))
    for heads in trees:
        expected[range(4), heads] += np.exp(scores[range(4), heads].sum() / 1.5)
    found = tree_marginals(scores, ~np.eye(4, 5, 1, dtype=bool))[1:]
    assert found == pytest.approx(expected / expected.sum(axis=1, keepdims=True), abs=1e-5)

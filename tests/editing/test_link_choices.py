"""Clicks on links and edits of linkages, through a project and the real analyser."""

import random

import pytest

import workbench
from tests.editing.making import add
from workbench.analysis.analyser import Analyser
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.editing import choices
from workbench.editing.project import Project
from workbench.editing.rivals import rival_links
from workbench.editing.state import SentenceState
from workbench.formats.parse_sources import parse_status
from workbench.model.decisions import LinkageDecision, of_kind
from workbench.model.errors import WorkbenchError
from workbench.model.linkage import Link, link_type
from workbench.parsing.contradictions import overlap

WEDDING = "The wedding was planned for Dublin's famous Castle Hotel on K Street a few blocks away."
HERON = "She saw the heron with a telescope."
AWKWARD = [
    WEDDING,
    "The reception was held at a country house near the lake ten miles north.",
    "The old guards watch the gates two miles north, their boots wet.",
    "She bought a cottage near the lake three summers ago.",
    "Great place for people with small children.",
]


@pytest.fixture(scope="module")
def analyser():
    return Analyser(Settings())


class Sentence:
    def __init__(self, project, analyser, text):
        self.project, self.analyser, [self.id] = project, analyser, add(project, text)
        self.forms = ["", *project.sentence(self.id).forms]
        self.show()

    def show(self, index=0):
        sentence, decisions = self.project.sentence(self.id), tuple(self.project.decisions(self.id))
        wants = Wants(
            senses=True, parse=True, tree=True, phrases=True, checkers=True,
            linkages=range(index, index + 1),
        )  # fmt: skip
        [[analysis]] = self.analyser.analyse(Job((sentence,), {0: decisions}, wants))
        self.state = SentenceState(self.id, sentence, decisions, analysis)
        self.parse = analysis.parse
        self.drawn = {*self.state.linkage.links, *self.parse.own_links}

    def do(self, choice, *arguments):
        self.project.apply(choice(self.state, *arguments))
        self.show()

    def undo(self):
        self.project.undo()
        self.show()

    def link(self, left, right, label=None):
        ends = self.forms.index(left), self.forms.index(right)
        found = (k for k in self.drawn if (k.left, k.right) == ends)
        return Link(*ends, label) if label else next(found, None)


@pytest.fixture
def opened(project, analyser):
    return lambda text: Sentence(project, analyser, text)


def test_rejecting_a_wrong_attachment_does_not_bring_it_back_or_break_right_links(opened):
    s = opened(WEDDING)
    right = s.drawn - {s.link("planned", "away")}
    assert all(s.link(*pair) for pair in [("was", "planned"), ("for", "Hotel"), ("K", "Street")])
    s.do(choices.reject_link, s.link("planned", "away", "MV"))
    assert s.drawn == right


def test_a_link_is_unlikely_beside_a_sure_link_that_contradicts_it(opened):
    s = opened(WEDDING)
    chances = {(t.link.left, t.link.right): t.kind_p for t in s.parse.links if t.link.label == "Js"}
    on, k, street = map(s.forms.index, ["on", "K", "Street"])
    assert chances[on, k] < 0.1 < 0.9 < chances[on, street]


def test_the_cost_ranker_still_links_all_that_it_can(project):
    s = Sentence(project, Analyser(Settings(ranker="cost")), WEDDING)
    assert any(s.forms[link.right] == "away" and link.label[0] != "Y" for link in s.drawn)


@pytest.mark.parametrize("text", AWKWARD)
def test_a_rejection_changes_little_else_and_turns_no_noun_into_a_verb(opened, text):
    s = opened(text)
    before, nouns = s.drawn, [n for n, tag in enumerate(s.state.analysis.tags) if tag == "NOUN"]
    for link in sorted(k for k in before if link_type(k.label) in ("M", "MV", "O", "J", "S")):
        s.do(choices.reject_link, link)
        sure = {t.link for t in s.parse.links if t.kind_p >= 0.9}
        assert link not in s.drawn
        assert len({k[:2] for k in _triples(before)} - {k[:2] for k in _triples(s.drawn)}) <= 2
        assert not {k[:2] for k in _triples(s.drawn & sure)} - {k[:2] for k in _triples(before)}
        assert all(s.state.analysis.tags[n] != "VERB" for n in nouns)
        s.undo()


def _triples(links):
    return [(link.left, link.right, link.label) for link in links]


@pytest.mark.parametrize("text", AWKWARD)
def test_accepting_what_is_drawn_changes_nothing(opened, text):
    s = opened(text)
    before = s.drawn
    for link in sorted(before)[::3]:
        s.do(choices.accept_link, link)
        assert [k[:2] for k in sorted(_triples(s.drawn))] == [
            k[:2] for k in sorted(_triples(before))
        ]
    s.do(choices.accept_linkage, s.state.linkage)
    assert (set(s.state.linkage.links), s.parse.count) == (s.drawn, 1)


def test_rejecting_one_attachment_still_brings_the_other(opened):
    s = opened(HERON)
    s.do(choices.reject_link, s.link("saw", "with"))
    assert s.link("heron", "with")


def test_accepting_another_reading_brings_the_rest_of_it(opened):
    s = opened("Time flies like an arrow.")
    s.do(choices.accept_link, s.link("flies", "like", "S"))
    assert link_type(s.link("like", "arrow").label) == "O"


def test_a_link_that_the_tree_contradicts_is_doubtful_even_with_no_rival(opened):
    s = opened("I hope so.")
    tally = next(t for t in s.parse.links if t.link == s.link("hope", "so"))
    assert (link_type(tally.link.label), s.state.analysis.tree[2].relation) == ("O", "advmod")
    assert tally.kind_p < 0.9


def test_a_drawn_link_replaces_those_that_it_contradicts_and_the_rest_stay(opened):
    s = opened(HERON)
    before, old, new = s.drawn, s.link("saw", "with"), s.link("heron", "with", "MG")
    s.do(choices.draw_link, new.left, new.right, new.label)
    assert s.drawn == before - {old} | {new}


def test_accepting_a_link_takes_back_an_own_link_in_its_way(opened):
    s = opened(HERON)
    before, link = s.drawn, s.link("saw", "heron")
    s.do(choices.relabel_link, link, "OX")
    s.do(choices.accept_link, link)
    assert s.drawn == before


def test_single_edits_change_one_link_each(opened):
    s = opened(HERON)
    wanted, second = set(s.drawn), s.link("heron", "with", "Mp")
    s.do(choices.add_link, second.right, second.left, "Mp")
    assert s.drawn == (wanted := wanted | {second})
    s.do(choices.delete_link, old := s.link("the", "heron"))
    assert s.drawn == (wanted := wanted - {old})
    assert s.state.linkage.unlinked == (3,)
    s.do(choices.relabel_link, old := s.link("saw", "heron"), "OX")
    assert s.drawn == wanted - {old} | {s.link("saw", "heron", "OX")}
    assert not of_kind(s.state.decisions, LinkageDecision)
    with pytest.raises(WorkbenchError, match="needs a label"):
        choices.add_link(s.state, 1, 3, "")


def test_an_edit_starts_from_the_linkage_on_show(opened):
    s = opened(HERON)
    best = s.drawn
    s.show(2)
    shown, gone = s.drawn, s.link("a", "telescope")
    s.do(choices.delete_link, gone)
    assert s.drawn == shown - {gone} != best - {gone}


@pytest.mark.parametrize("seed", range(4))
def test_any_linkage_can_be_reached_accepted_and_edited_further(opened, seed):
    s, rng, wanted = opened(HERON), random.Random(seed), set()
    for _ in range(12):
        label = rng.choice(["S", "Op", "MVp", "D", "J", "B", "CV", "Wd", "Xc", "SJl", "R", "ZQ"])
        link = Link(*sorted(rng.sample(range(9), 2)), label)
        if not any(overlap(link, other) for other in wanted):
            wanted.add(link)
    for link in sorted(wanted):
        s.do(choices.add_link, link.left, link.right, link.label)
    for link in sorted(s.drawn - wanted):
        s.do(choices.delete_link, link)
    assert s.drawn == wanted
    s.do(choices.accept_linkage, s.state.linkage)
    assert (set(s.state.linkage.links), s.parse.own_links) == (wanted, ())
    s.do(choices.delete_link, min(wanted))
    assert LinkageDecision(s.state.linkage.links, True) in s.state.decisions
    assert s.drawn == wanted - {min(wanted)}


@pytest.mark.parametrize("text", [HERON, *AWKWARD[:3]])
def test_links_that_are_drawn_together_are_never_rivals(opened, text):
    s, offered = opened(text), 0
    for index in range(6):
        s.show(index)
        pairs = {(link.left, link.right) for link in s.drawn}
        for tally in s.parse.links:
            pair = tally.link.left, tally.link.right
            for rival in rival_links(s.state, tally.link):
                offered += 1
                assert len({pair, (rival.link.left, rival.link.right)} & pairs) == 1
    assert offered


@pytest.mark.parametrize("name", ["conllu", "jsonl"])
def test_a_linkage_outside_the_grammar_is_exported_and_comes_back(opened, tmp_path, name):
    s = opened(WEDDING)
    s.do(choices.add_link, s.forms.index("Street"), s.forms.index("away"), "MG")
    s.do(choices.relabel_link, s.link("famous", "Hotel"), "AN")
    s.do(choices.accept_linkage, s.state.linkage)
    workbench.export(s.project, path := tmp_path / f"out.{name}")
    with Project.create(tmp_path / "other.wbp", "second") as other:
        other.add_files([path])
        [back] = workbench.sentences(other)
    assert set(back.analysis.parse.linkages[0].links) == s.drawn
    assert parse_status(back) == "accepted"
    assert {s.link("Street", "away", "MG"), s.link("famous", "Hotel", "AN")} < s.drawn

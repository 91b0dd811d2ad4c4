import pytest

from tests.parsing.sentences import tokens_of
from workbench.model.decisions import LinkageDecision, LinkDecision
from workbench.parsing import chart, forests
from workbench.parsing import chunks as pieces

TWO = "Nora saw the heron with a telescope, and she told the warden about it at lunch."


@pytest.fixture
def cut_chart(parser, monkeypatch):
    monkeypatch.setattr(chart, "initial_chunks", lambda words: pieces._split(words, 12))
    return parser.chart(tokens_of(TWO))


def test_hundreds_of_words_with_no_stop_are_parsed_in_pieces(parser):
    tokens = tokens_of("the miller walked to the river and he counted the boats " * 40)
    parse = parser.chart(tokens).parse(checkers=True)
    assert len(parse.cuts) >= 4
    assert len(parse.linkages[0].tags) == len(tokens)
    assert len(parse.linkages[0].unlinked) < len(tokens) / 10


def test_too_much_work_cuts_a_sentence_too(parser, monkeypatch):
    monkeypatch.setattr(forests, "MOST_WORK", 500)
    assert parser.chart(tokens_of("The the " + TWO)).parse().cuts


def test_a_forest_that_outgrows_its_room_is_the_same_forest(parser, monkeypatch):
    roomy = parser.chart(tokens_of(TWO)).parse(top=50, checkers=True)
    monkeypatch.setattr(forests, "_FIRST_EDGES", 32)
    assert parser.chart(tokens_of(TWO)).parse(top=50, checkers=True) == roomy


def test_too_large_a_forest_cuts_a_sentence_too(parser, monkeypatch):
    monkeypatch.setattr(forests, "_FIRST_EDGES", 32)
    monkeypatch.setattr(forests, "MOST_EDGES", 128)
    assert parser.chart(tokens_of(TWO)).parse().cuts


def test_the_cut_is_between_clauses_and_counts_multiply(cut_chart):
    parse = cut_chart.parse(top=5000)
    assert parse.cuts == (9,)
    assert len({linkage.links for linkage in parse.linkages}) == parse.count
    assert sum(linkage.p for linkage in parse.linkages) == pytest.approx(1)


def test_decisions_reach_their_piece(cut_chart):
    whole = cut_chart.parse(top=2, checkers=True)
    tally = next(t for t in whole.links if t.link.left > 9 and t.count < whole.count)
    decision = LinkDecision(tally.link.left, tally.link.right, tally.label, True)
    assert cut_chart.parse([decision]).count == tally.count
    first, second = (linkage.links for linkage in whole.linkages)
    assert cut_chart.parse([LinkageDecision(first, False)]).linkages[0].links == second
    accepted = cut_chart.parse([LinkageDecision(second, True)])
    assert (accepted.count, accepted.linkages[0].links) == (1, second)


def test_a_link_across_a_cut_is_the_users_own(cut_chart):
    assert cut_chart.parse([LinkDecision(2, 11, "", True)]).own_links

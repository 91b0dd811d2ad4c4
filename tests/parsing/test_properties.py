"""What holds for any sentence and any decisions, checked against plain lists of linkages."""

from itertools import combinations

import networkx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.parsing.sentences import LONG, SHORT, every_linkage, tokens_of
from workbench.model.decisions import LinkageDecision, LinkDecision, PosDecision
from workbench.model.tags import UPOS
from workbench.parsing import linkage_statistics
from workbench.parsing.scores import Scores

quick = settings(derandomize=True, deadline=None, max_examples=40, database=None)
sentences = st.sampled_from(SHORT)
AMBIGUOUS = [
    "Nora saw the heron with a telescope on the roof of the barn near the river.",
    "The baker said that he gave his neighbour flowers from the garden on Sunday.",
    "It is hard to teach old cats and dogs new tricks in a house with stairs.",
]


def click(tally, accepted):
    return LinkDecision(tally.link.left, tally.link.right, tally.label, accepted)


def obeys(linkage, decision):
    if isinstance(decision, PosDecision):
        return (linkage.tags[decision.token - 1] == decision.pos) == decision.accepted
    return any(map(decision.covers, linkage.links)) == decision.accepted


def some_decisions(data, chart):
    parse = chart.parse(checkers=True)
    on_links = st.builds(click, st.sampled_from(parse.links), st.booleans())
    on_tags = st.builds(
        lambda tally, accepted: PosDecision(tally.token, tally.pos, accepted),
        st.sampled_from(parse.tags),
        st.booleans(),
    )
    choices = st.lists(on_links | on_tags, min_size=1, max_size=4, unique_by=lambda d: d.subject)
    return data.draw(choices)


def random_scores(parser, tokens, seed):
    random = np.random.default_rng(seed)
    size = len(tokens) + 1
    table = random.normal(size=(size, size, 7))
    return Scores(
        tags=random.normal(size=(len(tokens), len(UPOS))),
        links=lambda left, right, label: table[left, right, label % 7],
    )


@quick
@given(sentences, st.data())
def test_an_arcs_accepted_and_rejected_counts_add_up_within_a_level(parser, text, data):
    chart = parser.chart(tokens_of(text))
    whole = chart.parse(checkers=True)
    tally = data.draw(st.sampled_from(whole.links))
    accepted, rejected = (chart.parse([click(tally, answer)]) for answer in (True, False))
    assert (accepted.level, accepted.count) == (whole.level, tally.count)
    if tally.count < whole.count:
        assert (rejected.level, rejected.count) == (whole.level, whole.count - tally.count)
    else:
        assert rejected.level > whole.level


@quick
@given(sentences, st.data())
def test_decisions_on_links_leave_exactly_the_linkages_that_obey_them(parser, text, data):
    chart = parser.chart(tokens_of(text))
    decisions = [d for d in some_decisions(data, chart) if isinstance(d, LinkDecision)]
    expected = {k.links for k in every_linkage(chart) if all(obeys(k, d) for d in decisions)}
    parse = chart.parse(decisions, top=5000)
    if expected:
        assert {linkage.links for linkage in parse.linkages} == expected
    else:
        assert parse.conflict or parse.level > chart.parse().level


@quick
@given(sentences, st.data())
def test_the_order_of_decisions_does_not_matter(parser, text, data):
    chart, fresh = parser.chart(tokens_of(text)), parser.chart(tokens_of(text))
    decisions = some_decisions(data, chart)
    one = chart.parse(decisions, top=3, checkers=True)
    other = fresh.parse(data.draw(st.permutations(decisions)), top=3, checkers=True)
    assert bool(one.conflict) == bool(other.conflict)
    assert one.conflict or one == other


@quick
@given(st.sampled_from([*SHORT, LONG]), st.data())
def test_every_linkage_is_planar_and_connected_and_obeys_the_decisions(parser, text, data):
    tokens = tokens_of(text)
    chart = parser.chart(tokens)
    decisions = some_decisions(data, chart)
    parse = chart.parse(decisions, top=20)
    assert len({linkage.links for linkage in parse.linkages}) == min(20, parse.count)
    for linkage in parse.linkages:
        for one, other in combinations(linkage.links, 2):
            assert not one.left < other.left < one.right < other.right
            assert (one.left, one.right) != (other.left, other.right)
        graph = networkx.Graph((link.left, link.right) for link in linkage.links)
        assert not linkage.links or networkx.is_connected(graph)
        assert not set(linkage.unlinked) & set(graph)
        assert len(linkage.tags) == len(tokens)
        assert parse.conflict or all(obeys(linkage, decision) for decision in decisions)


@quick
@given(sentences, st.integers(0, 100))
def test_shares_and_probabilities_are_sums_over_the_linkages(parser, text, seed):
    tokens = tokens_of(text)
    chart = parser.chart(tokens, random_scores(parser, tokens, seed))
    linkages = every_linkage(chart)
    chances = [linkage.p for linkage in linkages]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1)
    for tally in chart.parse(checkers=True).links:
        having = [linkage.p for linkage in linkages if tally.link in linkage.links]
        assert tally.share == pytest.approx(len(having) / len(linkages))
        assert tally.p == pytest.approx(sum(having))
        assert tally.kind_p >= tally.p - 1e-9


@pytest.mark.parametrize("text", AMBIGUOUS)
def test_estimates_are_within_their_stated_error_of_exact_counts(parser, monkeypatch, text):
    tokens = tokens_of(text)
    scores = random_scores(parser, tokens, 0)
    monkeypatch.setattr(linkage_statistics, "MOST_LISTED", 200_000)
    exact = parser.chart(tokens, scores).parse(top=10, checkers=True)
    monkeypatch.setattr(linkage_statistics, "MOST_LISTED", 0)
    estimate = parser.chart(tokens, scores).parse(top=10, checkers=True)
    assert exact.exact and not estimate.exact
    assert 0 < estimate.error < 0.1
    assert abs(estimate.count - exact.count) < 3 * estimate.error * estimate.count
    assert [k.links for k in estimate.linkages] == [k.links for k in exact.linkages]
    truth = {tally.link: tally for tally in exact.links}
    for tally in estimate.links:
        true = truth.get(tally.link)
        assert tally.share == pytest.approx(true.share if true else 0, abs=0.12)
        assert tally.p == pytest.approx(true.p if true else 0, abs=0.15)


@settings(quick, max_examples=5)
@given(st.integers(0, 1000))
def test_any_linkage_of_forty_words_is_reached_by_clicks(parser, seed):
    tokens = tokens_of(LONG)
    target = parser.chart(tokens, random_scores(parser, tokens, seed)).parse().linkages[0]
    chart, decisions = parser.chart(tokens), []
    assert chart.parse().count > 10_000
    while (parse := chart.parse(decisions, checkers=True)).linkages[0].links != target.links:
        assert not parse.conflict and len(decisions) < 60
        useful = [tally for tally in parse.links if tally.count < parse.count]
        if useful:
            tally = min(useful, key=lambda tally: abs(tally.count / parse.count - 0.5))
            decisions.append(click(tally, obeys(target, click(tally, True))))
        else:
            decisions.append(LinkageDecision(parse.linkages[0].links, False))
    assert decisions


@quick
@given(st.lists(st.text(max_size=6) | st.sampled_from(["the", "'", '"', "-", "n't", "is", "."])))
def test_any_tokens_get_a_linkage(parser, forms):
    tokens = tokens_of(" ".join(forms))
    linkage = parser.chart(tokens).parse(checkers=True).linkages[0]
    covered = [token for word in linkage.words for token in range(word.first, word.last + 1)]
    assert covered == list(range(1, len(tokens) + 1))
    assert len(linkage.tags) == len(tokens)

import numpy as np
import pytest

from tests.parsing.sentences import LONG, every_linkage, links_of, tokens_of
from workbench.model.tags import UPOS
from workbench.parsing import linkage_statistics
from workbench.parsing.scores import Scores

GIFT = "Nora gave Ada flowers."


def test_with_no_scores_the_cheapest_comes_first(parser):
    costs = [linkage.cost for linkage in parser.chart(tokens_of(LONG)).parse(top=50).linkages]
    assert costs == sorted(costs)


def test_asking_for_more_linkages_changes_neither_the_first_nor_the_count(parser):
    chart = parser.chart(tokens_of(LONG))
    few, many = chart.parse(top=3), chart.parse(top=40)
    assert (few.linkages, few.count) == (many.linkages[:3], many.count)


def test_link_scores_reorder_a_held_chart(parser):
    chart = parser.chart(tokens_of(GIFT))
    assert (3, 4, "AN") in links_of(chart.parse().linkages[0])
    objects = parser.label_classes(["O"]) == 0
    chart.rescore(Scores(links=lambda left, right, label: 5.0 * objects[label]))
    assert [k.right for k in chart.parse().linkages[0].links if k.label[0] == "O"] == [3, 4]


@pytest.mark.parametrize("pos", ["NOUN", "VERB"])
def test_tag_scores_choose_the_entry(parser, pos):
    tags = np.zeros((5, len(UPOS)))
    tags[3] = np.where(np.array(UPOS) == pos, 0, -np.inf)
    assert (
        parser.chart(tokens_of("We saw her duck."), Scores(tags)).parse().linkages[0].tags[3] == pos
    )


@pytest.mark.parametrize("token", [1, 2])
def test_scores_choose_which_word_goes_unlinked(parser, token):
    chart = parser.chart(
        tokens_of("the the kettle boiled"), Scores(unlinked=9.0 * np.eye(4)[token - 1])
    )
    assert chart.parse().linkages[0].unlinked == (token,)


def test_an_expected_tag_lets_a_miswritten_word_link(parser):
    tokens = tokens_of("Then i sang.")
    linkage = parser.chart(tokens, None, ["", "PRON", "", ""]).parse().linkages[0]
    assert (2, 3, "Sp*i") in links_of(linkage)


def test_a_links_marginal_is_the_slope_of_the_log_total(parser):
    chart = parser.chart(tokens_of(LONG))
    before = chart.marginals()
    at = np.argmin(abs(before.p - 0.5))
    chart.rescore(
        Scores(
            links=lambda left, right, label: (
                1e-4
                * (
                    (left == before.left[at])
                    & (right == before.right[at])
                    & (label == before.label[at])
                )
            )
        )
    )
    slope = (chart.marginals().log_total - before.log_total) / 1e-4
    assert slope == pytest.approx(before.p[at], abs=1e-3)


def test_a_link_that_keeps_breaking_a_rule_is_left_out_of_the_search(parser, monkeypatch):
    tokens = tokens_of("She said that the ferry left before the storm came.")
    valid = {linkage.links for linkage in every_linkage(parser.chart(tokens))}
    monkeypatch.setattr(linkage_statistics, "MOST_LISTED", 0)
    monkeypatch.setattr(linkage_statistics, "_THOROUGH", 0)
    monkeypatch.setattr(linkage_statistics, "_PATIENCE", 2)
    found = [linkage.links for linkage in parser.chart(tokens).parse(top=len(valid)).linkages]
    assert len(found) == len(set(found)) > len(valid) / 2
    assert set(found) <= valid

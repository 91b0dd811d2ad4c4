import pytest

from tests.parsing.sentences import LONG, every_linkage, links_of, tokens_of
from workbench.model.decisions import LinkageDecision, LinkDecision, NoteDecision, PosDecision
from workbench.model.errors import WorkbenchError
from workbench.model.linkage import Link

HERON = "Nora saw the heron with a telescope."


@pytest.fixture
def chart(parser):
    return parser.chart(tokens_of(HERON))


def test_a_label_covers_its_subscripts_but_not_a_longer_type(chart):
    assert all(
        (2, 5, "MVp") in links_of(k) for k in every_linkage(chart, [LinkDecision(2, 5, "MV", True)])
    )
    assert chart.parse([LinkDecision(2, 5, "M", False)]).count == chart.parse().count


def test_decisions_of_other_kinds_change_nothing(chart):
    assert chart.parse([NoteDecision(1, "a name")]) == chart.parse()


def test_emptying_a_level_leaves_a_word_unlinked(chart):
    parse = chart.parse([LinkDecision(6, 7, "", False)])
    assert parse.level > 0
    assert all(link.label[0] != "D" for link in parse.linkages[0].links if link.left == 6)


def test_accepting_a_linkage_leaves_only_it(chart):
    last = every_linkage(chart)[-1]
    parse = chart.parse([LinkageDecision(last.links, True)], top=5, checkers=True)
    assert [linkage.links for linkage in parse.linkages] == [last.links]
    assert (parse.count, parse.question) == (1, None)


@pytest.mark.parametrize("text", [HERON, LONG])
def test_an_invalidated_linkage_is_skipped(parser, text):
    chart = parser.chart(tokens_of(text))
    before = chart.parse(top=2)
    after = chart.parse([LinkageDecision(before.linkages[0].links, False)])
    assert after.linkages[0].links == before.linkages[1].links
    assert not before.exact or after.count == before.count - 1


def test_crossing_links_conflict_and_the_later_one_gives_way(chart):
    first, harmless = LinkDecision(2, 5, "MV", True), LinkDecision(6, 7, "D", True)
    crossing = LinkDecision(4, 7, "", True)
    assert not chart.parse([crossing]).own_links
    parse = chart.parse([first, harmless, crossing])
    assert parse.conflict == (first.subject, crossing.subject)
    assert parse.linkages == chart.parse([first, harmless]).linkages


def test_a_link_that_the_grammar_never_allows_is_the_users_own(chart):
    parse = chart.parse([LinkDecision(3, 6, "S", True)])
    assert (parse.own_links, parse.conflict) == ((Link(3, 6, "S"),), ())
    crossed = {(2, 4), (2, 5), (5, 7)}
    rest = [k for k in chart.parse().linkages[0].links if (k.left, k.right) not in crossed]
    assert list(parse.linkages[0].links) == [k for k in rest if k.left != 3]


def test_a_part_of_speech_chooses_among_entries(parser):
    chart = parser.chart(tokens_of("We saw her duck."))
    for pos, entry in (("VERB", "duck.v"), ("NOUN", "duck.s")):
        linkages = every_linkage(chart, [PosDecision(4, pos)])
        assert {linkage.tags[3] for linkage in linkages} == {pos}
        assert entry in {linkage.words[3].entry for linkage in linkages}


def test_a_word_borrows_entries_for_a_part_of_speech_that_it_lacks(parser):
    chart = parser.chart(tokens_of("They will saucepan the eggs."))
    linkage = chart.parse([PosDecision(3, "VERB")]).linkages[0]
    assert (linkage.tags[2], linkage.unlinked) == ("VERB", ())
    assert (2, 3, "I") in links_of(linkage)


def test_a_part_of_speech_that_cannot_link_is_kept(chart):
    parse = chart.parse([PosDecision(3, "SYM")])
    assert (parse.linkages[0].tags[2], parse.conflict) == ("SYM", ())
    assert 3 in parse.linkages[0].unlinked


def test_the_question_is_the_attachment_in_doubt(chart):
    wanted = [LinkDecision(2, 4, "O", True), LinkDecision(5, 7, "J", True)]
    assert chart.parse(wanted, checkers=True).question.right == 5


def test_a_click_ignores_agreement_while_structure_is_in_doubt(parser):
    parse = parser.chart(tokens_of("Dancing was a treat in the hall.")).parse(checkers=True)
    subjects = [
        t for t in parse.links if (t.link.left, t.link.right, t.link.label[0]) == (1, 2, "S")
    ]
    assert len(subjects) > 1
    assert {tally.label for tally in subjects} == {"S"}
    assert subjects[0].kind_p == pytest.approx(sum(tally.p for tally in subjects))


def test_a_token_that_does_not_exist_is_a_mistake(chart):
    with pytest.raises(WorkbenchError, match="no token 30"):
        chart.parse([LinkDecision(2, 30, "", True)])

import csv

import pytest

from tests.editing.making import MONEY, add, decide, sense, wait
from workbench import WorkbenchError
from workbench.model.steps import finished
from workbench.search import lines as by_lines
from workbench.search.combinations import combinations
from workbench.search.line_list import LineList
from workbench.search.matches import Matches
from workbench.search.plain import Query

TEXT = """The banks lent money. A heron stood on the muddy bank of the river.
She gave him flowers. We didn’t give the bank a cheque. Zebras bank =1 plane."""


@pytest.fixture
def search(session, project):
    add(project, TEXT)
    wait(session)

    def found(*query, order="corpus"):
        blocks = [m for m in session.concordance().matches(Query(*query).parsed()) if m is not None]
        lines = LineList(
            Matches.joined(session.index.corpus, blocks), session.concordance().lines_of
        )
        last = len(lines) - 1
        return session.concordance().lines_of(
            finished(lines.sorting(session.index.corpus, order, last))
        )

    return found


def words(project, lines):
    return [by_lines.KwicContexts(project).of(line)[1] for line in lines]


def test_each_kind_of_search_finds_its_words(search, project):
    decide(project, 2, sense(2, "heron%1:18:00::"))
    for query, expected in [
        (("word", "BANK"), ["bank"] * 3),
        (("word", "didn't give"), ["didn’t give"]),
        (("lemma", "bank"), ["banks", "bank", "bank", "bank"]),
        (("lemma", "a"), ["A", "a"]),
        (("pos", "adp"), ["on", "of"]),
        (("sense", "heron%1:18:00::"), ["heron"]),
        (("sense", "heron%1:05:00::"), []),
        (("pattern", r"\bfl\w+|her(?=on)"), ["heron", "flowers"]),
        (("relation", "give", "VERB", "essence"), ["flowers", "cheque"]),
    ]:
        assert words(project, search(*query)) == expected, query


def test_a_faulty_pattern_gets_a_message_that_names_the_fault(search):
    for pattern, fault in [
        ("(", "missing"),
        ("(?L)(?u)a", "incompatible"),
        ("(?V0)(?V1)a", "incompatible"),
        ("(" * 2000 + ")" * 2000, "nested too deeply"),
        ("((a{999}){999}){999}", "counts in braces"),
    ]:
        with pytest.raises(WorkbenchError, match=f"no regular expression: .*{fault}"):
            search("pattern", pattern)


def test_lines_sort_by_context_confidence_and_likeness(search, project):
    assert [k.sentence for k in search("word", "bank", order="left")] == [2, 4, 5]
    assert [k.sentence for k in search("word", "bank", order="right")] == [5, 4, 2]
    lines = search("lemma", "bank", "NOUN", order="confidence")
    assert [k.confidence for k in lines] == sorted(k.confidence for k in lines)
    assert (
        search("lemma", "bank", "NOUN", order="likeness")[0] == search("lemma", "bank", "NOUN")[-1]
    )


def test_tagging_many_lines_is_one_undo_step(search, project):
    lines = search("lemma", "bank", "NOUN")
    project.apply(by_lines.tag_lines(lines, "bank", "NOUN", MONEY))
    assert [k.target.decision.keys for k in search("lemma", "bank", "NOUN")] == [(MONEY,)] * len(
        lines
    )
    project.undo()
    assert search("lemma", "bank", "NOUN") == lines


def test_bulk_confirming_says_what_it_would_do_and_teaches_nothing(search, project):
    least, *rest = search("lemma", "bank", "NOUN", order="confidence")
    bulk = by_lines.confirm_above([least, *rest], rest[0].confidence)
    assert bulk.count == len(rest)
    assert bulk.expected_errors == pytest.approx(sum(1 - line.confidence for line in rest))
    project.apply(bulk.edit)
    still, *done = search("lemma", "bank", "NOUN", order="confidence")
    assert still == least
    assert all(line.target.decision.bulk for line in done)


def test_exported_lines_hold_no_formula(search, project, tmp_path):
    by_lines.export_lines(project, search("word", "bank"), tmp_path / "lines.csv")
    with (tmp_path / "lines.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["right"][:4] for row in rows] == ["of t", "a ch", "'=1 "]


def test_frequent_combinations_leave_out_what_wordnet_has(session, project):
    add(project, "The purple tractor hit an ice cream. " * 3)
    wait(session)
    found = {c.lemmas: c.count for c in combinations(project.path, session.settings)}
    assert found[("purple", "tractor")] == 3
    assert ("ice", "cream") not in found

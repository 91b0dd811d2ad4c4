import csv
import random
from dataclasses import replace

import pytest

import workbench
from tests.conftest import INPUTS
from workbench.formats.reading import read_file
from workbench.model.decisions import SenseDecision, Signed
from workbench.model.tagging import with_senses

REPORTED = INPUTS / "reported"
TWO = ["Rain fell all day.", "We walked home."]


def cells(path):
    return read_file(path)[0].document.text.removesuffix("\n").split("\n\n")


def forms(imports):
    return [list(s.forms) for imported in imports for s in imported.document.sentences]


def test_the_reported_tables_give_their_text():
    assert cells(REPORTED / "table-heading-1.csv") == [
        "The heron stood on the bank.",
        "She paid the loan.",
        "A photo of the river.",
        "We walked home.",
    ]
    assert cells(REPORTED / "table-quotes.tsv") == [
        '"I never went there',
        "She paid the loan.",
        'and I never will."',
        "We walked home.",
    ]
    assert [" ".join(words) for words in forms(read_file(REPORTED / "table-return.xlsx"))] == [
        "The heron stood on the bank .",
        "It flew away .",
    ]


@pytest.mark.parametrize(
    "table",
    [
        "id,type,remark\n1,text,{}\n2,image,{}\n",
        "who,type,remark\nAnn,image,{}\nBob,text,{}\n",
        "1,text,{}\n2,image,{}\n",
        ",type,content\n0,text,{}\n1,text,{}\n",
        "text,sentence\nEmma,{}\nEmma,{}\n",
        "sentence,utterance\n1,{}\n2,{}\n",
        "Sentences\nwho,content\nAnn,{}\nBob,{}\n",
        "Saved by,Ann\nid,text\n1,{}\n2,{}\n",
        "id,text,2019\n1,{},4\n2,{},5\n",
        "id,text\n1,{}\nid,text\n2,{}\n",
        "document,sentence,token,word\na,{},1,Rain\na,{},1,We\n",
        "Survey\ntext\n{}\n{}\n",
    ],
)
def test_only_a_header_cell_over_text_is_taken_for_the_heading(table, tmp_path):
    (tmp_path / "a.csv").write_text(table.format(*TWO))
    assert cells(tmp_path / "a.csv") == TWO


@pytest.mark.parametrize("table", ["{}\ntext\n{}\n", "id,remark\n1,{}\n2,text\n3,{}\n"])
def test_a_cell_of_the_text_that_says_text_drops_no_rows(table, tmp_path):
    (tmp_path / "a.csv").write_text(table.format(*TWO))
    assert cells(tmp_path / "a.csv") == [TWO[0], "text", TWO[1]]


@pytest.mark.parametrize("separator", ",;\t")
def test_cells_that_a_spreadsheet_quoted_come_back(separator, tmp_path):
    chance, words = random.Random(5), ["rain", '"so', 'no"', "a, b", "c; d", "up\ndown", "text"]
    for _ in range(40):
        texts = [" ".join(chance.choices(words, k=chance.randint(1, 4))) for _ in range(4)]
        with (tmp_path / "a.csv").open("w", newline="") as out:
            rows = [("who", "text"), *(("Ann", text) for text in texts)]
            csv.writer(out, delimiter=separator).writerows(rows)
        assert cells(tmp_path / "a.csv") == texts


@pytest.fixture(scope="module")
def analysed():
    first, *rest = workbench.analyse('She gave up, didn’t she? Type "=1+2" - or @text, 3.0 times.')
    tag = SenseDecision((2, 3), "give_up", "VERB", "senses", ("give_up%2:40:00::",), bulk=True)
    signed = (Signed(tag, "Ann", "2024-01-01T00:00:00Z", True),)
    return [replace(first, analysis=with_senses(first.analysis, [tag]), decisions=signed), *rest]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_our_own_table_reads_back_with_only_peoples_senses_as_decisions(analysed, kind, tmp_path):
    workbench.write(analysed, tmp_path / f"a.{kind}")
    (imported,) = read_file(tmp_path / f"a.{kind}")
    assert [s.text for s in imported.document.sentences] == [a.sentence.text for a in analysed]
    assert forms([imported]) == [list(a.sentence.forms) for a in analysed]
    assert imported.decisions == {0: (analysed[0].decisions[0].decision,)}
    assert list(imported.annotators.values()) == ["Ann"]
    assert imported.suggested

    workbench.write(analysed, tmp_path / f"b.{kind}", to=f"{kind}-contexts")
    with pytest.raises(workbench.WorkbenchError, match="local contexts"):
        read_file(tmp_path / f"b.{kind}")


def test_our_own_table_may_be_sorted_but_not_lack_a_word(analysed, tmp_path):
    workbench.write(analysed, path := tmp_path / "a.csv")
    before = read_file(path)
    header, *rows = path.read_text("utf-8").splitlines()
    header = header.replace("_", " ").title()
    path.write_text("\n".join([header, *reversed(rows)]), "utf-8")
    assert read_file(path) == before
    path.write_text("\n".join([header, *rows[1:]]), "utf-8")
    with pytest.raises(workbench.WorkbenchError, match="lacks word 1 of sentence 1"):
        read_file(path)


def test_a_sense_typed_into_our_table_is_a_persons_but_one_with_a_probability_is_not(tmp_path):
    (tmp_path / "a.csv").write_text(
        "document,sentence,token,word,sense,p\n"
        "a,1,1,Rain,rain%1:19:00::,\na,1,2,fell,fall%2:43:00::,0.8\n"
    )
    (imported,) = read_file(tmp_path / "a.csv")
    assert [tag.tokens for tag in imported.decisions[0]] == [(1,)]
    assert [tag.tokens for tag in imported.suggested[0]] == [(2,)]

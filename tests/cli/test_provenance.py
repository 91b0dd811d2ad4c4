"""No file passes a model's work off as a person's."""

import json
import re
from pathlib import Path

import pytest

import workbench
from tests.editing.making import MONEY, add, decide, sense
from workbench.formats.reading import read_file
from workbench.formats.writing import is_named_gold
from workbench.model.decisions import HeadDecision, LinkageDecision
from workbench.model.linkage import Link

TEXT = "The bank lent money."


@pytest.fixture
def tagged(project, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    decide(project, add(project, TEXT)[0], sense(2, MONEY))
    return project


def keys(name):
    return Path(name).read_text().split()[1::2]


@pytest.mark.parametrize(
    ("name", "written", "asked"),
    [("a.key", "a.key", "a.key"), ("a.data.xml", "a.gold.key.txt", "a.key.txt")],
)
def test_a_projects_keys_are_peoples_unless_more_is_asked(command, tagged, name, written, asked):
    assert "--with-suggestions" in command("export", tagged.path, "-o", name).err
    assert keys(written) == [MONEY]
    command("export", tagged.path, "-o", name, "--with-suggestions")
    assert len(keys(asked)) == 3
    assert all(keys(gold) == [MONEY] for gold in Path().glob("*gold*"))


def test_a_projects_sentences_are_written_as_its_export_is(tagged):
    workbench.write(workbench.sentences(tagged), "project.key")
    workbench.write(workbench.analyse(TEXT), "text.key")
    assert (keys("project.key"), len(keys("text.key"))) == ([MONEY], 3)


def test_raganato_with_suggestions_reads_its_own_keys_and_not_older_gold(tagged):
    Path("a.gold.key.txt").write_text("d000.s000.t001 bank%1:17:01::\n")
    workbench.export(tagged, "a.data.xml", confirmed_only=False)
    (read,) = read_file(Path("a.data.xml"))
    assert ([d.keys for d in read.decisions[0]], len(read.suggested[0])) == ([(MONEY,)], 2)


@pytest.mark.parametrize("name", ["a.gold.key.txt", "GOLD.key", "test_gold.conllu"])
def test_a_file_named_gold_never_takes_a_models_tags(tagged, name):
    Path("a.txt").write_text(TEXT)
    for write in (
        lambda: workbench.tag("a.txt", name),
        lambda: workbench.write(workbench.analyse(TEXT), name),
        lambda: workbench.export(tagged, name, confirmed_only=False),
    ):
        with pytest.raises(workbench.WorkbenchError, match="named gold"):
            write()
    assert not Path(name).exists()
    workbench.export(tagged, name)
    assert set(re.findall(r"\w+%\d:[\d:]+", Path(name).read_text())) == {MONEY}


def test_a_text_about_gold_is_no_gold_standard():
    assert not any(
        is_named_gold(Path(n)) for n in ("gold-rush.key", "marigold.xml", "gold.txt.xml")
    )


def test_a_decision_that_the_analysis_could_not_keep_does_not_mark_it(tagged):
    decide(tagged, 1, HeadDecision(2, 4, "nmod"), HeadDecision(4, 2, "appos"))
    workbench.export(tagged, "a.conllu")
    rows = [line.split("\t") for line in Path("a.conllu").read_text().splitlines()]
    human = [(row[0], row[6], row[7]) for row in rows if "HeadSource=human" in row[-1]]
    assert human in ([("4", "2", "appos")], [("2", "4", "nmod")])


def test_an_accepted_linkage_that_the_grammar_lacks_is_exported_as_it_is(tagged):
    decide(tagged, 1, LinkageDecision((Link(1, 4, "ZZZ"),), True))
    workbench.export(tagged, "a.jsonl")
    found = json.loads(Path("a.jsonl").read_text())
    assert (found["status"], [link["label"] for link in found["links"]]) == ("accepted", ["ZZZ"])

import csv
import json

import pytest

import workbench
from workbench.api import file_projects
from workbench.cli.main import run

TEXT = "=She gave the teacher flowers. He got fired. They give the doctor money. We gave up."
GIVE = '[lemma="give"] []{0,2} @[isa="person#1"]'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "a.txt").write_text(TEXT)
    return tmp_path / "texts"


def find(capsys, *arguments):
    status = run(["find", *map(str, arguments)], None)
    return status, *capsys.readouterr()


def test_a_folder_a_project_and_python_give_the_same_matches(folder, project, capsys):
    project.add_files([folder])
    _, out, _ = find(capsys, folder, GIVE, "--to", "jsonl")
    lines = list(map(json.loads, out.splitlines()))
    assert [(k["sentence"], k["match"], k["word"], k["sense_name"]) for k in lines] == [
        (1, "gave the teacher", "teacher", "teacher#n#1"),
        (3, "give the doctor", "doctor", "doctor#n#1"),
    ]
    assert find(capsys, project.path, GIVE, "--to", "jsonl")[1] == out
    found = workbench.find(project, GIVE)
    assert (list(found), found[-1], list(found[:1])) == (lines, lines[-1], lines[:1])


def test_a_grew_pattern_shows_its_lines_and_names_its_nodes(folder, capsys):
    query = "pattern { V[lemma=get]; W -[aux:pass]-> V }"
    assert " He  [got fired]  . They" in find(capsys, folder, query)[1]
    assert workbench.find(folder, query)[0]["W.lemma"] == "fire"


def test_other_processes_read_the_same_and_a_bad_file_is_left_out(folder, capsys, monkeypatch):
    (folder / "b.docx").write_text("No archive.")
    (folder / "c.txt").write_text("I gave in.")
    alone = find(capsys, folder, '"gave"', "--jobs", 1)
    monkeypatch.setattr(file_projects, "_WORTH_PROCESSES", 0)
    assert find(capsys, folder, '"gave"', "--jobs", 2) == alone
    status, out, err = alone
    assert (status, len(out.splitlines()), "b.docx" in err) == (1, 3, True)


def test_a_sample_is_the_same_for_one_seed(folder, capsys):
    samples = [find(capsys, folder, "[]", "--sample", 3, "--seed", seed)[1] for seed in (1, 1, 2)]
    assert samples[0] == samples[1] != samples[2]
    assert len(samples[0].splitlines()) == 3


def test_a_table_holds_no_formula_and_has_a_header_even_when_empty(folder, tmp_path, capsys):
    find(capsys, folder, '"gave"', "-o", tmp_path / "lines.csv")
    with (tmp_path / "lines.csv").open(encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["left"] == "'=She"
    status, out, err = find(capsys, folder, '"zebra"', "--to", "tsv")
    assert (status, out[:9], err) == (0, "document\t", "workbench: Nothing matches.\n")


def test_mistakes_get_a_message_and_no_input_is_overwritten(folder, capsys):
    for arguments, message in [
        (['[lema="go"]'], "[▸lema"),
        (['[] within <doc party="Whig"/>'], "no field party"),
        (["[]", "--to", "svg"], "no format svg"),
        (["[]", "-o", folder / "a.txt"], "one of the inputs"),
    ]:
        status, out, err = find(capsys, folder, *arguments)
        assert (status, out) == (1, "")
        assert message in err
    assert (folder / "a.txt").read_text() == TEXT

import csv

import pytest

import workbench

FOOD = """The chef made a blorf from beans. We ate the blorf with rice and beans.
She cooked a spicy blorf for dinner."""
CARS = """He drove his blorf down the motorway.
The blorf has four wheels and a diesel engine. The bank lent me money."""
MORE_CARS = "He drove his blorf down the motorway. He parked the blorf in the garage by the road."


@pytest.fixture
def path(project):
    project.add_text("food", FOOD)
    project.add_text("cars", MORE_CARS)
    project.add_text("bank", "The bank lent me money.")
    return project.path


def listed(command, *arguments):
    return list(csv.DictReader(command("own-senses", "list", *arguments).out.splitlines()))


def test_from_a_cluster_of_new_uses_to_exported_entries(command, path, project, tmp_path):
    lines = command("whats-new", path, "--clusters", 2, "--to", "jsonl").objects
    assert {(line["lemma"], line["lacking"], line["unfit"]) for line in lines} == {
        ("blorf", True, 5)
    }
    assert [line["size"] for line in lines] == [3, 3, 3, 2, 2]
    add = "own-senses", "add", path, "blorf", "noun"
    stew = command(*add, "a stew", "--cluster", 1, "--clusters", 2).out.strip()
    (row,) = listed(command, path)
    assert (row["id"], row["confirmed"]) == (stew, "3")

    spicy = '"spicy" @"blorf"'
    curry = command("own-senses", "split", path, stew, "a curyr", "--uses", spicy).out.strip()
    command("own-senses", "edit", path, curry, "--gloss", "a curry", "--example", "A hot blorf.")
    rows = [(r["gloss"], r["example"], r["confirmed"]) for r in listed(command, path, "blorf")]
    assert rows == [("a stew", "", "2"), ("a curry", "A hot blorf.", "1")]
    assert "--with-tags" in command("own-senses", "delete", path, curry).err
    command("own-senses", "merge", path, curry, "--into", stew)

    (sense,) = workbench.own_senses(path, output=tmp_path / "out.xlsx")
    assert (sense.name, sense.confirmed, sense.examples) == ("blorf#1", 3, ("A hot blorf.",))
    command("own-senses", "delete", path, stew, "--with-tags")
    assert listed(command, path) == []
    command("own-senses", "import", path, tmp_path / "out.xlsx")
    assert [(r["id"], r["confirmed"]) for r in listed(command, path)] == [(stew, "0")]


def test_two_meanings_in_one_passage_make_two_clusters(command, project):
    project.add_text("a", f"{FOOD} {CARS}")
    lines = command("whats-new", project.path, "--clusters", 2, "--to", "jsonl").objects
    assert [line["size"] for line in lines] == [3, 3, 3, 2, 2]


def test_uses_of_another_word_add_no_sense(command, path):
    refused = command("own-senses", "add", path, "blorf", "n", "a stew", "--uses", '"bank"')
    assert "finds no use of the NOUN blorf" in refused.err
    assert listed(command, path) == []

"""Word profiles and word sketches."""

import csv
import math

import pytest

import workbench
from workbench import WorkbenchError

MONEY = "bank%1:14:00::"
TEXTS = {
    "town": "The big bank lent money. They robbed a big bank. We robbed the old bank. "
    "He robbed a man. She works for Zorblat Bank. I have a bank account. Pilots bank planes.",
    "river": "We sat on the muddy bank of the river.",
}


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    for name, text in TEXTS.items():
        (folder / f"{name}.txt").write_text(text)
    return folder


@pytest.fixture(scope="module")
def bank(texts):
    return workbench.sketch(texts, "bank")


def partners(sketch, relation):
    return {row["partner"]: row["count"] for row in sketch if row["relation"] == relation}


def test_relations_have_plain_names_real_words_and_examples(bank):
    assert partners(bank, "modifiers of bank") == {"big": 2, "old": 1, "muddy": 1}
    assert partners(bank, "bank of …") == {"river": 1}
    assert partners(bank, "… on bank") == {"sit": 1}
    (rob,) = (row for row in bank if row["relation"] == "verbs with bank as object")
    assert rob["log_dice"] == pytest.approx(14 + math.log2(2 * 2 / (2 + 3)), abs=0.01)
    assert rob["example"] == "They robbed a big bank."
    lines = bank.lines("verbs with bank as object", "rob")
    assert [line["match"] for line in lines] == ["robbed a big bank", "robbed the old bank"]


def test_no_use_is_dropped_and_names_and_multiwords_are_shown_as_such(bank):
    assert partners(bank, "bank in names") == {"Zorblat Bank": 1}
    assert partners(bank, "bank in multiwords") == {"bank account": 1}
    assert sum(len(sense.lines) for sense in bank.result.profile.senses) == 7
    assert {row["pos"] for row in bank} == {"NOUN"}


def test_a_sketch_keeps_to_a_sense_or_a_subcorpus(texts):
    slope = workbench.sketch(texts, "bank", sense="bank#n#1", subcorpus='document="river.*"')
    assert partners(slope, "modifiers of bank") == {"muddy": 1}
    assert "muddy" not in partners(
        workbench.sketch(texts, "bank", sense=MONEY), "modifiers of bank"
    )
    with pytest.raises(WorkbenchError, match="Its senses here: bank#n#2"):
        workbench.sketch(texts, "bank", sense="bank#n#99")


def test_a_sketch_is_written_as_rows_and_as_columns(bank, tmp_path):
    bank.write(tmp_path / "bank.csv")
    with (tmp_path / "bank.csv").open(encoding="utf-8-sig") as file:
        assert [row["partner"] for row in csv.DictReader(file)] == [row["partner"] for row in bank]
    bank.write(tmp_path / "bank.svg")
    assert "verbs with bank as object" in (tmp_path / "bank.svg").read_text("utf-8")

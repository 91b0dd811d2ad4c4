import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench
from workbench.api.inventories import write_senses
from workbench.formats.tables.sense_maps import read_groups
from workbench.formats.tables.sense_tables import read_base
from workbench.lexicon.inventory import load_inventory
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import DictionarySense, InventorySpec

TABLE = Path(__file__).parents[2] / "inputs/senses/finance.csv"
ROWS = list(csv.reader(io.StringIO(TABLE.read_text("utf-8"))))


def saved(folder, rows, separator=",", encoding="utf-8"):
    with (path := folder / TABLE.name).open("w", encoding=encoding, newline="") as out:
        csv.writer(out, delimiter=separator).writerows(rows)
    return path


@pytest.mark.parametrize(
    ("rows", "separator", "encoding"),
    [
        (ROWS, ";", "cp1252"),
        (ROWS, "\t", "utf-16"),
        ([["My senses, 2026"], [], *ROWS[:3], [""] * 6, ROWS[0], *ROWS[3:]], ",", "utf-8-sig"),
        ([["", *reversed(row), "checked"] for row in ROWS], ",", "utf-8"),
        (
            [
                ["Headword", "Part of speech", "Sense ID", "Definition", "Examples", "GROUP"],
                *ROWS[1:],
            ],
            ",",
            "utf-8",
        ),
        ([ROWS[0], *([f" {r[0].title()}", r[1][0], *r[2:]] for r in ROWS[1:])], ",", "utf-8"),
    ],
)
def test_a_table_is_the_same_however_it_was_saved(tmp_path, rows, separator, encoding):
    assert read_base(saved(tmp_path, rows, separator, encoding)) == read_base(TABLE)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["bank", "thing", "x", "a gloss"], "row 8 has the part of speech “thing”"),
        (["bank", "n", "x", ""], "row 8 has no gloss"),
        (["bank", "n", "bank-money", "another gloss"], "a second gloss"),
        (["bank", "n", "x", "a", "gloss", "with", "commas"], "more cells than the header"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    with pytest.raises(WorkbenchError, match=message):
        read_base(saved(tmp_path, [*ROWS, row]))


def test_a_missing_column_is_named(tmp_path):
    with pytest.raises(WorkbenchError, match="no column named id"):
        read_base(saved(tmp_path, [[*row[:2], *row[3:]] for row in ROWS]))


def test_words_may_number_their_senses_alike(tmp_path):
    rows = [ROWS[0], ["dog", "n", "1", "a pet", "", "a"], ["cat", "n", "1", "a feline", "", "b"]]
    table = saved(tmp_path, rows)
    found = workbench.senses("dog", "cat", inventory=table, sense_map=table)
    assert [(s.gloss, s.group) for s in found if s.key == "1"] == [
        ("a pet", "a"),
        ("a feline", "b"),
    ]


words = st.text("=+-@',;\"é日 a", min_size=1).map(lambda text: " ".join(text.split())).filter(bool)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(gloss=words, example=words, suffix=st.sampled_from([".csv", ".tsv", ".xlsx"]))
def test_a_written_table_reads_back(tmp_path_factory, gloss, example, suffix):
    sense = DictionarySense("x1", "rug_pull", "NOUN", gloss, (example,), source="t")
    write_senses([sense], path := tmp_path_factory.mktemp("table") / f"t{suffix}")
    assert load_inventory(InventorySpec(read_base(path))).senses("rug_pull", "NOUN") == (sense,)


@pytest.mark.parametrize(
    "text",
    [
        "id,group\nbank%1:14:00::,money\nbank%1:06:00::,money\n",
        "money\tbank%1:14:00::,bank%1:06:00::\nother\tbank%1:14:00::\n",
        "bank%1:14:00::;money\r\nbank%1:06:00::;money\r\n",
        "bank%1:14:00:: 2 money\nbank%1:06:00:: 2 money\n",
    ],
)
def test_sense_maps_of_every_shape(text):
    groups = read_groups(text.encode(), "map.txt")
    assert groups["bank%1:14:00::"] == groups["bank%1:06:00::"] == "money"

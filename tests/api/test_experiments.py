"""`workbench.experiment` gives what the command writes."""

import pytest

import workbench
from tests.cli.test_taggers import corpus


def test_an_experiment_gives_its_tables_and_writes_them_if_asked(tmp_path):
    gold = corpus(tmp_path, "gold", ["He caught/4 the dog/1 .", "She ate/1 the dog/5 ."] * 12)
    report = workbench.experiment(
        "tagging-cost", gold, model="first-sense", output=tmp_path / "out"
    )
    (costs,) = (part for part in report if part.name == "costs")
    assert [row[0] for row in costs.rows] == ["first-sense"]
    written = (tmp_path / "out" / "costs.tsv").read_text().splitlines()
    assert [line.split("\t") for line in written] == costs.cells()


@pytest.mark.parametrize(
    ("name", "inputs", "options", "message"),
    [
        ("eleven", "a.xml", {}, "Choose one of eleven-words, tagging-cost"),
        ("eleven-words", [], {}, "has no inputs"),
        ("eleven-words", "a.xml", {"model": "fast"}, "takes no model"),
        ("similarity", "a.tsv", {"seed": 0}, "takes no seed"),
        ("pipeline", "a.xml", {"model": ["pipeline", "fast"]}, "takes one model"),
        ("noun-groups", ["a.tsv", "b.tsv"], {}, "takes one file"),
    ],
)
def test_a_mistake_is_named(name, inputs, options, message):
    with pytest.raises(workbench.WorkbenchError, match=message):
        workbench.experiment(name, inputs, **options)


def test_every_documented_name_can_be_imported():
    assert all(getattr(workbench, name) for name in workbench.__all__)

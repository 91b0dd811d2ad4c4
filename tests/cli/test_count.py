import csv
import json
from xml.etree import ElementTree

import openpyxl
import pytest

import workbench
from workbench.cli.main import run
from workbench.editing.documents.metadata import SetMetadata
from workbench.editing.edits import Decide
from workbench.model.decisions import SenseDecision
from workbench.search.counting.layouts import plot

RIVER = "We fished from the bank of the river. The boat drifted to the far bank. "
MONEY = "The bank raised its rates. She asked the bank for a loan. "
BANK = '[lemma="bank"]'
SLOPE, FIRM = "bank%1:17:01::", "bank%1:14:00::"


@pytest.fixture
def study(project):
    for name, text in {"=$a$<b>": RIVER * 3, "b": "Nothing is said.", "c": MONEY * 3}.items():
        project.add_text(name, text)
    return project


def command(capsys, *arguments):
    return run(list(map(str, arguments)), None), *capsys.readouterr()


def tag(project, lines, key, bulk=False):
    ids = {document.name: document.sentences for document in project.documents}
    made = [
        (
            ids[line["document"]][line["sentence"] - 1],
            SenseDecision((line["token"],), "bank", "NOUN", "senses", (key,), bulk=bulk),
        )
        for line in lines
    ]
    project.apply(Decide("tag", made))


def test_a_count_has_an_object_for_each_group_and_says_what_it_rests_on(study, capsys):
    by = "--by", "sense", "--by", "document"
    _, out, err = command(capsys, "count", study.path, BANK, *by, "--to", "jsonl")
    rows = list(map(json.loads, out.splitlines()))
    assert [(k["sense"], k["sense_name"], k["document"], k["count"]) for k in rows] == [
        (SLOPE, "bank#n#1", "=$a$<b>", 6),
        (FIRM, "bank#n#2", "c", 6),
    ]
    assert (rows[0]["rests_on"], "unchecked tags" in err) == ("unchecked tags", True)
    assert list(workbench.count(study, BANK, ["sense", "document"])) == rows
    (total,) = workbench.count(study, '[word="bank"]')
    assert (total["count"], total["documents"], total["rests_on"]) == (12, 2, "the text")
    assert total["dp"] == pytest.approx(1 - 0.5 - 42 / 97, abs=1e-4)
    assert workbench.count(study, '[word="zebra"]')[0]["count"] == 0
    assert not workbench.count(study, '[word="zebra"]', "sense")
    assert [k["count"] for k in workbench.count(study, BANK, "document", zeros=True)] == [6, 0, 6]
    assert workbench.count(study, BANK, subcorpus='document="c"')[0]["tokens"] == 42


def test_every_format_has_the_query_and_keeps_a_name_as_text(study, tmp_path):
    counted = workbench.count(study, BANK, ["sense", "document"])
    for name in ("t.csv", "t.xlsx", "t.svg", "t.pdf"):
        counted.write(tmp_path / name)
    for name in ("p.svg", "p.png"):
        counted.plot(tmp_path / name)
    row = next(csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    assert (row["document"], row["query"]) == ("'=$a$<b>", BANK)
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    assert (book.active["D2"].data_type, book["Notes"]["A1"].value) == ("s", f"Query: {BANK}")
    for name in ("t.svg", "p.svg"):
        text = " ".join(ElementTree.parse(tmp_path / name).getroot().itertext())
        assert all(part in text for part in (BANK, "=$a$<b>", "sloping land", "unchecked tags"))
    assert (tmp_path / "t.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def test_only_sampled_lines_that_a_person_checked_in_turn_give_estimates(study):
    def firm():
        return next(k for k in workbench.count(study, BANK, "sense") if k["sense"] == FIRM)

    lines = list(workbench.draw_sample(study, BANK, 12, seed=3))
    assert list(workbench.draw_sample(study, BANK, 6, seed=3)) == lines[:6]
    tag(study, lines[1:3] + lines[6:8], FIRM)
    tag(study, lines[:1], FIRM, bulk=True)
    assert "estimate" not in firm()
    tag(study, lines[:1], FIRM)
    assert firm()["sampled"] == 3
    tag(study, lines[3:6], FIRM)
    before, counted = firm(), workbench.count(study, BANK, "sense")
    assert before["sampled"] == 6
    assert 0.5 <= before["low"] < before["high"]
    # The tagger has by now learnt the user's sense, but is scored as it was.
    assert counted.accuracy[0] == pytest.approx(sum(k["sense"] == FIRM for k in lines[:6]) / 6)
    assert counted.lines_needed(0.01) == 6
    tag(study, lines[8:], SLOPE)
    assert (firm()["low"], firm()["high"]) == (before["low"], before["high"])


def test_queries_that_find_the_same_lines_share_a_sample(study):
    lines = list(workbench.draw_sample(study, BANK, 4, seed=3))
    found = list(workbench.find(study, BANK, sample=4, seed=3))
    assert sorted(map(str, found)) == sorted(map(str, lines))
    tag(study, lines, FIRM)
    assert workbench.count(study, '[lc="banks?"]', "sense")[0]["sampled"] == 4
    for other in ('[lc="bank|river"]', '[sense="bank#1|bank#2"]'):
        assert "sampled" not in workbench.count(study, other, "sense")[0]


def test_a_count_says_what_the_lemmas_letter_case_leaves_out(study):
    study.add_text("d", "She works for Deutsche Bank in London.")
    assert "leaves out 1 with" in " ".join(workbench.count(study, BANK).notes)
    assert "leaves out" not in " ".join(workbench.count(study, '[lemma="bank"%c]').notes)


def test_a_plot_gives_its_groups_sizes_and_shades_only_text_without_uses(study):
    years = zip(study.documents, ("1801", "1815", "1839"), strict=True)
    party = "party", "Democratic-Republican"
    study.apply(SetMetadata("", {entry.id: (("year", year), party) for entry, year in years}, {}))

    def chart(*by, **more):
        return plot(workbench.count(study, BANK, ["sense", *by], **more).result).chart

    decades = chart("year:10")
    assert (decades.kind, decades.sizes, decades.empty) == ("lines", [6, 0, 0, 6], [1])
    assert decades.ticks(4)[0][1] == "1800–1809\nn=6"
    assert chart("year:10", subcorpus="year<1820").categories == ["1800–1809", "1810–1819"]
    crossed = chart("year:10", "party")
    assert (crossed.kind, crossed.title) == ("bars", f"{BANK} by sense, year and party")
    assert crossed.bar_names(34)[2] == "1830–1839 · Democratic-Republican (n=6)"


def test_a_sample_by_group_is_weighted_by_the_groups_sizes(study, capsys):
    study.add_text("d", MONEY)
    _, out, _ = command(capsys, "sample", study.path, BANK, 2, "--by", "document", "--to", "jsonl")
    lines = list(map(json.loads, out.splitlines()))
    assert [line["document"] for line in lines] == ["=$a$<b>", "c", "d"] * 2
    tag(study, [line for line in lines if line["document"] == "d"], SLOPE)
    tag(study, [line for line in lines if line["document"] != "d"], FIRM)
    shares = {k["sense"]: k["estimate"] for k in workbench.count(study, BANK, "sense")}
    assert shares[SLOPE] == pytest.approx(2 / 14, abs=0.06)


def test_keyness_puts_each_sides_own_senses_at_its_end(study, capsys):
    focus = "--focus", 'document="c"', "--by", "sense", "--to", "jsonl"
    rows = list(map(json.loads, command(capsys, "keyness", study.path, *focus)[1].splitlines()))
    assert (rows[0]["sense"], rows[0]["count"], rows[0]["reference_count"]) == (FIRM, 6, 0)
    assert (rows[-1]["sense"], rows[-1]["log_ratio"] < 0) == (SLOPE, True)


def test_mistakes_are_named(study, capsys):
    for arguments, message in (
        (("count", study.path, BANK, "--by", "lemmma"), "Did you mean lemma?"),
        (("count", study.path, BANK, "--to", "pdf"), "Name a file with -o"),
        (("count", study.path, BANK, "--to", "csv", "-o", study.path), "one of the inputs"),
        (("sample", study.path, '[sense="bank#1"]', 5), "would change its lines"),
        (("keyness", study.path, "--focus", 'document="z"'), "There is no text"),
    ):
        status, _, err = command(capsys, *arguments)
        assert (bool(status), message in err) == (True, True)

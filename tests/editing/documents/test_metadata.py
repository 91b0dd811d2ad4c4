import csv
import random

import pytest

import workbench
from workbench import Project, WorkbenchError
from workbench.cli.main import run
from workbench.editing.annotators.handing_out import hand_out
from workbench.editing.annotators.merging import merge
from workbench.editing.documents import corrections
from workbench.editing.documents.metadata import SetMetadata, rename_field
from workbench.search.fields import field_codes
from workbench.search.subcorpora import subcorpus_named

ROWS = "text,speaker,answer\nIt rained. We left.,Ann,1\nThe bank shut.,Bo,2\n"
PARTIES = "file,party\n1789-Washington.txt,None\n1841-Harrison.txt,Whig\n1837-Van-Buren.txt,Dem\n"


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "texts").mkdir()
    for name in ("1789-Washington", "1837-Van-Buren", "1841-Harrison"):
        (folder / f"{name}.txt").write_text(f"The union stands. So said {name[5:]}.")
    (table := folder / "parties.csv").write_text(PARTIES)
    options = ["--metadata", str(table), "--name-fields", "{year}-{president}"]
    assert not run(["import", str(tmp_path / "p.wbp"), str(folder), *options], None)
    with Project(tmp_path / "p.wbp", "me") as opened:
        yield opened


@pytest.fixture
def talk(tmp_path):
    (tmp_path / "talk.csv").write_text(ROWS)
    with Project.create(tmp_path / "t.wbp", "me") as opened:
        opened.add_files([tmp_path / "talk.csv"])
        yield opened


def column(project, name):
    codes, values = field_codes(project, name)
    return [values[code] for code in codes]


def test_names_and_a_table_describe_the_documents_and_the_table_is_no_text(project):
    assert [dict(d.metadata) for d in project.documents] == [
        {"year": "1789", "president": "Washington", "party": "None"},
        {"year": "1837", "president": "Van-Buren", "party": "Dem"},
        {"year": "1841", "president": "Harrison", "party": "Whig"},
    ]


def test_a_table_is_read_however_it_names_the_files_and_tells_what_it_missed(project, tmp_path):
    (table := tmp_path / "t.csv").write_text(
        "Terms\n\nterm;File\n1;C:\\us\\1789-WASHINGTON\n2;1841-Harrison\n3;1999-Nobody\n", "utf-16"
    )
    with pytest.warns(UserWarning) as notes:
        workbench.add_metadata(project, table)
    assert column(project, "term")[::2] == ["1", "", "2"]
    assert "1837-Van-Buren" in str(notes[0].message) and "1999-Nobody" in str(notes[1].message)
    for text, cause in [
        ("a,b\n1,2\n", "none of the documents"),
        ("1841-Harrison,Whig\n", "no header"),
        ("file,a\n1841-Harrison,x\n1841-Harrison,y\n", "two different rows"),
        ("file,a\n1841-Harrison,x,y\n", "more cells"),
    ]:
        table.write_text(text)
        with pytest.raises(WorkbenchError, match=cause):
            workbench.add_metadata(project, table)


def test_bins_keep_the_empty_periods(project):
    assert field_codes(project, "year:25")[1] == ["1775–1799", "1800–1824", "1825–1849"]
    for entry, date in zip(project.documents, ("2020-03-01", "2019-12-31", "?"), strict=True):
        workbench.set_metadata(project, entry.id, {"date": date})
    assert field_codes(project, "date:month")[1] == ["2019-12", "2020-01", "2020-02", "2020-03", ""]
    assert len(subcorpus_named(project, "date>=2020-01").ids) == 2
    with pytest.raises(WorkbenchError, match="no numbers or dates"):
        field_codes(project, "party:10")


def test_a_subcorpus_limits_a_search_a_count_and_an_export(project, tmp_path):
    assert len(workbench.save_subcorpus(project, "late", 'year>1800 & party!="Dem"')) == 2
    assert [line["party"] for line in workbench.find(project, '"union"', subcorpus="late")] == [
        "Whig"
    ]
    counted = workbench.count(project, '"union"', "party", subcorpus="late")
    assert [(row["party"], row["count"]) for row in counted] == [("Whig", 1)]
    workbench.export(project, path := tmp_path / "out.csv", subcorpus="late")
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert {(row["document"][-17:], row["year"]) for row in rows} == {("1841-Harrison.txt", "1841")}
    project.undo()
    with pytest.raises(WorkbenchError, match="no subcorpus late"):
        workbench.export(project, path, subcorpus="late")


def test_speakers_stay_with_their_words_through_corrections_and_undo(talk):
    (entry,) = talk.documents
    talk.apply(corrections.split_sentence(talk, entry.sentences[2], 3))
    talk.apply(corrections.retype_sentence(talk, entry.sentences[1], "We all left. It was late."))
    assert column(talk, "speaker") == ["Ann", "Ann", "Ann", "Bo", "Bo"]
    talk.apply(rename_field(talk, "speaker", "who"))
    assert column(talk, "who")[-1] == "Bo"
    for _ in range(3):
        talk.undo()
    assert talk.documents[0].sentence_metadata == entry.sentence_metadata


def test_importing_again_takes_the_files_changes_and_keeps_the_users(talk, tmp_path):
    (entry,) = talk.documents
    mine = {entry.sentences[0]: (("speaker", "Anne"),)}
    talk.apply(SetMetadata("", {entry.id: (("genre", "chat"),)}, mine))
    (tmp_path / "talk.csv").write_text(ROWS.replace("Bo", "Cy"))
    talk.add_files([tmp_path / "talk.csv"])
    assert column(talk, "speaker") == ["Anne", "Ann", "Cy"]
    assert column(talk, "genre") == ["chat"] * 3


def test_a_copy_has_no_column_that_may_be_an_answer_and_the_later_edit_wins(talk, tmp_path):
    workbench.set_metadata(talk, "talk.csv", {"genre": "chat", "year": 2001, "place": "Ely"})
    hand_out(talk, path := tmp_path / "copy.wbp", "you")
    with Project(path) as copy:
        assert copy.documents[0].sentence_metadata[0] == (("speaker", "Ann"),)
        workbench.set_metadata(copy, "talk.csv", {"genre": "debate", "year": 2002})
    workbench.set_metadata(talk, "talk.csv", {"year": 2003, "place": None})
    talk.apply(merge(talk, path).edit)
    assert dict(talk.documents[0].metadata) == {"genre": "debate", "year": "2003"}
    assert column(talk, "answer") == ["1", "1", "2"]
    assert not merge(talk, path).changes


@pytest.mark.parametrize("suffix", ["conllu", "jsonl"])
def test_exports_bring_any_fields_back_as_they_were_last_edited(talk, tmp_path, suffix):
    rng, project = random.Random(0), talk
    names = ["text", "model", "speaker_id", "a=b", "meta::x", "newdoc id", "é 1", "sent_id", "n"]

    def some():
        return tuple((name, rng.choice(["1", "x = y", "#"])) for name in rng.sample(names, 4))

    def held(project):
        (entry,) = project.documents
        return list(map(dict, (entry.metadata, *entry.sentence_metadata)))

    for turn in range(4):
        (entry,) = project.documents
        project.apply(SetMetadata("", {entry.id: some()}, {s: some() for s in entry.sentences}))
        workbench.export(project, path := tmp_path / f"{turn}.{suffix}")
        with project:
            before = held(project)
        project = Project.create(tmp_path / f"{turn}.wbp")
        project.add_files([path])
        assert held(project) == before
    project.close()

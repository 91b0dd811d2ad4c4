"""Exports imported again: nothing that a person decided is lost, and no later edit is."""

from dataclasses import fields, is_dataclass, replace
from typing import get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench
from tests.conftest import INPUTS
from tests.editing.making import MONEY, RIVER, decide, sense
from tests.formats import documents
from tests.formats.test_writing import through, validate
from workbench.analysis.segmentation import segment
from workbench.editing.documents.importing import prepare_document
from workbench.editing.edits import SetOwnSenses
from workbench.editing.project import Project
from workbench.editing.suggestions.sentences import analysed_sentences
from workbench.formats.reading import read_file
from workbench.formats.writing import format_for, write
from workbench.model.analysis import Analysis, Dependency, OwnSense
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import (
    KIND_NAMES,
    HeadDecision,
    LemmaDecision,
    LinkageDecision,
    LinkDecision,
    NoteDecision,
    PosDecision,
    SenseDecision,
    Signed,
    StatusDecision,
    check_fits,
)
from workbench.model.linkage import Link
from workbench.model.tagging import with_senses
from workbench.model.tags import UPOS
from workbench.storage.decisions import decision_row

(SENTENCE,) = segment("The old bank didn’t close.")
LENGTH = len(SENTENCE.tokens)
TEXT = st.text(st.characters(codec="utf-8") | st.sampled_from(' \n\t|=#%"\\;\u2028'), max_size=8)
NUMBER = st.integers(1, LENGTH)
LABEL = st.sampled_from(["MV", "Ds", "Ss*b"])
BY_NAME = {
    "tokens": st.sets(NUMBER, min_size=1, max_size=2).map(sorted).map(tuple),
    "pos": st.sampled_from(UPOS),
    "label": LABEL,
    "relation": st.sampled_from(["nsubj", "obl:tmod"]),
    "links": st.lists(st.builds(Link, st.integers(0, 2), st.integers(3, 5), LABEL)).map(tuple),
    "arcs": st.just(((0, "root"), *[(1, "dep")] * (LENGTH - 1))),
    "keys": st.lists(st.sampled_from([MONEY, RIVER, "bank%1:own:5f3a9c::"]), max_size=2).map(tuple),
    "groups": st.lists(st.sampled_from(["money", "río_side"]), max_size=2).map(tuple),
}
OWN = OwnSense("bank%1:own:5f3a9c::", "bank", "NOUN", "a row; of <keys> | lights")


def of_type(kind):
    """Made from the class's fields, so that a new kind of decision is tested unasked."""
    assert is_dataclass(kind)
    hints, by_type = get_type_hints(kind), {int: NUMBER, str: TEXT}

    def value(name):
        return BY_NAME.get(name, by_type.get(hints[name], st.from_type(hints[name])))

    return st.builds(kind, **{field.name: value(field.name) for field in fields(kind)})


def fits(signed):
    try:
        check_fits(signed.decision, LENGTH)
    except workbench.WorkbenchError:
        return False
    return True


def signed(kind):
    who, when = TEXT.filter(bool), st.datetimes().map(lambda time: time.isoformat())
    return st.builds(Signed, of_type(kind), who, when, st.just(True)).filter(fits)


@pytest.mark.parametrize("name", ["conllu", "jsonl"])
@settings(max_examples=40)
@given(st.tuples(*(st.lists(signed(kind), max_size=2) for kind in KIND_NAMES)), TEXT)
def test_every_kind_of_decision_comes_back_as_it_was(tmp_path, name, drawn, gloss):
    made = {s.decision.subject: s for some in drawn for s in some}.values()
    tree = (Dependency(0, "root", "guess"), *[Dependency(1, "dep", "guess")] * (LENGTH - 1))
    plain = Analysis(tuple(SENTENCE.forms), ("X",) * LENGTH, tree=tree, targets=())
    analysis = with_senses(plain, [s.decision for s in made])
    own = (replace(OWN, gloss=gloss),)
    analysed = AnalysedSentence("d", 1, SENTENCE, analysis, tuple(made), own)
    write(format_for(name, None), [analysed] * 2, path := tmp_path / f"out.{name}")
    backs = read_file(path)
    assert len(backs) == 2
    for back in map(prepare_document, backs):
        assert set(back.rows.decisions) == {decision_row(0, s) for s in made}
        assert (back.rows.own_senses, back.notes) == (own, ())


@pytest.fixture
def worked(project):
    project.add_text("a", "The bank raised its rates.\n\nShe saw the man with a bank.  It rained.")
    project.apply(SetOwnSenses("", [OWN]))
    decide(project, 1, replace(sense(2, MONEY), bulk=True), PosDecision(3, "VERB"))
    decide(project, 1, NoteDecision(5, "why?"), StatusDecision("done"), HeadDecision(4, 5, "det"))
    decide(project, 2, sense(7, OWN.key), LinkDecision(2, 5, "MV", False))
    return project


def decided(project):
    return [set(project.signed(s)) for document in project.documents for s in document.sentences]


@pytest.fixture
def other(tmp_path):
    with Project.create(tmp_path / "other.wbp", "second") as made:
        yield made


@pytest.mark.parametrize("name", ["conllu", "jsonl"])
def test_a_project_exports_the_same_after_a_round_trip(worked, other, tmp_path, name):
    workbench.export(worked, first := tmp_path / f"first.{name}")
    other.add_files([first])
    assert (decided(other), other.own_senses) == (decided(worked), worked.own_senses)
    workbench.export(other, second := tmp_path / f"second.{name}")
    assert second.read_text(encoding="utf-8") == first.read_text(encoding="utf-8")
    other.undo()
    assert not other.documents and not other.own_senses
    other.redo()
    assert (decided(other), other.own_senses) == (decided(worked), worked.own_senses)


@pytest.mark.parametrize("name", ["semcor", "raganato", "senseval"])
def test_xml_keeps_the_annotator_the_bulk_mark_and_glosses(worked, other, tmp_path, name):
    workbench.export(worked, path := tmp_path / f"out{format_for(name, None).suffix}", to=name)
    other.add_files([path])
    back = [s for some in decided(other) for s in some if isinstance(s.decision, SenseDecision)]
    assert {(s.decision.keys, s.decision.bulk, s.annotator) for s in back} == {
        ((MONEY,), True, "first"),
        ((OWN.key,), False, "first"),
    }
    assert other.own_senses == {OWN.key: OWN}


def edited(project, tmp_path, change):
    """The first sentence's decisions and their annotators, once `change` has had its rows."""
    workbench.export(project, path := tmp_path / "out.conllu")
    validate(path)
    first, rest = path.read_text(encoding="utf-8").split("\n\n", 1)
    comments = [line for line in first.split("\n") if line.startswith("#")]
    rows = [line.split("\t") for line in first.split("\n")[len(comments) :]]
    change(rows)
    path.write_text("\n".join([*comments, *map("\t".join, rows), "", rest]), encoding="utf-8")
    (back,) = read_file(path)
    assert "edited after its export" in back.notes[0]
    return {d: back.annotators.get((0, d.subject)) for d in back.decisions[0]}


def test_edits_in_another_tool_outrank_the_record(worked, tmp_path):
    def change(rows):
        rows[1][9] = rows[1][9].replace(MONEY, RIVER).replace("human-bulk", "human")
        rows[2][3], rows[3][7], rows[0][2] = "AUX", "nmod:poss", "a"
        rows[4][9] = rows[4][9].replace("|Note=why?", "")

    assert edited(worked, tmp_path, change) == {
        sense(2, RIVER): None,
        PosDecision(3, "AUX"): None,
        HeadDecision(4, 5, "nmod:poss"): None,
        LemmaDecision(1, "a"): None,
        StatusDecision("done"): "first",
    }


def test_an_edited_arc_outlasts_the_links_that_were_accepted(worked, other, tmp_path):
    links = next(analysed_sentences(worked)).analysis.parse.linkages[0].links
    decide(worked, 1, LinkageDecision(tuple(sorted(links)), True))

    def change(rows):
        rows[4][6:8], rows[4][3], rows[0][2] = ["2", "appos"], "PROPN", "_"

    assert LemmaDecision(1, "_") not in edited(worked, tmp_path, change)
    other.add_files([tmp_path / "out.conllu"])
    analysis = next(analysed_sentences(other)).analysis
    assert (analysis.tree[4], analysis.tags[4]) == (Dependency(2, "appos", "human"), "PROPN")


def test_decisions_follow_their_words_when_another_tool_adds_one(worked, tmp_path):
    def change(rows):
        for row in rows:
            row[0], row[6] = str(int(row[0]) + 1), str(int(row[6]) + (row[6] != "0"))
        rows.insert(0, ["1", "Then", "_", "ADV", "_", "_", "4", "advmod", "_", "_"])

    assert edited(worked, tmp_path, change) == {
        replace(sense(3, MONEY), bulk=True): "first",
        PosDecision(4, "VERB"): "first",
        HeadDecision(5, 6, "det"): "first",
        NoteDecision(6, "why?"): "first",
        PosDecision(1, "ADV"): None,
        HeadDecision(1, 4, "advmod"): None,
    }


def test_a_treebank_keeps_its_annotators_in_a_short_record(project, other, tmp_path):
    through(project, tmp_path / "in.conllu", documents.TREEBANK)
    decide(project, 1, LemmaDecision(1, "Susan"))
    workbench.export(project, path := tmp_path / "again.conllu")
    other.add_files([path])
    assert decided(other) == decided(project)
    assert path.read_text(encoding="utf-8").count('"kind"') == 1


@pytest.mark.parametrize("name", ["conllu-tags-1.conllu", "conllu-tags-2.conllu"])
def test_columns_survive_beside_tags_that_are_not_upos(project, tmp_path, name):
    def columns(text):
        return [line.split("\t")[:9] for line in text.splitlines() if "\t" in line]

    text = (INPUTS / "reported" / name).read_text()
    assert columns(through(project, tmp_path / name, text).read_text()) == columns(text)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (
            "jsonl",
            f'"sense":"{MONEY}"',
            f'"sense":"{RIVER}"',
            "line 1: the sense of 'bank' differs",
        ),
        ("jsonl", '"text":"raised"', '"text":"cut"', "'cut' is not at its place"),
        ("jsonl", '"kind":"note"', '"kind":"mood"', "no decision of the kind 'mood'"),
        ("conllu", '"kind":"note"', '"kind":', "sentence 1: its decisions cannot be read"),
    ],
)
def test_a_damaged_record_is_refused_with_its_cause(worked, tmp_path, name, old, new, cause):
    workbench.export(worked, path := tmp_path / f"out.{name}")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(workbench.WorkbenchError, match=cause):
        read_file(path)

"""Each export, checked by the library that its users would read it with."""

import csv
import json
import unicodedata
import warnings
from pathlib import Path

import cassis
import conllu
import jsonschema
import nltk
import openpyxl
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from nltk.corpus.reader import SemcorCorpusReader, SensevalCorpusReader
from udtools.validator import Validator

import workbench
from tests.conftest import INPUTS
from tests.editing.making import MONEY, decide, sense
from tests.formats import documents
from workbench.analysis.segmentation import segment
from workbench.editing.documents import corrections
from workbench.editing.suggestions.sentences import analysed_sentences
from workbench.formats.reading import read_file
from workbench.formats.writing import FORMATS, format_for, write
from workbench.formats.xml_files import xml_safe
from workbench.model.analysis import Analysis, Dependency, Target
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import CollocationDecision, NoteDecision, SenseDecision, Signed
from workbench.model.tagging import with_senses

LOOK_UP = SenseDecision((2, 5), "look_up", "VERB", "senses", ("look_up%2:32:00::",))


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    with (
        pytest.MonkeyPatch.context() as patch,
        workbench.Project.create(folder / "a.wbp", "Zoë") as made,
    ):
        patch.setenv("WORKBENCH_HOME", str(folder))
        made.add_text('a "b" <c>', "She looked the 🐟 up. The bank didn’t close.")
        made.add_files([INPUTS / "markup.txt"])
        decide(made, 1, LOOK_UP, CollocationDecision((2, 5), "look_up", "VERB", True))
        decide(made, 2, sense(2, MONEY), NoteDecision(2, "a|b = <c>"))
        return list(analysed_sentences(made))


@pytest.fixture
def export(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [*nltk.data.path, str(tmp_path)])

    def written(name, confirmed_only=False):
        chosen = format_for(name, None)
        write(chosen, corpus, path := tmp_path / f"out{chosen.suffix}", confirmed_only)
        return path

    return written


def words(corpus):
    return [token.text for analysed in corpus for token in analysed.sentence.tokens]


def validate(path):
    state = Validator(lang="en", level=2, output=None).validate_files([str(path)])
    assert state.passed(), [str(e) for e in state.error_tracker]


def test_nltk_reads_semcor(export, corpus):
    path = export("semcor")
    reader = SemcorCorpusReader(str(path.parent), path.name, None)
    assert list(reader.sents())[1] == ["The", "bank", "did", "n’t", "close", "."]
    assert reader.tagged_sents(tag="sem")[1][1].label() == "bank.n.02"


def test_conllu_is_valid_and_tells_whose_each_tag_is(export, corpus):
    validate(path := export("conllu"))
    rows = [row for s in conllu.parse(path.read_text(encoding="utf-8")) for row in s]
    assert [row["form"] for row in rows if isinstance(row["id"], tuple)] == ["didn’t"]
    rows = [row for row in rows if isinstance(row["id"], int)]
    assert [row["form"] for row in rows] == words(corpus)
    sources = {row["form"]: (row["misc"] or {}).get("SenseSource") for row in rows}
    assert (sources["bank"], sources["close"], sources["The"]) == ("human", "model", None)


@pytest.mark.parametrize("name", ["semcor", "conllu", "jsonl", "raganato", "senseval"])
def test_reading_an_export_back_gives_the_persons_tags_alone(export, name):
    found = read_file(export(name))
    tags = [
        t for i in found for ts in i.decisions.values() for t in ts if isinstance(t, SenseDecision)
    ]
    assert sorted(tag.keys for tag in tags) == [(MONEY,), LOOK_UP.keys]
    assert {who for imported in found for who in imported.annotators.values()} == {"Zoë"}
    assert any(imported.suggested for imported in found)
    assert not any(imported.suggested for imported in read_file(export(name, confirmed_only=True)))


def test_raganato_and_its_keys_score_as_the_key_export(export):
    assert workbench.evaluate(export("keys"), export("raganato")).overall.f1 == 1


def test_nltk_reads_the_lexical_sample(export):
    path = export("senseval")
    found = {i.word: i for i in SensevalCorpusReader(str(path.parent), path.name).instances()}
    bank = found["bank-n"]
    assert (bank.senses, bank.context[bank.position]) == ((MONEY,), ("bank", "NN"))


def test_cassis_reads_xmi(export, corpus):
    path = export("xmi")
    types = cassis.load_typesystem(path.with_name("out.typesystem.xml"))
    cas = cassis.load_cas_from_xmi(path, typesystem=types)
    tokens = cas.select("de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token")
    assert [token.get_covered_text() for token in tokens] == words(corpus)
    decided = [s for s in cas.select("webanno.custom.Sense") if s.source == "human"]
    assert [s.get_covered_text() for s in decided] == ["looked the 🐟 up", "bank"]


def test_vertical_text_is_a_token_to_a_line_within_tags(export, corpus):
    text = export("vertical").read_text(encoding="utf-8")
    root = etree.fromstring(f"<all>{text}</all>")
    rows = [line.split("\t") for line in "".join(root.itertext()).split("\n") if line]
    assert [row[0] for row in rows] == words(corpus)
    assert ["bank", "bank", "NOUN", MONEY, "human"] in rows
    assert root[0].get("id") == 'a "b" <c>'


@pytest.mark.parametrize("rows", ["", "-contexts"])
def test_spreadsheets_hold_the_same_rows_and_no_formula(export, corpus, rows):
    with export(f"csv{rows}").open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.reader(file))
    cells = list(openpyxl.load_workbook(export(f"xlsx{rows}")).active.iter_rows())
    assert not any(cell.startswith(("=", "+", "-", "@")) for line in lines for cell in line)
    assert {cell.data_type for row in cells for cell in row} == {"s", "n"}
    assert len(cells) == len(lines) > 3
    assert rows or [row[3].value for row in cells[1:]] == words(corpus)


def test_json_lines_obey_the_documented_schema(export):
    schema = json.loads((Path(__file__).parents[2] / "docs/jsonl.schema.json").read_text())
    for line in export("jsonl").read_text(encoding="utf-8").splitlines():
        jsonschema.validate(json.loads(line), schema)


def test_diagrams_keep_the_words_as_text(export, corpus):
    labels = [e.text for e in etree.parse(export("svg")).iter("{*}text")]
    assert {word.strip("[]") for word in words(corpus)} <= {label.strip("[]") for label in labels}
    assert "bank#2" in labels
    pages = pypdfium2.PdfDocument(export("pdf"))
    assert len(pages) == len(corpus)
    assert "bank#2" in pages[1].get_textpage().get_text_range()
    assert export("png").read_bytes().startswith(b"\x89PNG")
    tikz = export("tikz").read_text(encoding="utf-8")
    assert all(part in tikz for part in (r"bank\#2", "[U+1F41F]", r"\textless{}"))


@pytest.mark.parametrize("chosen", FORMATS, ids=lambda chosen: chosen.name)
def test_an_export_that_fails_part_way_leaves_the_old_file(corpus, tmp_path, chosen):
    def full_disk():
        yield corpus[0]
        raise OSError(28, "No space left on device")

    (path := tmp_path / f"out{chosen.suffix}").write_text("old")
    with (
        pytest.raises(workbench.WorkbenchError, match="No space left"),
        warnings.catch_warnings(action="ignore"),
    ):
        write(chosen, full_disk(), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_an_export_never_replaces_a_source_or_its_keys(project, tmp_path):
    (tmp_path / "a.data.xml").write_text(documents.RAGANATO)
    (tmp_path / "a.gold.key.txt").write_text("d1.s1.t2 slide%2:38:00::\n")
    project.add_files([tmp_path / "a.data.xml"])
    for name, to in (("a.data.xml", None), ("a.xml", "raganato"), ("corpus.wbp", "jsonl")):
        with pytest.raises(workbench.WorkbenchError, match="one of the inputs"):
            workbench.export(project, tmp_path / name, to=to)


def through(project, path, text):
    path.write_text(text, encoding="utf-8")
    project.add_files([path])
    workbench.export(project, out := path.with_stem("out"))
    return out


def without_ours(text):
    lines = [line.split("\t") for line in text.splitlines()]
    for line in (line for line in lines if len(line) == 10):
        line[9] = [
            i for i in line[9].split("|") if i.startswith(("Gloss", "Space", "Heard", "Copy"))
        ]
    ours = (
        "# wordnet",
        "# model",
        "# linkages",
        "# parse",
        "# human",
        "# decisions",
        "# checksums",
        "# tree_status",
    )
    return [line for line in lines if not line[0].startswith(ours)]


@pytest.mark.parametrize("text", [documents.TREEBANK, (INPUTS / "ids.conllu").read_text()])
def test_a_treebank_comes_out_with_all_that_it_had(project, tmp_path, text):
    out = through(project, tmp_path / "in.conllu", text)
    given, written = (without_ours(t) for t in (text.rstrip() + "\n\n", out.read_text("utf-8")))
    if all(line[4:6] == ["_", "_"] for line in given if len(line) == 10):
        words = [line for line in written if line[0].isdigit()]
        assert "_" not in {line[4] for line in words}  # A treebank with none gets suggestions.
        for line in words:
            line[4:6] = "_", "_"
    assert written == given
    assert project.annotators() == ["in.conllu"]


def test_a_corrected_treebank_drops_only_what_no_longer_holds(project, tmp_path):
    through(project, tmp_path / "in.conllu", documents.TREEBANK)
    project.apply(
        corrections.retype_sentence(project, 1, "Well Sue didn't like tea and Bo coffee.")
    )
    project.add_files([tmp_path / "in.conllu"])
    project.add_text("note", "Rain fell.")
    workbench.export(project, out := tmp_path / "again.conllu")
    validate(out)
    assert all(
        kept in out.read_text() for kept in ("3-4\tdidn't", "Gloss=be.fond", "# text = Well")
    )


def test_semcor_comes_out_with_all_that_it_had(project, tmp_path):
    out = etree.parse(through(project, tmp_path / "in.xml", documents.SEMCOR))
    for was, now in zip(etree.fromstring(documents.SEMCOR).iter(), out.iter(), strict=True):
        assert (was.tag, was.text) == (now.tag, now.text)
        assert set(was.items()) <= set(now.items())


@settings(max_examples=40)
@given(
    st.text(st.characters(codec="utf-8") | st.sampled_from(" .\n_#|<&\t"), min_size=1), st.text()
)
def test_any_text_survives_the_corpus_formats(tmp_path, text, note):
    decision = sense(1, MONEY)
    signed = Signed(decision, "a", ""), Signed(NoteDecision(1, note), "a", "")
    corpus = []
    for number, sentence in enumerate(segment(f"A {text}"), 1):
        count = len(sentence.tokens)
        tree = (Dependency(0, "root", "guess"), *[Dependency(1, "dep", "guess")] * (count - 1))
        plain = Analysis(
            tuple(sentence.forms), ("X",) * count, tree=tree, targets=(Target((1,), "", "", ()),)
        )
        analysis = with_senses(plain, [decision])
        corpus.append(AnalysedSentence(note + "d", number, sentence, analysis, signed))

    def letters(sentence, name):
        joined = "".join("".join(token.text.split()) for token in sentence.tokens)
        return unicodedata.normalize("NFD", xml_safe(joined)).replace("_" * (name == "semcor"), "")

    for name in ("semcor", "conllu", "raganato"):
        chosen = format_for(name, None)
        write(chosen, corpus, path := tmp_path / f"out{chosen.suffix}")
        (back,) = read_file(path)
        assert [letters(s, name) for s in back.document.sentences] == [
            letters(a.sentence, name) for a in corpus
        ]
        assert all(decision in back.decisions[index] for index in range(len(corpus)))
    validate(tmp_path / "out.conllu")
    write(format_for("jsonl", None), corpus, path := tmp_path / "out.jsonl")
    lines = path.read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["text"] for line in lines] == [a.sentence.text for a in corpus]

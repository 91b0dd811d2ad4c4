import io
import random
import re
import zipfile

import pytest

from tests.conftest import INPUTS
from tests.formats import documents
from workbench import WorkbenchError
from workbench.formats import limits
from workbench.formats.reading import read_file, read_files

NOTES = ["Field notes", "The heron stood still .", "Rain fell", "It stopped ."]
ROWS = [["id", "Text", "place"], [1, "Rain fell, then stopped", "Ely"], [2, 'He said "go".', "Rye"]]
CELLS = ["Rain fell , then stopped", 'He said " go " .']


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.docx", documents.word_file),
        ("a.HTML", lambda: documents.HTML),
        ("a.htm", lambda: documents.HTML.encode("utf-16")),
        ("a.md", lambda: documents.MARKDOWN.replace("\n", "\r\n")),
        ("a.xml", lambda: documents.TEI),
    ],
)
def test_a_document_gives_its_running_text_alone(read, name, make):
    assert read(name, make()) == NOTES


def test_pdf_lines_are_joined_across_hyphens_and_pages(read):
    first = ["Field notes", "", "The well-", "known heron stood in the shal-", "low water and"]
    assert read("a.pdf", documents.pdf_file(first, ["ate some-", "thing.", "Rain fell."])) == [
        "Field notes",
        "The well - known heron stood in the shallow water and ate something .",
        "Rain fell .",
    ]
    with pytest.raises(WorkbenchError, match="no text layer"):
        read("scan.pdf", documents.pdf_file([]))


@pytest.mark.parametrize(
    "table",
    [
        'id,text,place\n1,"Rain fell, then stopped",Ely\n2,"He said ""go"".",Rye\n',
        'Survey\n\nid;TEXT;place\r\n1;Rain fell, then stopped;Ely\r\n;;\r\n2;"He said ""go"".";Rye',
        'sep=|\nid|text\n1|Rain fell, then stopped\n2|He said "go".\n',
        'id\tremark\n1\tRain fell, then stopped\n2\tHe said "go".\n',
        '1;Rain fell, then stopped\n2;He said "go".\n',
        'sentence\nRain fell, then stopped\nHe said "go".\n',
    ],
)
def test_a_table_gives_its_text_column_however_it_was_saved(read, table):
    assert read("a.csv", table) == read("b.csv", table.encode("utf-16")) == CELLS


def test_a_workbook_gives_the_text_column_of_the_sheet_that_has_one(read):
    assert (
        read("a.xlsx", documents.workbook([["Notes on the survey"]], [["Title"], [], *ROWS]))
        == CELLS
    )


def test_an_ambiguous_table_names_the_way_out(read):
    with pytest.raises(WorkbenchError, match="heading `text`"):
        read("a.csv", "question,answer\nWhere is the bank?,It is over there.\n")
    with pytest.raises(WorkbenchError, match="row 2 has more cells"):
        read("a.csv", "id,text\n1,Rain fell, then stopped\n")


@pytest.mark.parametrize(
    "name", ["bom", "utf16", "windows-1252", "hard-wrapped", "no-break-space", "decomposed"]
)
def test_plain_text_gives_the_same_words_however_it_was_saved(name):
    clean, other = (read_file(INPUTS / f"{n}.txt")[0].document for n in ("clean", name))
    assert [s.forms for s in other.sentences] == [s.forms for s in clean.sentences]


def test_invisible_characters_and_ligatures_are_kept_but_not_analysed(read, tmp_path):
    text = "The \ufb01sh\u200b swam a\u00adway\u2060 from\u202fthe \u200ebank."
    assert read("a.txt", text) == ["The fish swam away from the bank ."]
    assert read_file(tmp_path / "a.txt")[0].document.text == text


def test_the_original_semcor_markup_reads_as_its_xml_does(tmp_path):
    (tmp_path / "br-a01").write_text(documents.SEMCOR.replace('"', ""))
    (tmp_path / "br-a01.xml").write_text(documents.SEMCOR)
    original, xml = read_files([tmp_path])
    assert (original.document, original.decisions) == (xml.document, xml.decisions)
    assert [tag.tokens for tag in xml.decisions[0]] == [(1, 2), (3, 6), (5,)]


def test_a_bad_file_in_a_folder_is_reported_and_the_rest_go_on(tmp_path):
    for name in ("a.txt", "b.docx", "c.txt", "~$b.docx", ".hidden.txt", "photo.jpg"):
        (tmp_path / name).write_text("Rain fell.")
    errors, notes = [], []
    found = read_files([tmp_path], report=errors.append, tell=notes.append)
    assert [imported.document.name for imported in found] == ["a.txt", "c.txt"]
    assert notes == [f"Left out of {tmp_path.name}: photo.jpg (not text)."]
    assert [str(error).split()[0] for error in errors] == ["b.docx"]


def test_entities_are_neither_fetched_nor_expanded_without_bound(read, tmp_path):
    (tmp_path / "secret").write_text("Secret")
    outside = f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    laughs = "".join(f'<!ENTITY e{n} "{f"&e{n + 1};" * 10}">' for n in range(10))
    bomb = f'<!DOCTYPE TEI [{laughs}<!ENTITY e10 "ha"><!ENTITY e "&e0;">]>'
    for declarations in (outside, bomb):
        with pytest.raises(WorkbenchError, match="well-formed"):
            read("a.xml", f"{declarations}<TEI><text><p>&e;</p></text></TEI>")


def test_files_past_the_limits_are_refused(read, tmp_path, monkeypatch):
    for name, content, cause in [
        ("a.xml", "<TEI>" + "<p>" * 300 + "</p>" * 300 + "</TEI>", "nested"),
        ("a.html", "<div>" * 300 + "Deep.", "nested"),
        ("a.md", "> " * 300 + "Deep.", "nested"),
        ("a.txt", "Fine.\n" + "x" * (limits.LONGEST_WORD + 1), "line 2 .* no space"),
    ]:
        with pytest.raises(WorkbenchError, match=cause):
            read(name, content)
    assert read("a.html", "<div>" * 250 + "Deep.") == ["Deep ."]
    monkeypatch.setattr(limits, "LARGEST_FILE", 2**20)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(2**21))
    with pytest.raises(WorkbenchError, match="when unpacked"):
        read("a.docx", packed.getvalue())
    with pytest.raises(WorkbenchError, match="over 1 MB"):
        read("a.txt", "word " * 2**19)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.conllu", lambda: documents.TREEBANK.encode()),
        ("a.xml", documents.SEMCOR.encode),
        ("a.xml", lambda: documents.SEMCOR.replace('"', "").encode()),
        ("a.xml", documents.RAGANATO.encode),
        ("a.xml", documents.TEI.encode),
        ("a.html", documents.HTML.encode),
        ("a.md", documents.MARKDOWN.encode),
        ("a.csv", lambda: b'id,text\n1,"Rain fell, then\nstopped"\n2,It rained.\n'),
        ("a.xlsx", lambda: documents.workbook(ROWS)),
        ("a.pdf", lambda: documents.pdf_file(["Rain fell on the shal-", "low pond."])),
    ],
)
def test_a_mangled_file_is_read_or_refused_in_one_line(read, name, make):
    chance, pieces = random.Random(7), re.findall(rb"\w+|\W", make())
    odd = [b"", b"\t", b"\n", b'"', b"-1", b"0", b"99", b"_", b"<", b"\xff", b"\0", b"1-9", b"\r"]
    for _ in range(60):
        mangled = list(pieces)
        for _ in range(chance.randint(1, 3)):
            mangled[chance.randrange(len(mangled))] = chance.choice([*odd, chance.choice(pieces)])
        try:
            read(name, b"".join(mangled))
        except WorkbenchError as error:
            assert "\n" not in str(error)

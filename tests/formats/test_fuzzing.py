"""However a file is mangled, it is refused in one line, or gives tokens that are in its text."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import INPUTS
from tests.formats import samples, test_tei
from workbench import WorkbenchError
from workbench.formats.reading import read_file

FILES = {
    "a.srt": samples.SRT,
    "a.vtt": samples.VTT,
    "a.cha": samples.CHAT,
    "a.eaf": samples.ELAN,
    "a.TextGrid": samples.textgrid(words=["the", "boat"], phones=["DH"]),
    "a.mrg": samples.PENN,
    "a.vrt": samples.VERTICAL,
    "ours.vrt": '<doc wordnet="3" model="a">\n<s>\nGo\tgo\tVERB\tgo_on%2:30:00::\thuman\n</s>',
    "a.pos": samples.TAGGED,
    "a.conll": samples.CONLL_2009,
    "a.xml": samples.BNC,
    "a.rtf": samples.RTF,
    "a.json": samples.JSON,
    "guidelines.xml": test_tei.tei("".join(body for body, _ in test_tei.CASES.values())),
    "chunks.txt": "The DT B-NP\ncat NN I-NP\nsat VBD B-VP\n. . O\n\nIt PRP B-NP\n",
    "lemmas.txt": "The_DT_the cat_NN_cat sat_VBD_sit ._._.\nIt_PRP_it ran_VBD_run\n",
} | {
    name: Path(INPUTS, "reported", name).read_text("utf-8")
    for name in ("misread-conll-2.cupt", "refused-ufsac-1.xml", "tei-edition.xml")
}
PACKED = {
    "a.epub": samples.epub(),
    "a.odt": samples.odt(),
    "a.docx": Path(INPUTS, "reported", "hidden-text.docx").read_bytes(),
}
ODD = st.sampled_from([*'\t\n\r "()<>[]{}\\/_#%*@&:0²', "", "-1", "1-9", "9" * 30, "\\ud800"])


def mangled(text, data):
    pieces = re.findall(r"\w+|\W", text)
    edits = st.tuples(st.integers(0, len(pieces) - 1), ODD | st.sampled_from(tuple(pieces)))
    for at, piece in data.draw(st.lists(edits, min_size=1, max_size=4)):
        pieces[at] = piece
    return "".join(pieces).encode()


def with_a_mangled_member(packed, data):
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        files = {m.filename: archive.read(m) for m in archive.infolist() if 0 < m.file_size < 9000}
    name = data.draw(st.sampled_from(sorted(n for n in files if not n.endswith(".jpeg"))))
    return samples.zipped(files | {name: mangled(files[name].decode(), data)})


@pytest.mark.parametrize("name", FILES | PACKED)
@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_mangled_file_is_read_soundly_or_refused(tmp_path_factory, name, data):
    content = (
        mangled(FILES[name], data) if name in FILES else with_a_mangled_member(PACKED[name], data)
    )
    path = tmp_path_factory.getbasetemp() / f"fuzzed-{name}"
    path.write_bytes(content)
    try:
        found = read_file(path)
    except WorkbenchError as error:
        assert "\n" not in str(error)
        return
    for document in (imported.document for imported in found):
        for sentence in document.sentences:
            assert all(t.text and document.text[t.start : t.end] == t.text for t in sentence.tokens)
            assert all(key.encode() and value.encode() for key, value in sentence.metadata)

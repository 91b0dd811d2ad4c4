"""However a file is mangled, it is refused in one line, or gives tokens that are in its text."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import INPUTS
from tests.formats import samples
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
} | {
    name: Path(INPUTS, "reported", name).read_text("utf-8")
    for name in ("misread-conll-2.cupt", "refused-ufsac-1.xml", "tei-edition.xml")
}
ODD = st.sampled_from([*'\t\n\r "()<>[]{}\\/_#%*@&:0²', "", "-1", "1-9", "9" * 30, "\\ud800"])


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_mangled_file_is_read_soundly_or_refused(tmp_path_factory, name, data):
    pieces = re.findall(r"\w+|\W", FILES[name])
    edits = st.tuples(st.integers(0, len(pieces) - 1), ODD | st.sampled_from(tuple(pieces)))
    for at, piece in data.draw(st.lists(edits, min_size=1, max_size=4)):
        pieces[at] = piece
    path = tmp_path_factory.getbasetemp() / f"fuzzed-{name}"
    path.write_bytes("".join(pieces).encode())
    try:
        found = read_file(path)
    except WorkbenchError as error:
        assert "\n" not in str(error)
        return
    for document in (imported.document for imported in found):
        for sentence in document.sentences:
            assert all(t.text and document.text[t.start : t.end] == t.text for t in sentence.tokens)
            assert all(key.encode() and value.encode() for key, value in sentence.metadata)

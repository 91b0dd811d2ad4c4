import gzip
import io
import tracemalloc
import zipfile

import pytest

from tests.formats import documents
from tests.formats.samples import zipped
from workbench import WorkbenchError
from workbench.formats import limits
from workbench.formats.archives import open_zip
from workbench.formats.reading import files_in

KEY = b"d1.s1.t2 slide%2:38:00::\n"


def test_a_zip_is_read_as_a_folder_and_writes_nothing_outside_its_own(imported, tmp_path):
    files = {"../../a.txt": "Rain fell.", "b.docx": "bad", "c.jpg": "", "__MACOSX/._a.txt": "\0"}
    (found,) = imported("field.zip", zipped(files))
    assert found.document.name == "field.zip/a.txt"
    assert found.notes[0] == "Left out of field.zip: c.jpg (not text)."
    assert found.notes[1].startswith("field.zip/b.docx is empty, damaged")
    assert [file.name for file in tmp_path.iterdir()] == ["field.zip"]


def test_a_packed_corpus_finds_its_keys(imported, tmp_path):
    packed = zipped({"a.data.xml": documents.RAGANATO, "a.gold.key.txt": KEY})
    (tmp_path / "a.gold.key.txt.gz").write_bytes(gzip.compress(KEY))
    for name, data in (
        ("b.zip", packed),
        ("a.data.xml.gz", gzip.compress(documents.RAGANATO.encode())),
    ):
        (found,) = imported(name, data)
        assert [tag.keys for tag in found.decisions[0]] == [("slide%2:38:00::",)]


def test_a_folder_does_not_give_a_text_twice_for_its_archive(tmp_path):
    (tmp_path / "a.txt").write_text("Rain fell.")
    for name in ("a", "b"):
        (tmp_path / f"{name}.txt.gz").write_bytes(gzip.compress(b"Rain fell."))
        (tmp_path / f"{name}.zip").write_bytes(zipped({f"{name}.txt": "Rain fell."}))
    listing = files_in(tmp_path)
    assert [name for _, name in listing.files] == ["a.txt", "b.txt.gz", "b.zip"]
    assert listing.left_out == {"also here unpacked": ["a.txt.gz", "a.zip"]}


def test_archives_past_the_limits_or_damaged_are_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_FILE", 2**20)
    monkeypatch.setattr(limits, "MOST_PACKED_FILES", 3)
    half, deep = gzip.compress(b" " * 600_000), b"Rain fell."
    for _ in range(4):
        deep = gzip.compress(deep)
    for name, data, cause in [
        ("a.txt.gz", gzip.compress(bytes(2**21)), "when unpacked"),
        ("a.zip", zipped({"a.txt.gz": half, "b.txt.gz": half}), "when unpacked"),
        ("a.zip", zipped(dict.fromkeys("abcd", "")), "over 3 files"),
        ("a.gz.gz.gz.gz", deep, "packed over 3 times"),
        ("a.txt.gz", half[:-9], "cannot be unpacked"),
        ("a.zip", b"Rain fell.", "cannot be unpacked"),
        ("a.tar.gz", half, "a tar"),
    ]:
        with pytest.raises(WorkbenchError, match=cause):
            read(name, data)


def test_documents_in_an_archive_count_as_unpacked(read, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_FILE", 2**20)
    book = _packed("content.xml", bytes(600_000))
    with pytest.raises(WorkbenchError, match="when unpacked"):
        read("a.zip", zipped({"a.odt": book, "b.odt": book}))


def _packed(member, data, method=zipfile.ZIP_DEFLATED, stated=None):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        archive.writestr(member, data)
        archive.getinfo(member).file_size = stated or len(data)
    return out.getvalue()


def test_a_member_is_not_unpacked_past_its_stated_size():
    archive = open_zip(_packed("a", bytes(2**23), stated=100), "a.odt")
    tracemalloc.start()
    with pytest.raises(zipfile.BadZipFile):
        archive.read("a")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2**20
    with pytest.raises(WorkbenchError, match="another method"):
        open_zip(_packed("a", b"Rain.", zipfile.ZIP_BZIP2), "a.zip")

import zipfile

import pytest

from tests.tagged import FISH, corpus
from workbench.formats import limits
from workbench.formats.files import xml_members
from workbench.formats.reading import read_file
from workbench.model.errors import WorkbenchError


@pytest.fixture
def archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "corpus.zip", "w") as file:
        for name in ("a/two.xml", "b/one.xml", "README", "__MACOSX/b/._one.xml"):
            file.writestr(name, name)
    return tmp_path / "corpus.zip"


def test_an_archive_packed_on_a_mac_gives_its_xml_files_by_name(archive):
    assert [data for _, data in xml_members(archive)] == [b"b/one.xml", b"a/two.xml"]


def test_a_member_past_the_limit_is_refused_unread(archive, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_FILE", 5)
    with pytest.raises(WorkbenchError, match=r"one\.xml is over"):
        next(xml_members(archive))


@pytest.mark.parametrize(
    ("answer", "keys"),
    [
        (f"{FISH}/0.5 !! unsure", (FISH,)),
        ("fish food", ("fish", "food")),
        ("fish/food", ("fish/food",)),
    ],
)
def test_the_keys_beside_a_corpus_are_read_as_any_key_file(tmp_path, answer, keys):
    (imported,) = read_file(corpus(tmp_path, "gold", ["a bass/F"], {"F": answer}))
    assert imported.decisions[0][0].keys == keys

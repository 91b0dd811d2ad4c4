import configparser
import sys

import pytest

from workbench.data.desktop import add_entry, remove_entry

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has desktop entries")


@pytest.fixture(autouse=True)
def share(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path


def test_the_entry_names_its_icon_and_this_copy_of_the_program(share, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/home/zoë/my $5 100%/python")
    file = configparser.ConfigParser(interpolation=None)
    file.read(add_entry(), "utf-8")
    entry = file["Desktop Entry"]
    assert entry["Exec"] == r'"/home/zoë/my \\$5 100%%/python" -P -m workbench %F'
    assert (share / f"icons/hicolor/scalable/apps/{entry['Icon']}.svg").is_file()
    assert entry["MimeType"][:-1] in (share / "mime/packages/sense-workbench.xml").read_text()


def test_removing_the_entry_leaves_nothing_of_ours(share):
    add_entry()
    remove_entry()
    assert not list(share.rglob("*sense-workbench*"))

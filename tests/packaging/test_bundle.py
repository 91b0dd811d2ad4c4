"""The folder that packaging/bundle.py built: read-only, with no Python and no network."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.conftest import INPUTS
from tests.formats import samples
from tests.packaging.newcomer import NOTE, ROOT, Newcomer
from workbench.formats.writing import FORMATS

pytestmark = [
    pytest.mark.on_demand,
    pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is Linux's"),
]

BUILT = ROOT / "dist" / "sense-workbench"
PROGRAM = "/opt/moved here/workbench"
TAGGED = """<contextfile><context filename="fish"><p pnum="1"><s snum="1">
<wf cmd="done" pos="NN" lemma="bass" wnsn="4" lexsn="1:13:02::">Bass</wf>
<wf cmd="done" pos="VB" lemma="swim" wnsn="1" lexsn="2:38:00::">swim</wf>
</s></p></context></contextfile>"""


@pytest.fixture
def online_user(tmp_path):
    assert BUILT.is_dir(), "First run: python3 packaging/bundle.py"
    return Newcomer(tmp_path, {BUILT: "/opt/moved here"}, python=False)


@pytest.fixture
def user(online_user, tmp_path):
    with online_user.offline():
        yield online_user
    compiled = list(tmp_path.glob(".cache/sense-workbench/*.lock"))
    assert not compiled, "It should all come ready-made."


def test_it_tags_and_parses(user):
    user.assert_tags(PROGRAM)
    assert "+--" in user.run(PROGRAM, "parse", "note.txt", "--to", "text")


def test_spawned_processes_give_what_one_gives(user):
    (user.home / "long.txt").write_text(NOTE * 150, "utf-8")
    one, two = (user.run(PROGRAM, "tag", "long.txt", "--jobs", jobs) for jobs in "12")
    assert one == two
    assert len([*map(json.loads, one.splitlines())]) == 150


def test_its_window_and_worker_run(user):
    user.use_window(PROGRAM, "note.txt")


def test_its_window_runs_under_wayland(user):
    user.use_window_on_wayland(PROGRAM, "note.txt")


@pytest.mark.parametrize("name", [known.name for known in FORMATS])
def test_every_format_finds_its_library(user, name):
    user.run(PROGRAM, "tag", "note.txt", "--to", name, "-o", "written")
    assert (user.home / "written").stat().st_size


@pytest.mark.parametrize("suffix", ["xml", "conllu"])
def test_it_reads_what_it_wrote(user, suffix):
    user.run(PROGRAM, "tag", "note.txt", "-o", f"note.{suffix}")
    assert "egret" in user.run(PROGRAM, "tag", f"note.{suffix}")


def test_it_knows_its_own_diagrams_from_a_text(user):
    user.run(PROGRAM, "tag", "note.txt", "-o", "note.pdf")
    with user.start(PROGRAM, "tag", "note.pdf") as process:
        assert "holds our diagrams" in process.communicate(timeout=120)[1]


def test_it_reads_a_file_of_every_format_as_the_checkout_does(user):
    files = {
        "note.md": b"---\ntitle: Pond\n---\nA *heron* waded.",
        "note.epub": samples.epub(),
        "note.odt": samples.odt(),
        "note.rtf": samples.RTF.encode(),
        "note.zip": samples.zipped({"mojibake.txt": "The cafÃ© shut."}),
        "old.txt": "The café’s owner left.".encode("cp1252"),
    }
    patterns = "misread-*", "notemark-*", "pdf-hyphen-*", "*.xlsx", "*.csv", "*.pos", "tei-edition*"
    for pattern in *patterns, "conllu-tags-1*":
        files |= {file.name: file.read_bytes() for file in (INPUTS / "reported").glob(pattern)}
    for name, content in files.items():
        (user.home / name).write_bytes(content)
    ours = [sys.executable, "-m", "workbench", "tag", *(user.home / name for name in files)]
    outputs = user.run(PROGRAM, "tag", *files), subprocess.check_output(ours, cwd=ROOT)
    frozen, expected = ([json.loads(line)["text"] for line in o.splitlines()] for o in outputs)
    assert frozen == expected and len(frozen) >= len(files)


@pytest.mark.parametrize("query", ['[lemma="egret"]', "pattern { X[lemma=egret] }"])
def test_it_searches(user, query):
    assert "egret" in user.run(PROGRAM, "find", "note.txt", query)


def test_it_reads_another_wordnet(online_user):
    """That is compiled, as nothing else is."""
    shutil.copy(INPUTS / "senses" / "tiny-wordnet.xml", online_user.home)
    tag = PROGRAM, "tag", "--text", "The bank shut.", "--inventory", "tiny-wordnet.xml"
    with online_user.offline():
        assert json.loads(online_user.run(*tag))["targets"]


@pytest.mark.parametrize("model", ["lesk", "maxent", "pipeline"])
def test_the_classic_taggers_run(user, model):
    user.assert_tags(PROGRAM, "--model", model)


def test_similarity_and_groups_run(user):
    assert user.run(PROGRAM, "similarity", "heron", "egret", "--measure", "sussna")
    assert "bass" in user.run(PROGRAM, "group", "bass", "trout", "pike")


def test_a_classic_tagger_can_be_trained(user):
    (user.home / "tagged.xml").write_text(TAGGED, "utf-8")
    user.run(PROGRAM, "train", "naive-bayes", "tagged.xml", "-o", "ours")
    user.assert_tags(PROGRAM, "--model", "ours")


def test_it_fetches_an_encoder_that_it_lacks(online_user):
    """A small one with the shape of `fast`'s stands in for `best`'s."""
    model = shutil.copytree(ROOT / "resources/models/fast", online_user.home / "model")
    description = json.loads((model / "model.json").read_text("utf-8"))
    description["encoder"] = "sentence-transformers/all-MiniLM-L12-v2"
    (model / "model.json").write_text(json.dumps(description), "utf-8")
    assert "from: Hugging Face" in online_user.run(PROGRAM, "data", "--model", "model")


def test_its_desktop_entry_names_where_it_is(user):
    user.run(PROGRAM, "desktop")
    entry = user.home / ".local/share/applications/sense-workbench.desktop"
    assert f'Exec="{PROGRAM}" %F' in entry.read_text("utf-8")


def test_it_holds_the_sources_of_its_data_and_the_licences(user):
    assert user.run(PROGRAM, "data").count("from: this program's own folder") == 3
    index = (BUILT / "licences" / "INDEX.txt").read_text("utf-8")
    assert "PySide6_Essentials" in index and "readline" not in index
    assert list((BUILT / "licences" / "numpy").rglob("LICENSE.txt"))


def test_it_has_the_notices_of_icu_and_of_qts_third_party_code():
    [icu] = BUILT.glob("_internal/PySide6/Qt/lib/libicuuc.so.*")
    notices = BUILT / "licences" / "Qt"
    assert "Unicode, Inc." in (notices / f"icu-{icu.suffix[1:]}.txt").read_text("utf-8")
    assert {"harfbuzz.txt", "pcre2.txt", "qtbase.txt"} <= {file.name for file in notices.iterdir()}
    assert not list(BUILT.rglob("*virtualkeyboard*")), "It is under the GPL alone."

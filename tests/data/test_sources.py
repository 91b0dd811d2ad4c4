"""Fetching language data, from a local server and from stand-ins for apt, NLTK and the hub."""

import os
import threading
import zipfile
from dataclasses import replace
from functools import partial
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import huggingface_hub.constants
import nltk
import pytest

from workbench.data import apt, downloads
from workbench.data.encoders import encoder_source, has_encoder
from workbench.data.resources import LanguageResource
from workbench.data.sources import LINK_DICTIONARY, WORDNET
from workbench.model.errors import WorkbenchError
from workbench.model.progress import silent

FILES = {"4.0.dict": b"dog: S+;", "words/nouns": b"cat"}
HASHES = {name: sha256(content).hexdigest() for name, content in FILES.items()}


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for variable in WORDNET.variable, LINK_DICTIONARY.variable, "WORKBENCH_ENCODERS":
        monkeypatch.delenv(variable, raising=False)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        fault = self.server.fault if self.path.endswith("nouns") else None
        content = b"rat" if fault == "changed" else FILES[self.path[1:]]
        self.send_response(503 if fault == "refused" else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:1] if fault == "cut" else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.fault, server.requests = None, 0
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def piece(server, tmp_path):
    fetch = partial(downloads.from_address, f"http://127.0.0.1:{server.server_port}", HASHES)
    routes = [("our server", fetch)]
    return LanguageResource(
        "words", "WORDS", list(FILES), lambda _: True, tmp_path / "usr", "words", routes
    )


def contents(folder):
    return {name: (folder / name).read_bytes() for name in FILES}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def test_a_piece_is_fetched_once_with_progress(piece, server):
    reports = []
    source = piece.source(lambda *report: reports.append(report))
    assert (contents(source.folder), source.origin) == (FILES, "our server")
    assert reports[-2:] == [("Fetching words", 50, 100), ("Fetching words", 100, 100)]
    assert piece.source(silent) == source
    assert server.requests == len(FILES)


@pytest.mark.parametrize(
    ("fault", "cause"), [("refused", "503"), ("cut", "broke off"), ("changed", "wrong hash")]
)
def test_a_failed_download_says_why_and_is_tried_again(piece, server, fault, cause):
    server.fault = fault
    with pytest.raises(WorkbenchError, match=f"^Cannot fetch words .*{cause}.*set WORDS.*$"):
        piece.source(silent)
    server.fault = None
    assert contents(piece.source(silent).folder) == FILES


def test_an_interrupted_download_is_tried_again(piece):
    def interrupt(task, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        piece.source(interrupt)
    assert contents(piece.source(silent).folder) == FILES


def test_a_file_lost_from_the_cache_is_fetched_again(piece):
    (piece.source(silent).folder / "4.0.dict").unlink()
    assert contents(piece.source(silent).folder) == FILES


def test_the_users_folder_comes_first_and_then_the_systems(piece, server, tmp_path, monkeypatch):
    write(piece.debian_folder, FILES)
    assert piece.source(silent).folder == piece.debian_folder
    monkeypatch.setenv("WORDS", str(tmp_path / "mine"))
    with pytest.raises(WorkbenchError, match=r"WORDS is .*mine, which has no 4\.0\.dict"):
        piece.source(silent)
    write(tmp_path / "mine", FILES)
    assert piece.source(silent).folder == tmp_path / "mine"
    assert server.requests == 0


def test_another_release_of_the_dictionary_is_passed_over(tmp_path):
    write(tmp_path / "usr", dict.fromkeys(LINK_DICTIONARY.files, b"% 5.10"))
    routes = [
        ("old apt", lambda folder, _: write(folder, dict.fromkeys(LINK_DICTIONARY.files, b"")))
    ]
    with pytest.raises(WorkbenchError, match="old apt: it gave another release"):
        replace(LINK_DICTIONARY, debian_folder=tmp_path / "usr", routes=routes).source(silent)


@pytest.fixture
def bare_wordnet(tmp_path, monkeypatch):
    """On a system with no apt and no data."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk")])
    return replace(WORDNET, debian_folder=tmp_path / "usr")


def zip_wordnet(root):
    Path(root, "corpora").mkdir(parents=True)
    with zipfile.ZipFile(f"{root}/corpora/wordnet.zip", "w") as archive:
        for file in WORDNET.files:
            archive.writestr(f"wordnet/{file}", "WordNet 3.0 Copyright")


def test_nltks_zipped_wordnet_is_used(bare_wordnet, tmp_path):
    zip_wordnet(tmp_path / "nltk")
    assert bare_wordnet.source(silent).origin == "NLTK's data path"


APT_WITH_NO_LISTS = """#!/bin/sh
case "$*" in
  *Lists=*update) touch lists/fetched ;;
  *Lists=*download*) test -f lists/fetched && echo dlstatus:1:62.5:Retrieving && touch a.deb ;;
  *) echo "E: Unable to locate package"; exit 100 ;;
esac
"""


@pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")
def test_apt_fetches_lists_of_its_own_where_the_system_has_none(tmp_path, monkeypatch):
    def stand_in(name, script):
        write(tmp_path / "bin", {name: script.encode()})
        (tmp_path / "bin" / name).chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    stand_in("apt-get", APT_WITH_NO_LISTS)
    stand_in("dpkg-deb", "#!/bin/sh\nmkdir -p $3/usr/words && echo cat > $3/usr/words/nouns")
    reports = []
    apt.unpack(["words"], "/usr/words", tmp_path / "out", reports.append)
    assert ((tmp_path / "out" / "nouns").read_text(), reports) == ("cat\n", [62])
    stand_in("apt-get", "#!/bin/sh\necho 'E: Could not resolve'; exit 100")
    with pytest.raises(OSError, match=r"^Could not resolve$"):
        apt.unpack(["words"], "/usr/words", tmp_path / "out", reports.append)


def test_an_encoder_is_downloaded_until_it_is_whole_and_then_never(tmp_path, monkeypatch):
    repository = tmp_path / "hub" / "models--makers--tiny"
    failing = {"model.safetensors"}

    def download(name, file, tqdm_class, **options):
        if file in failing:
            raise RuntimeError("connection lost\nand a page of advice")
        with tqdm_class(total=4, initial=1):
            write(repository, {"refs/main": b"0" * 40, f"snapshots/{'0' * 40}/{file}": b"{}"})
        return str(repository / "snapshots" / ("0" * 40) / file)

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", lambda address: None)
    with pytest.raises(
        WorkbenchError, match=r"^Cannot fetch encoder makers/tiny \(Hugging Face: connection lost\)"
    ):
        encoder_source("makers/tiny")
    assert not has_encoder("makers/tiny")
    write(repository, {"blobs/killed.incomplete": b"", "blobs/under-way.incomplete": b""})
    os.utime(repository / "blobs/killed.incomplete", (0, 0))
    failing.clear()
    reports = []
    source = encoder_source("makers/tiny", lambda *report: reports.append(report))
    assert (source.folder / "model.safetensors").is_file()
    assert ("Fetching encoder makers/tiny", 25, 100) in reports
    assert has_encoder("makers/tiny")
    assert [part.name for part in repository.glob("blobs/*")] == ["under-way.incomplete"]
    failing.add("config.json")
    assert encoder_source("makers/tiny") == source


def test_encoders_can_be_pointed_at_a_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_ENCODERS", str(tmp_path))
    write(tmp_path / "tiny", {"config.json": b"", "tokenizer.json": b""})
    with pytest.raises(WorkbenchError, match=r"has no tiny/model\.safetensors"):
        encoder_source("makers/tiny")
    assert not has_encoder("makers/tiny")
    write(tmp_path / "tiny", {"model.safetensors": b""})
    assert encoder_source("makers/tiny").folder == tmp_path / "tiny"

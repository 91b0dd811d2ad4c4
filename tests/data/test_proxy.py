"""Every download, through tinyproxy with a password, from stand-in servers on loopback."""

import io
import os
import shutil
import socket
import ssl
import subprocess
import threading
import time
import zipfile
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import huggingface_hub.constants
import pytest

from workbench.data.encoders import ENCODER_FILES, Pin, encoder_folder
from workbench.data.sources import LINK_DICTIONARY, WORDNET
from workbench.model.errors import WorkbenchError
from workbench.model.progress import silent

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["tinyproxy", "openssl", "apt-get"])), reason="needs Debian's tools"
)

COMMIT = "a" * 40
PROXY_SETTINGS = "Listen 127.0.0.1\nPort {port}\nBasicAuth ann secret\nLogLevel Connect\n"


class Files(BaseHTTPRequestHandler):
    """Serves `server.files` by the end of the path, with the headers that the hub adds."""

    def do_HEAD(self):
        found = (v for name, v in self.server.files.items() if self.path.endswith(f"/{name}"))
        self.content = next(found, b"")
        self.send_response(200 if self.content else 404)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", f'"{sha256(self.content).hexdigest()}"')
        self.send_header("Content-Length", str(len(self.content)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.content)

    def log_message(self, *_):
        pass


@contextmanager
def serving(files, certificate=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        server.files = files
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, certificate.with_suffix(".key"))
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"{'https' if certificate else 'http'}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    file = tmp_path_factory.mktemp("tls") / "server.pem"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-out", file, "-keyout", file.with_suffix(".key")]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    return file


@pytest.fixture
def proxy(tmp_path, monkeypatch, certificate):
    """The environment names it, as a campus machine's does. Gives its port and its log."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings, log = tmp_path / "proxy.conf", tmp_path / "proxy.log"
    settings.write_text(PROXY_SETTINGS.format(port=port) + f'LogFile "{log}"\n')
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("WORKBENCH_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with subprocess.Popen(["tinyproxy", "-d", "-c", settings]) as process:
        while process.poll() is None:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.01)
        yield port, log
        process.kill()


def zipped_wordnet():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for file in WORDNET.files:
            archive.writestr(f"wordnet/{file}", "WordNet 3.0 Copyright")
    return content.getvalue()


def only_by(piece, origin, tmp_path, server=None, *checksums):
    """The piece with one of its real routes, whose host and hashes become the stand-in's."""
    fetch = dict(piece.routes)[origin]
    if server:
        address = server + urlsplit(fetch.args[0]).path
        fetch = partial(fetch.func, address, *checksums, *fetch.args[2:])
    absent = tmp_path / "absent"
    return replace(piece, routes=[(origin, fetch)], debian_folder=absent, is_release=bool)


@contextmanager
def wordnet_from_github(tmp_path, monkeypatch, certificate):
    archive = zipped_wordnet()
    with serving({"wordnet.zip": archive}, certificate) as server:
        piece = only_by(WORDNET, "GitHub", tmp_path, server, sha256(archive).hexdigest())
        yield server, lambda: piece.source(silent).folder / "data.noun"


@contextmanager
def dictionary_from_github(tmp_path, monkeypatch, certificate):
    files = {name: name.encode() for name in LINK_DICTIONARY.files}
    hashes = {name: sha256(content).hexdigest() for name, content in files.items()}
    with serving(files, certificate) as server:
        piece = only_by(LINK_DICTIONARY, "GitHub", tmp_path, server, hashes)
        yield server, lambda: piece.source(silent).folder / "4.0.dict"


def repository(piece, folder):
    """The files of a flat apt repository that has the piece's packages."""
    for file in piece.files:
        path = folder / piece.debian_folder.relative_to("/") / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(file)
    (folder / "DEBIAN").mkdir()
    files = {"Packages": b""}
    for name in dict(piece.routes)["apt"].args[0]:
        control = f"Package: {name}\nVersion: 1\nArchitecture: all\nMaintainer: x\nDescription: x\n"
        (folder / "DEBIAN" / "control").write_text(control)
        subprocess.run(["dpkg-deb", "-b", folder, f"{folder}.deb"], check=True, capture_output=True)
        content = files[f"{name}.deb"] = folder.with_suffix(".deb").read_bytes()
        place = f"Filename: {name}.deb\nSize: {len(content)}\nSHA256: {sha256(content).hexdigest()}"
        files["Packages"] += f"{control}{place}\n\n".encode()
    return files


@contextmanager
def from_apt(piece, tmp_path, monkeypatch, certificate):
    with serving(repository(piece, tmp_path / "package")) as server:
        (tmp_path / "sources.list").write_text(f"deb [trusted=yes] {server}/ ./\n")
        settings = f'Dir::Etc "{tmp_path}"; Dir::State "{tmp_path}"; Acquire::Retries::Delay "0";'
        (tmp_path / "ours.conf").write_text(settings)
        monkeypatch.setenv("APT_CONFIG", str(tmp_path / "ours.conf"))
        yield server, lambda: only_by(piece, "apt", tmp_path).source(silent).folder / piece.files[0]


@contextmanager
def encoder_from_the_hub(tmp_path, monkeypatch, certificate):
    files = {name: name.encode() for name in ENCODER_FILES}
    pin = Pin(COMMIT, {name: sha256(content).hexdigest() for name, content in files.items()})
    with serving(files, certificate) as server:
        address = server + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", address)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        huggingface_hub.close_session()  # A session keeps the proxy that it began with.
        try:
            yield server, lambda: encoder_folder("makers/tiny", pin=pin) / "model.safetensors"
        finally:
            huggingface_hub.close_session()


ROUTES = {
    "WordNet from GitHub": wordnet_from_github,
    "WordNet from apt": partial(from_apt, WORDNET),
    "the dictionary from GitHub": dictionary_from_github,
    "the dictionary from apt": partial(from_apt, LINK_DICTIONARY),
    "an encoder from the hub": encoder_from_the_hub,
}


@pytest.fixture(params=ROUTES)
def route(request, tmp_path, monkeypatch, certificate):
    with ROUTES[request.param](tmp_path, monkeypatch, certificate) as server_and_fetch:
        yield server_and_fetch


def sign_in(monkeypatch, port, password):
    for name in "http_proxy", "https_proxy":
        monkeypatch.setenv(name, f"http://ann:{password}@127.0.0.1:{port}")


@pytest.mark.parametrize("socks_too", [False, True])
def test_a_download_goes_through_the_proxy(proxy, route, monkeypatch, socks_too):
    (port, log), (server, fetch) = proxy, route
    sign_in(monkeypatch, port, "secret")
    if socks_too:  # As GNOME's proxy settings have it.
        monkeypatch.setenv("all_proxy", f"socks://127.0.0.1:{port}/")
    assert fetch().stat().st_size
    assert urlsplit(server).netloc in log.read_text()


def test_a_proxy_that_refuses_is_named_and_its_password_is_not(proxy, route, monkeypatch):
    sign_in(monkeypatch, proxy[0], "mistyped")
    with pytest.raises(WorkbenchError, match=r"^Cannot fetch .*40[17]") as raised:
        route[1]()
    assert "mistyped" not in str(raised.value)

"""Only the encoder that a model was trained on is used, wherever another of its shape may lie."""

import shutil
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import huggingface_hub.constants
import msgspec
import pytest

from workbench.data.encoders import (
    ENCODER_FILES,
    Pin,
    encoder_folder,
    has_encoder,
    pin_in_use,
    pin_of,
)
from workbench.data.folders import resource
from workbench.model.errors import WorkbenchError
from workbench.neural.model import load_model
from workbench.neural.weights import DESCRIPTION, model_folder, read_config
from workbench.session.models import shipped_models

NAME, COMMIT = "makers/tiny", "a" * 40
PIN = Pin(COMMIT, {file: sha256(file.encode()).hexdigest() for file in ENCODER_FILES})


class Hub(BaseHTTPRequestHandler):
    """Each file holds its own name."""

    def do_HEAD(self):
        *_, revision, file = self.path.split("/")
        self.server.revisions.add(revision)
        self.content = (file.upper() if self.server.wrong else file).encode()
        self.send_response(200)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", f'"{PIN.sha256[file][:40]}"')
        self.send_header("Content-Length", str(len(file)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.revisions, server.wrong = set(), False
        address = (
            f"http://127.0.0.1:{server.server_port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
        )
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", address)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("WORKBENCH_ENCODERS", raising=False)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_every_encoder_that_we_name_is_pinned():
    recipes = [msgspec.toml.decode(f.read_bytes()) for f in resource("recipes").glob("*.toml")]
    for name in {r["encoder"] for r in recipes if "encoder" in r} | {
        d.encoder for d in shipped_models().values()
    }:
        pin = pin_of(name)
        assert (len(pin.revision), tuple(pin.sha256)) == (40, ENCODER_FILES)


def test_a_wrong_download_is_refused_and_the_right_one_then_taken(hub):
    hub.wrong = True
    with pytest.raises(WorkbenchError, match="has the wrong hash"):
        encoder_folder(NAME, pin=PIN)
    assert not has_encoder(NAME, PIN)
    hub.wrong = False
    assert (encoder_folder(NAME, pin=PIN) / "config.json").read_text() == "config.json"
    assert hub.revisions == {COMMIT}


def test_a_wrong_file_in_the_hubs_cache_is_replaced(hub):
    weights = encoder_folder(NAME, pin=PIN) / "model.safetensors"
    weights.write_text("MODEL.SAFETENSORS")
    assert not has_encoder(NAME, PIN)
    assert (encoder_folder(NAME, pin=PIN) / weights.name).read_text() == "model.safetensors"


def test_training_on_a_new_encoder_pins_it(hub):
    assert pin_in_use(NAME) == PIN


def test_an_encoder_of_the_right_shape_with_other_weights_is_never_merged(tmp_path, monkeypatch):
    name = read_config(model_folder("fast")).encoder
    copy = shutil.copytree(encoder_folder(name), tmp_path / "encoders" / name.split("/")[1])
    with (copy / "model.safetensors").open("r+b") as weights:
        weights.seek(50_000_000)
        weights.write(bytes(64))
    monkeypatch.setenv("WORKBENCH_ENCODERS", str(copy.parent))
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    with pytest.raises(WorkbenchError, match=r"model\.safetensors is not the one that the model"):
        load_model()
    assert not list(tmp_path.glob("cache/*/graph.onnx"))


def test_a_model_holds_its_encoder_to_the_pin_that_it_recorded(tmp_path, monkeypatch):
    folder = shutil.copytree(model_folder("fast"), tmp_path / "model")
    description = msgspec.structs.replace(read_config(folder), encoder=NAME, encoder_pin=PIN)
    (folder / DESCRIPTION).write_bytes(msgspec.json.encode(description))
    (tmp_path / "tiny").mkdir()
    for file in ENCODER_FILES:
        (tmp_path / "tiny" / file).write_text("other")
    monkeypatch.setenv("WORKBENCH_ENCODERS", str(tmp_path))
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    with pytest.raises(WorkbenchError, match=f"not the one .* revision {COMMIT}"):
        load_model(folder)

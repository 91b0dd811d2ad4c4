"""Getting a second model. Its stand-in is `fast` with its word vectors turned round."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import msgspec
import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from workbench.analysis.jobs import Settings
from workbench.data.encoders import encoder_folder
from workbench.data.folders import cache_folder
from workbench.execution.preference import preferred_settings
from workbench.gui.taggers.commands import TaggerCommands
from workbench.gui.taggers.model_switcher import ModelSwitcher
from workbench.neural.weights import DESCRIPTION, SCALES, WEIGHTS, fingerprint, model_folder
from workbench.session.models import description_of

TURNED = ("word.direct.", "word.widen.weight", "word.narrow.", "sense_vectors")
ODD_SENSE = "bank%1:06:01::"


class Hub(BaseHTTPRequestHandler):
    """Serves the files of `fast`'s encoder under any name."""

    def do_HEAD(self):
        self.server.asked.append(self.path)
        self.file = self.server.folder / Path(self.path).name
        self.send_response(200 if self.server.up and self.file.is_file() else 404)
        self.send_header("X-Repo-Commit", "0" * 40 if self.server.up else "")
        self.send_header("ETag", f'"{self.file.stem}"')
        self.send_header("Content-Length", self.file.stat().st_size if self.file.is_file() else 0)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        if self.file.suffix != ".safetensors" or self.server.flowing.wait(60):
            self.wfile.write(self.file.read_bytes())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder = encoder_folder(description_of("fast").encoder)
        server.asked, server.up, server.flowing = [], True, threading.Event()
        server.handle_error = lambda *cancelled_download: None
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.flowing.set()
        server.shutdown()


@pytest.fixture
def best(tmp_path, monkeypatch, hub):
    folder = tmp_path / "best"
    shutil.copytree(model_folder("fast"), folder)
    weights = load_file(folder / WEIGHTS)
    turned = {k: -v for k, v in weights.items() if k.startswith(TURNED) and SCALES not in k}
    save_file(weights | turned, folder / WEIGHTS)
    changes = {"name": "best", "encoder": f"tests/{tmp_path.name}", "encoder_megabytes": 600}
    description = msgspec.structs.replace(description_of("fast"), **changes)
    (folder / DESCRIPTION).write_bytes(msgspec.json.encode(description))
    monkeypatch.setattr("workbench.session.models.neural_models", lambda: ["fast", str(folder)])
    digest = fingerprint(folder)
    yield str(folder)
    for compiled in cache_folder().glob(f"*{digest}*"):
        shutil.rmtree(compiled) if compiled.is_dir() else compiled.unlink()


def test_best_is_fetched_while_the_user_works_and_learns_from_the_same_decisions(user, best, hub):
    window = user.start_on("The bank lent us money. The bank lent them money.")
    user.press("PgDown")
    untaught = dict(user.target("bank").senses)[ODD_SENSE]
    user.press("PgUp")
    user.click_button("Try the best model")
    user.until(lambda: not user.dialog.runner.tasks.busy)
    assert hub.asked == []
    user.click_button("Download and Switch")
    user.until(lambda: any(path.endswith(".safetensors") for path in hub.asked))
    assert "Getting the best model" in window.component(ModelSwitcher).task.message.text()

    user.type(f"0{window.desk.sense_keys('bank', 'NOUN').index(ODD_SENSE) + 1}")
    user.press("PgDown")
    before = user.target("bank")
    assert dict(before.senses)[ODD_SENSE] > 2 * untaught
    assert preferred_settings() == Settings()

    hub.flowing.set()
    user.until(lambda: not window.component(ModelSwitcher).busy)
    user.wait()
    assert preferred_settings() == user.session.settings == Settings(best)
    assert (window.place.index, user.selected) == (1, "bank")
    after = user.target("bank")
    one, other = (np.frombuffer(t.vector, np.int8).astype(float) for t in (before, after))
    assert one @ other < 0
    assert dict(after.senses)[ODD_SENSE] == pytest.approx(dict(before.senses)[ODD_SENSE], rel=0.2)

    user.press("Alt+2")
    user.click_button("Using the best model")
    user.click_button("Switch")
    user.until(lambda: "when you return" in window.component(ModelSwitcher).loading.message.text())
    assert user.session.settings == Settings(best)
    user.press("Esc")
    user.until(lambda: not window.component(ModelSwitcher).busy)
    assert user.target("bank") == before


def test_a_download_is_asked_about_and_can_fail_or_be_cancelled(user, best, hub):
    window = user.start_on("The dog barked.")
    task, hub.up = window.component(ModelSwitcher).task, False
    window.component(TaggerCommands).use("fast", [best])
    user.until(lambda: user.dialog)
    assert "600 MB must be downloaded" in user.dialog.text()
    assert hub.asked == []
    user.click_button("Download")
    user.until(lambda: "the fast model stays in use" in task.message.text())
    assert "Cannot fetch" in task.message.text()

    hub.up = True
    user.click_button("Try Again", task)
    user.until(lambda: any(path.endswith(".safetensors") for path in hub.asked))
    window.component(TaggerCommands).use("fast", [])
    assert task.busy
    user.click_button("Cancel", task)
    assert not window.component(ModelSwitcher).busy and task.isHidden()
    user.press("Return")
    assert user.target("dog").decision
    assert (preferred_settings(), window.component(TaggerCommands).selection.compared) == (
        Settings(),
        [],
    )


def test_a_tagger_that_does_not_load_leaves_the_one_in_use(user, tmp_path):
    window = user.start_on("The dog barked.")
    (tmp_path / "tagger.json").write_text("{")
    window.component(ModelSwitcher).use(str(tmp_path))
    user.until(lambda: not window.component(ModelSwitcher).busy)
    assert "damaged" in window.component(ModelSwitcher).loading.message.text()
    assert preferred_settings() == user.session.settings == Settings()

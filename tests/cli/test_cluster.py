"""`--scheduler`, against a real scheduler and real workers on the loopback interface."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import psutil
import pytest
from distributed import Client

from tests.cli.corpora import prose, start, wait_for_draft, wait_until, write_folder
from tests.editing.making import add, decide, sense
from workbench.data.folders import resource
from workbench.execution.parallel import cluster as cluster_module
from workbench.execution.parallel import remote
from workbench.lexicon import sources

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Dask:
    """The scheduler cannot import Sense Workbench, as it should not need to."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []
        (folder / "without").mkdir()
        (folder / "without" / "workbench.py").write_text("raise ModuleNotFoundError('workbench')")
        file = folder / "scheduler.json"
        self.scheduler = self._start(False, "scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = Client(self.address, set_as_default=False)

    def _start(self, installed, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOCAL]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        environment |= {} if installed else {"PYTHONPATH": str(self.folder / "without")}
        with (self.folder / f"{len(self.processes)}.log").open("w") as log:
            process = subprocess.Popen(command, cwd=self.folder, env=environment, stderr=log)
        self.processes.append(process)
        return process

    def add_workers(self, count, installed=True, threads=1):
        wanted = len(self.client.nthreads()) + count
        options = "--no-nanny", "--nthreads", str(threads), "--memory-limit", "0"
        workers = [self._start(installed, "worker", self.address, *options) for _ in range(count)]
        self.client.wait_for_workers(wanted, timeout=120)
        return workers

    def tasks_done(self):
        return sum(self.client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    def tasks_held(self):
        return self.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

    def close(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with closing(Dask(tmp_path_factory.mktemp("dask"))) as cluster:
        cluster.workers = cluster.add_workers(2)
        yield cluster


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_folder(tmp_path / "notes", 3, 70)


def refusal(result):
    assert (result.status, result.out) == (1, "")
    assert "Traceback" not in result.err
    return result.err.splitlines()[-1]


@pytest.mark.parametrize("arguments", [["tag"], ["parse", "--top", 2, "--to", "conllu"]])
def test_a_cluster_gives_the_output_of_a_local_run(command, dask, notes, arguments):
    before = dask.tasks_done()
    there = command(*arguments, notes, "--scheduler", dask.address)
    assert (there.status, there.err) == (0, "")
    assert dask.tasks_done() > before
    assert there.out == command(*arguments, notes).out != ""


def test_what_a_project_teaches_is_applied_to_a_clusters_results(command, dask, project):
    for sentence in add(project, "The bank was steep. " * 3):
        decide(project, sentence, sense(2, "bank%1:04:00::"))
    plain = "tag", "--text", "The bank was steep."
    taught = *plain, "--learn-from", project.path
    there = command(*taught, "--scheduler", dask.address).objects
    assert there == command(*taught).objects != command(*plain).objects


def test_workers_are_sent_the_users_sense_table(command, dask, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "cache_folder", lambda: tmp_path)  # Which the workers do not see.
    (table := tmp_path / "t.csv").write_text(f"lemma,pos,id,gloss\nbank,n,b1,{tmp_path}\n")
    tag = "tag", "--text", "The bank shut.", "--inventory", table, "--scheduler", dask.address
    assert command(*tag).objects[0]["targets"][0]["sense"] == "b1"


def test_workers_use_a_model_folder_as_it_now_is(command, dask, notes):
    tag = "tag", "--text", prose(20), "--to", "keys", "--model", "mine"
    outputs = set()
    for method in ("decision-list", "naive-bayes"):
        shutil.copytree(resource(f"taggers/{method}"), "mine", dirs_exist_ok=True)
        outputs.add(there := command(*tag, "--scheduler", dask.address).out)
        assert there == command(*tag[:-1], method).out
    assert len(outputs) == 2


def test_a_worker_with_another_version_model_or_dictionary_is_refused(
    command, dask, notes, monkeypatch
):
    tag = "tag", notes, "--scheduler", dask.address
    monkeypatch.setattr(remote, "model_fingerprint", lambda settings: b"retrained")
    assert "lacks the model" in refusal(command(*tag))
    edited = replace(remote.language_data(), link_dictionary=b"edited")
    monkeypatch.setattr(remote, "language_data", lambda: edited)
    assert "another link dictionary" in refusal(command(*tag))
    monkeypatch.setattr(remote, "code_fingerprint", lambda: b"newer")
    assert "another version" in refusal(command(*tag))


@pytest.mark.skipif(os.name == "nt", reason="Ctrl+C cannot be sent to one process")
def test_ctrl_c_leaves_no_task_on_the_cluster(dask, tmp_path):
    (tmp_path / "long.txt").write_text(prose(20_000))
    output = tmp_path / "long.key"
    with start("tag", tmp_path / "long.txt", "-o", output, "--scheduler", dask.address) as run:
        wait_for_draft(run, output)
        run.send_signal(signal.SIGINT)
        said = run.stderr.read()
    assert (run.returncode, "Traceback" in said, output.exists()) == (130, False, False)
    wait_until(lambda: not dask.tasks_held())


def test_a_worker_killed_half_way_changes_nothing(command, dask, tmp_path):
    notes, output = write_folder(tmp_path / "notes", 6, 250), tmp_path / "out.xml"
    victim = psutil.Process(dask.workers[0].pid)
    (address,) = (at for at, pid in dask.client.run(os.getpid).items() if pid == victim.pid)
    with start("tag", notes, "-o", output, "--scheduler", dask.address) as run:
        wait_for_draft(run, output)
        victim.suspend()  # So that it surely dies with tasks in hand.
        wait_until(lambda: dask.client.processing()[address], 20)
        victim.kill()
        assert (run.stderr.read(), run.wait()) == ("", 0)
    assert output.read_text() == command("tag", notes, "--to", "semcor").out


def test_a_cluster_that_cannot_do_the_work_is_told_of_in_a_line(
    command, notes, tmp_path, monkeypatch
):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 3)
    with closing(Dask(tmp_path)) as dask:
        tag = "tag", notes, "--scheduler", dask.address
        with monkeypatch.context() as patch:
            patch.setattr(cluster_module, "WORKERLESS_SECONDS", 0)
            assert "has no workers" in refusal(command(*tag))

        (bare,) = dask.add_workers(1, installed=False, threads=2)
        result = command(*tag)
        assert "--nthreads 1" in result.err
        assert "lacks this version of Sense Workbench" in refusal(result)

        bare.kill()
        wait_until(lambda: not dask.client.nthreads() and not dask.tasks_held())
        with start(*tag) as run:
            wait_until(dask.tasks_held)
            dask.client.close()
            dask.scheduler.kill()
            (said,) = run.stderr.readlines()
        assert (run.returncode, "has gone" in said) == (1, True)


@pytest.mark.parametrize("shape", ["tcp://127.0.0.1:{}", "smoke://127.0.0.1:{}", ""])
def test_an_address_with_no_scheduler_is_refused(command, monkeypatch, shape):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = shape.format(closed.getsockname()[1])
        result = command("tag", "--text", "Dogs bark.", "--scheduler", address)
    assert "Cannot reach" in refusal(result)
    assert result.err.count("\n") == 1


def test_without_the_option_dask_is_never_loaded_whatever_its_settings_say(notes):
    script = (
        "import sys; from workbench.cli.main import run;"
        "sys.exit(run(['tag', 'notes', '--to', 'keys'], None) or 'dask' in sys.modules)"
    )
    environment = os.environ | {"DASK_SCHEDULER_ADDRESS": "smoke://nowhere"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")

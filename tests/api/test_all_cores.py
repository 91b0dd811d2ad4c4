"""A script's long text gets the free cores, however the script is written."""

import multiprocessing
import subprocess
import sys
from threading import get_ident

import workbench
from workbench.execution.parallel.cores import default_processes
from workbench.execution.processes import WorkerProcess
from workbench.neural.model import Model

UNGUARDED = """
import multiprocessing
import workbench
from workbench.execution import batch_runner

print("begun")
batch_runner._WORTH_ALL_CORES, batch_runner.default_processes = 4, lambda: 2
open("text.txt", "w").write("The bank lent the farmers money for seed. " * 100)
found = workbench.analyse_files("text.txt", links=False)
print(max(len(multiprocessing.active_children()) for _ in found))
"""


def test_a_script_with_no_main_guard_gets_a_worker_and_runs_once(tmp_path):
    (tmp_path / "script.py").write_text(UNGUARDED)
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert (done.stdout.split(), done.stderr) == (["begun", "1"], "")


def test_a_short_text_starts_no_process(monkeypatch):
    monkeypatch.delattr(WorkerProcess, "__init__")
    assert len(workbench.analyse("The bank closed. " * 100, links=False)) == 100


def test_a_worker_of_the_callers_own_pool_starts_none():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(default_processes) == 1


def test_a_short_text_is_encoded_on_other_threads_to_the_same_result(monkeypatch):
    text = " ".join(f"The bank lent {n} farmers money for seed." for n in range(2, 60))
    threads, read = set(), Model.read
    monkeypatch.setattr(Model, "read", lambda *given: threads.add(get_ident()) or read(*given))
    alone = workbench.analyse(text, jobs=1)
    assert threads == {get_ident()}
    threads.clear()
    assert workbench.analyse(text) == alone
    assert threads and get_ident() not in threads

"""Large inputs: order, memory that stays flat, progress, and a file for each input."""

import gc
import io
import multiprocessing
import sys
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import workbench
from tests.cli.corpora import prose, write_folder
from workbench.execution import batch
from workbench.model.text import Sentence, Token
from workbench.neural.passages import passages


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sentences_alive():
    gc.collect()
    return sum(type(value) is Sentence for value in gc.get_objects())


@pytest.mark.parametrize("shape", ["files", "table", "one paragraph", "standard input"])
# By default, enough is read ahead to tell whether the text is worth more processes.
@pytest.mark.parametrize(("jobs", "most"), [(1, 500), (None, 2000)])
def test_only_a_few_sentences_are_in_memory_at_once(shape, jobs, most, monkeypatch):
    source, text = Path("big.txt"), prose(20_000)
    if shape == "files":
        source = write_folder(Path("notes"), 200, 100)
    elif shape == "standard input":
        source = "-"
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    elif shape == "table":
        (source := Path("big.csv")).write_text("text\n" + text.replace(". ", ".\n"))
    else:
        source.write_text(text)
    before, stream = sentences_alive(), workbench.analyse_files(source, jobs=jobs)
    assert " ".join(found.sentence.text for found in islice(stream, 12)) == prose(12)
    assert sentences_alive() - before < most


@given(st.lists(st.integers(1, 120), max_size=30), st.integers(1, 8))
def test_passages_do_not_depend_on_how_far_ahead_we_read(monkeypatch, lengths, ahead):
    monkeypatch.setattr(batch, "_READ_AHEAD", ahead)
    sentences = [Sentence("a", at, (Token("a", 0, 1),) * n) for at, n in enumerate(lengths)]
    found = [[sentence.start for sentence in passage] for passage in batch._passages(sentences)]
    assert found == list(map(list, passages(lengths)))


def test_a_file_is_analysed_as_the_same_text_in_a_project_is(command):
    Path("a.txt").write_text(prose(250))
    command("import", "a.wbp", "a.txt")
    outputs = [command("tag", name, "--to", "vertical").out for name in ("a.txt", "a.wbp")]
    assert outputs[0] == outputs[1] != ""


def test_two_jobs_are_two_processes_and_keep_the_order_of_the_input():
    notes, others = write_folder(Path("notes"), 6, 50), set(multiprocessing.active_children())

    def tagged(jobs):
        seen = set()

        def look(task, done, total):
            seen.update(set(multiprocessing.active_children()) - others)

        workbench.tag(notes, "out.xml", jobs=jobs, progress=look)
        return len(seen), Path("out.xml").read_text()

    (none, alone), (one, shared) = tagged(1), tagged(2)
    assert (none, one, alone.count("<s "), shared) == (0, 1, 300, alone)


def test_a_process_that_is_killed_ends_the_run_with_its_cause():
    notes, others = write_folder(Path("notes"), 30, 100), set(multiprocessing.active_children())

    def kill(task, done, total):
        for child in set(multiprocessing.active_children()) - others:
            child.kill()

    with pytest.raises(workbench.WorkbenchError, match="fewer --jobs"):
        workbench.tag(notes, "out.key", jobs=2, progress=kill)
    assert not Path("out.key").exists()


def test_progress_runs_once_from_start_to_end_over_all_the_files():
    notes, steps = write_folder(Path("notes"), 3, 12), []
    workbench.tag(notes, "out.key", progress=lambda *step: steps.append(step))
    size = sum(file.stat().st_size for file in notes.iterdir())
    names, done, totals = zip(*(step for step in steps if step[0].endswith(".txt")), strict=True)
    assert (list(done), done[-1], set(totals)) == (sorted(done), size, {size})
    assert list(dict.fromkeys(names)) == ["0.txt", "1.txt", "2.txt"]


def test_a_terminal_gets_a_bar_that_is_gone_at_the_end(command, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("workbench.cli.options._DELAY_SECONDS", -1)
    said = command("tag", write_folder(Path("notes"), 2, 5), "-o", "out.key").err
    assert "0.txt:" in said and "%|" in said
    assert not said.rstrip("\r").rpartition("\r")[2].strip()


def test_a_folder_gets_a_file_for_each_input_and_a_bad_one_is_left_out(command):
    notes = write_folder(Path("notes"), 2, 3)
    (notes / "deep").mkdir()
    (notes / "deep" / "0.md").write_text("*Dogs* bark.")
    (notes / "bad.txt").write_bytes(bytes(range(256)))
    result = command("parse", notes, "--to", "conllu", "--top", 2, "-o", "out/")
    assert (result.status, result.err.count("\n"), "bad.txt" in result.err) == (1, 1, True)
    written = sorted(file.as_posix() for file in Path("out").rglob("*.*"))
    assert written == ["out/0.txt.conllu", "out/1.txt.conllu", "out/deep/0.md.conllu"]
    alone = command("parse", notes / "1.txt", "--to", "conllu", "--top", 2).out
    assert Path("out/1.txt.conllu").read_text() == alone


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["notes", "-o", "out/"], "Give --to"),
        (["notes", "-o", "notes/out/", "--to", "conllu"], "read next time"),
        (["notes", "notes/0.txt", "-o", "out/", "--to", "keys"], "the output of two"),
        (["notes/0.txt", "notes/0.txt.txt", "-o", "notes", "--to", "text"], "is an input"),
        (["--text", "Hello.", "-o", "out/", "--to", "keys"], "Name the file"),
        (["notes", "missing.txt"], "Cannot read missing.txt"),
    ],
)
def test_a_bad_destination_or_input_is_refused_before_any_work(command, arguments, cause):
    (write_folder(Path("notes"), 1, 1) / "0.txt.txt").write_text("Mine.")
    result = command("tag", *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err
    assert not Path("out").exists()

"""An interrupted run goes on where it stopped, and ends as an unbroken one would."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.corpora import prose, start, wait_for_draft, write_folder
from tests.editing.making import add, decide, sense
from workbench.analysis.analyser import Analyser
from workbench.data.folders import resource, suggestions_folder

FILES, SENTENCES = 4, 30
ALL = FILES * SENTENCES


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("workbench.api.runs._WORTH_A_JOURNAL", 0)
    return write_folder(Path("notes"), FILES, SENTENCES)


@pytest.fixture
def tag(command, notes, monkeypatch):
    """Tags the notes, and counts the sentences analysed. Ctrl+C comes after `stop` of them."""
    analyse = Analyser.analyse

    def call(*arguments, stop=None):
        count = 0

        def counted(analyser, job, encodings):
            nonlocal count
            if stop is not None and count >= stop:
                raise KeyboardInterrupt
            count += len(job.passage)
            return analyse(analyser, job, encodings)

        monkeypatch.setattr(Analyser, "analyse", counted)
        result = command("tag", notes, "--jobs", 1, *arguments)
        assert result.status == (0 if stop is None else 130), result.err
        result.analysed = count
        return result

    return call


def journals():
    return list(suggestions_folder().glob("runs/*"))


def listing():
    return sorted(path.name for path in Path().iterdir())


def contents(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def test_a_run_goes_on_where_it_stopped_and_leaves_nothing_behind(tag):
    Path("out.xml").write_text("last week's")
    first = tag("-o", "out.xml", stop=40)
    assert "run the same again" in first.err
    assert Path("out.xml").read_text() == "last week's"
    second, third = tag("-o", "out.xml", stop=40), tag("-o", "out.xml")
    assert third.err == "workbench: Resuming an earlier run.\n"
    assert first.analysed + second.analysed + third.analysed == ALL
    assert (journals(), listing()) == ([], ["notes", "out.xml"])
    assert Path("out.xml").read_text() == tag("--to", "semcor").out


def test_standard_output_is_given_whole_again(tag):
    first, second = tag("--to", "keys", stop=80), tag("--to", "keys")
    assert first.analysed + second.analysed == ALL
    assert second.out == tag("--to", "keys").out


@pytest.mark.parametrize("output", ["out.key", "out/"])
@pytest.mark.parametrize("change", ["text", "added", "lines", "model", "retrained", "taught"])
def test_nothing_stale_is_resumed(tag, notes, project, change, output):
    shutil.copytree(resource("taggers/decision-list"), "mine")
    (notes / "0.txt").write_text(prose(SENTENCES).replace(". ", ".\n").replace("bank ", "bank\n"))
    options = ["--to", "keys", "--model", "mine"]
    if change == "taught":
        options = ["--to", "csv", "--learn-from", project.path]
    before = tag(*options, stop=40).out
    tag(*options, "-o", output, stop=40)
    match change:
        case "text":  # With the size and the time that it had.
            state, text = (notes / "0.txt").stat(), (notes / "0.txt").read_text()
            (notes / "0.txt").write_text(text.replace("bank", "bark"))
            os.utime(notes / "0.txt", ns=(state.st_atime_ns, state.st_mtime_ns))
        case "added":
            (notes / "0.a.txt").write_text("Dogs bark.")
        case "lines":
            options += ["--sentences", "lines"]
        case "model":
            options += ["--model", "first-sense"]
        case "retrained":
            shutil.copytree(resource("taggers/naive-bayes"), "mine", dirs_exist_ok=True)
        case "taught":
            for sentence in add(project, f"{prose(1)} " * 3):
                decide(project, sentence, sense(5, "bank%1:04:00::"))
    for name in ("2.txt", "3.txt"):  # The rest is beside the point.
        (notes / name).write_text("Cats purr.")
    tag(*options, "-o", output)
    tag(*options, "-o", f"fresh-{output}")
    read = contents if output.endswith("/") else lambda name: Path(name).read_bytes()
    assert read(output) == read(f"fresh-{output}")
    assert not tag(*options).out.startswith(before)


def test_finished_files_stay_unless_they_were_touched(tag, command, notes):
    options = "--to", "raganato", "-o", "out/"
    first = tag(*options, stop=3 * SENTENCES + 15)
    assert sorted(contents("out")) == sorted(
        f"{n}.txt.{kind}" for n in range(3) for kind in ("data.xml", "key.txt")
    )
    kept = Path("out/0.txt.data.xml").stat()
    Path("out/2.txt.key.txt").write_text("cut sh")
    second = tag(*options)
    assert SENTENCES < second.analysed <= 2 * SENTENCES < first.analysed
    assert Path("out/0.txt.data.xml").stat().st_mtime_ns == kept.st_mtime_ns
    command("tag", notes / "2.txt", "-o", "2.txt.data.xml")
    for name in ("2.txt.data.xml", "2.txt.key.txt"):
        assert contents("out")[name] == Path(name).read_bytes()


@pytest.mark.parametrize("damage", ["cut", "zeros", "hole", "row"])
def test_what_a_power_cut_does_to_the_journal_costs_only_time(tag, damage):
    tag("-o", "out.key", stop=80)
    (journal,) = journals()
    data, middle = journal.read_bytes(), journal.stat().st_size // 2
    if damage == "row":
        with closing(sqlite3.connect(journal)) as db, db:
            db.execute("UPDATE result SET body = substr(body, 1, 50) WHERE rowid = 3")
    else:
        holed = data[:middle] + bytes(9000) + data[middle + 9000 :]
        journal.write_bytes(
            {"cut": data[:middle], "zeros": bytes(len(data)), "hole": holed}[damage]
        )
    assert tag("-o", "out.key").analysed > ALL - 80
    assert Path("out.key").read_text() == tag("--to", "keys").out
    assert not journals()


def test_a_run_with_nowhere_to_keep_a_journal_says_so_and_goes_on(tag):
    suggestions_folder().write_text("in the way")
    assert "cannot be resumed" in tag("-o", "out.key").err
    assert Path("out.key").stat().st_size


def test_a_second_run_at_once_leaves_the_first_ones_journal_alone(tag):
    tag("-o", "out.key", stop=80)
    (journal,) = journals()
    with closing(sqlite3.connect(journal)) as first:
        first.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        assert "cannot be resumed" in tag("-o", "out.key").err
    assert tag("-o", "out.key").analysed <= ALL - 80


def test_a_journal_that_nobody_came_back_to_is_deleted(tag):
    tag("-o", "old.key", stop=40)
    os.utime(*journals(), (0, 0))
    tag("-o", "new.key")
    assert not journals()


def test_after_a_kill_there_is_no_output_and_the_next_run_clears_up(tag, notes):
    (notes / "long.txt").write_text(prose(600, ALL))
    with start("tag", notes, "-o", "out.xml", "--jobs", 2) as run:
        wait_for_draft(run, Path("out.xml"))
        run.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
        assert "Traceback" not in run.stderr.read()  # It ends when the other process has gone too.
    assert not Path("out.xml").exists()
    assert 0 < tag("-o", "out.xml").analysed < ALL + 600
    assert listing() == ["notes", "out.xml"]
    assert Path("out.xml").read_text() == tag("--to", "semcor").out

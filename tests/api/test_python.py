"""The documented interface. The manual's examples run too, in `manual/`."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import etree

import workbench
from tests.editing.making import MONEY, RIVER, add

TELESCOPE = "She saw the man with a telescope."


def words_in(svg):
    return [text.text for text in etree.fromstring(svg).iter("{*}text")]


def test_importing_and_asking_for_help_load_no_heavy_library():
    script = (
        "import sys, workbench; own = [m for m in sys.modules if m.startswith('workbench.')];"
        "from workbench.cli.main import run; run(['--help'], None); run(['tag', '-h'], None);"
        "heavy = {'numpy', 'PySide6', 'lxml', 'sqlite3', 'regex', 'dask'} & set(sys.modules);"
        "sys.exit(str([*own, *heavy]) if own or heavy else 0)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_type_checker_sees_the_names_that_a_program_gets():
    tree = ast.parse(inspect.getsource(workbench))
    typed = {
        name.name: node.module
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("workbench.")
        for name in node.names
    }
    assert typed == {name: getattr(workbench, name).__module__ for name in dir(workbench)}
    assert not hasattr(workbench, "analyze")


def test_a_notebook_draws_a_sentence_with_its_links_and_senses():
    (found,) = workbench.analyse("Dogs <b>bark</b> & growl.")
    links = [link.label for link in found.analysis.parse.linkages[0].links]
    words = words_in(found._repr_svg_())
    assert {"Dogs", *links} <= set(words)
    assert any(word.startswith("dog#") for word in words)
    assert isinstance(found, workbench.AnalysedSentence)


def test_a_notebook_draws_only_the_start_of_a_long_list():
    found = workbench.parse("Dogs bark. " * 23)
    words = words_in(found._repr_svg_())
    assert (len(found), words.count("Dogs"), words[-1]) == (23, 20, "And 3 more.")
    assert workbench.analyse(" ")._repr_svg_() is None


def test_sentences_that_are_written_equal_the_commands_output(tmp_path):
    (tmp_path / "a.txt").write_text(TELESCOPE)
    workbench.tag(tmp_path / "a.txt", tmp_path / "tagged.conllu")
    workbench.write(workbench.analyse_files([tmp_path / "a.txt"]), tmp_path / "written.conllu")
    assert (tmp_path / "written.conllu").read_text() == (tmp_path / "tagged.conllu").read_text()


def test_a_bad_file_in_a_folder_gives_a_warning(tmp_path):
    (tmp_path / "a.txt").write_bytes(bytes(99))
    (tmp_path / "b.txt").write_text(TELESCOPE)
    with pytest.warns(UserWarning, match="a.txt is a binary file"):
        assert [found.document for found in workbench.analyse_files(tmp_path)] == ["b.txt"]


def test_a_projects_parse_is_corrected_and_a_conflict_changes_nothing(project):
    (sentence,) = add(project, TELESCOPE)
    assert workbench.correct_parse(project, sentence, reject=[(2, 5)]).analysis.tree[6].head == 4
    workbench.correct_parse(project, sentence, accept=[(1, 2, "S")])
    stored = project.decisions(sentence)
    with pytest.raises(workbench.WorkbenchError, match="conflict"):
        workbench.correct_parse(project, sentence, reject=[(1, 2)])
    assert project.decisions(sentence) == stored
    project.undo()
    (found,) = workbench.sentences(project)
    assert [signed.decision for signed in found.decisions] == [stored[0]]


def test_a_sense_is_chosen_and_taken_back(project):
    (sentence,) = add(project, "The bank closed.")
    bank, _ = workbench.choose_sense(project, sentence, 2, RIVER, MONEY).analysis.targets
    assert bank.decision.keys == (RIVER, MONEY)
    assert not workbench.choose_sense(project, sentence, 2).decisions


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda project: workbench.choose_sense(project, 1, 1, RIVER), "These do: 2, 3"),
        (lambda project: workbench.choose_sense(project, 1, 3, RIVER), "no sense of the VERB"),
        (lambda project: workbench.choose_sense(project, 9, 2, RIVER), "no sentence 9"),
        (lambda project: workbench.correct_parse(project, 1, pos={9: "NOUN"}), "no token 9"),
        (lambda project: workbench.analyse(Path("a.txt")), "analyse_files"),
        (lambda project: workbench.analyse_files(project.path, jobs=0), "0 jobs"),
        (lambda project: workbench.write([], project.path, to="keys"), "is a project"),
    ],
)
def test_a_mistake_names_its_cause(project, call, cause):
    add(project, "The bank closed.")
    with pytest.raises(workbench.WorkbenchError, match=cause):
        call(project)

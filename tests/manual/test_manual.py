"""The manual's examples run, on the tiny files of `stand_ins.py`.

A command that needs what a test cannot have, and any benchmark, has its arguments parsed. One that
is quoted in running text, or has placeholders, has its names and options looked up.
"""

import argparse
import doctest
import re
import runpy
import shutil
import sys
import tomllib

import click
import pytest

import workbench
from tests.manual import examples
from tests.manual.examples import PAGES, ROOT
from tests.manual.stand_ins import write_stand_ins
from workbench.cli.main import commands, run

NOT_RUN = {
    "a public corpus": r"\.zip\b|\.gz\b|noun-groups\.tsv|rg65\.tsv",
    "long training, or its result": r"\bresources/|\bmy-model\b",
    "a large download": r"\bbest\b",
    "a cluster, as in test_cluster.py": r"--scheduler",
    "a desktop to change": r"^desktop",
}
OTHER_PROGRAMS = {"cd", "dask", "git", "pip", "pipx", "sudo", "udeval", "uv"}
"""Their arguments are not ours to check."""
PLACEHOLDER = re.compile(r"\[.*|[A-Z]{3,}(\.\.\.)?")


def pages_with(find):
    return pytest.mark.parametrize("page", list(filter(find, PAGES)), ids=lambda page: page.name)


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stand-ins")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORKBENCH_HOME", str(tmp_path_factory.mktemp("home")))
        write_stand_ins(folder)
    return folder


@pytest.fixture
def among_stand_ins(stand_ins, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(stand_ins, tmp_path / "work"))


def command_named(words):
    """The innermost command that the words begin with, and the rest of them."""
    command = commands
    while words and words[0] in getattr(command, "commands", ()):
        command, words = command.commands[words[0]], words[1:]
    return command, words


def check_names(words):
    command, rest = command_named(words)
    options = {name for p in command.get_params(click.Context(command)) for name in p.opts}
    named = {word.strip("[].") for word in rest}
    assert {word for word in named if re.match(r"--?[a-z]", word)} - {"--help"} <= options, words
    if isinstance(command, click.Group) and rest:
        assert not re.fullmatch(r"[a-z][a-z-]*", rest[0]), f"{words} names no command"


def any_path(kind, value, *context):
    """In place of click's check that a file exists."""
    return kind.coerce_path_result(value)


class Parsed(BaseException):
    """Stops a script as soon as it has accepted its arguments."""


def check_script(words, monkeypatch):
    module = words[0] == "-m"
    name, *arguments = words[module:]
    path = ROOT / (name.replace(".", "/") if module else name)
    path = path / "__main__.py" if path.is_dir() else path.with_suffix(".py")
    assert path.is_file(), words
    if "benchmarks" not in path.parts or not arguments:
        return
    assert re.search("argparse|click", path.read_text("utf-8")), f"{name} parses no arguments"
    parse_args = argparse.ArgumentParser.parse_args

    def stop(parser, *more):
        if isinstance(parser, argparse.ArgumentParser):
            parse_args(parser, *more)
        raise Parsed

    with monkeypatch.context() as patch, pytest.raises(Parsed):
        patch.setattr(argparse.ArgumentParser, "parse_args", stop)
        patch.setattr(click.Command, "invoke", stop)
        patch.setattr(click.Path, "convert", any_path)
        patch.setattr(sys, "argv", [name, *arguments])
        if module:
            patch.delitem(sys.modules, name, raising=False)
            runpy.run_module(name, run_name="__main__")
        else:
            patch.syspath_prepend(path.parent)
            runpy.run_path(str(path), run_name="__main__")


@pages_with(examples.shell_commands)
def test_the_commands_work(page, among_stand_ins, monkeypatch, capsys):
    for program, *words in examples.shell_commands(page):
        if program.startswith("python"):
            check_script(words, monkeypatch)
        elif program != "workbench":
            assert program.rpartition("/")[2] in OTHER_PROGRAMS
        elif any(map(PLACEHOLDER.fullmatch, words)):
            check_names(words)
        elif any(re.search(sign, " ".join(words)) for sign in NOT_RUN.values()):
            command, rest = command_named(words)
            with monkeypatch.context() as patch:
                patch.setattr(click.Path, "convert", any_path)
                command.make_context("workbench", rest)
        else:
            assert run(words, lambda paths: 0) == 0, (words, capsys.readouterr().err)


@pages_with(examples.quoted_commands)
def test_the_commands_in_running_text_exist(page, monkeypatch):
    for program, *words in examples.quoted_commands(page):
        if program == "workbench":
            check_names(words)
        else:
            check_script(words, monkeypatch)


@pages_with(lambda page: examples.blocks(page, "python"))
def test_the_python_examples_run_and_give_what_they_show(page, among_stand_ins):
    names = {"__name__": "__main__"}
    for block in examples.blocks(page, "python"):
        if ">>>" in block:
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
            names = test.globs
        else:
            exec(compile(block, page.name, "exec"), names)


def test_no_command_escapes_in_an_unmarked_block():
    assert [line for page in PAGES for line in examples.unmarked_commands(page)] == []


def test_every_command_option_and_python_name_is_in_the_manual():
    command_line, python = (
        (ROOT / "docs" / name).read_text("utf-8") for name in ("command-line.md", "python.md")
    )
    options = [p.opts[0] for name in ("tag", "parse") for p in commands.commands[name].params]
    wanted = [*commands.commands, *(option for option in options if option.startswith("-"))]
    assert [word for word in wanted if f"`{word}" not in command_line] == []
    assert [name for name in workbench.__all__ if not re.search(rf"[`.]{name}\b", python)] == []


def test_every_link_in_the_manual_leads_somewhere():
    for page in (*PAGES, ROOT / "CHANGELOG.md", ROOT / "NOTICE.md"):
        for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            assert not anchor or anchor in examples.anchors(target), f"{page.name}: {name}#{anchor}"


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    index = readme.read_text("utf-8").partition("## The manual")[2]
    assert [page.name for page in pages if f"(docs/{page.name})" not in index] == []


def test_the_pages_that_the_source_cites_exist():
    for folder in ("workbench", "resources", "packaging", "tests"):
        for path in (ROOT / folder).rglob("*"):
            if path.suffix in {".py", ".txt", ".toml", ".tsv"}:
                for name in re.findall(rb"\bdocs/[\w-]+\.md", path.read_bytes()):
                    assert (ROOT / name.decode()).exists(), path


def test_the_changelog_opens_with_this_release():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert (ROOT / "CHANGELOG.md").read_text("utf-8").startswith(f"# Changelog\n\n## {version}\n")

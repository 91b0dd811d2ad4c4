"""The sample's hints, the guides, and the names of keys."""

import ast
import re
from pathlib import Path

import workbench.gui
from workbench.gui.actions import help_dialog
from workbench.gui.help.hints import HINTS, HintsBanner
from workbench.gui.keys import with_keys


def test_the_hints_follow_a_newcomer_through_the_first_sentence(user):
    window = user.start()
    user.click_button("Try the sample")
    hints, arc = window.component(HintsBanner), user.view.arc
    assert f"the arc {arc.link.label} from" in hints.message.text()
    user.click_arc(arc)
    assert "“painted”" in hints.message.text()
    user.press("Return")
    assert "“crane”" in hints.message.text()
    user.press("5")
    assert hints.title.text() == "4 of 5 · Confirm the rest"
    user.press("Ctrl+Return")
    assert (window.place.index, hints.step) == (1, len(HINTS) - 1)
    assert hints.isVisible()
    user.click_button("Close", hints)
    user.press("Return")
    assert hints.isHidden()


def test_the_sample_and_the_users_texts_never_share_a_project(user, tmp_path):
    window = user.start_on("The dog barked.")
    user.press("Return", "Ctrl+Shift+F6")
    assert [document.name for document in window.desk.documents] == ["sample.txt"]
    assert [work.name for work in window.files.unsaved()] == ["text.txt"]
    window.files.open([tmp_path / "text.txt"])
    user.wait()
    assert [document.name for document in window.desk.documents] == ["text.txt"]
    assert window.component(HintsBanner).isHidden()


def test_help_finds_a_key_and_runs_its_command(user):
    window = user.start_on("The dog barked.")
    user.press("F1")
    user.type("arc reject sentence")
    assert [row.keys for row in window.component(help_dialog).keys.table.rows] == [
        with_keys("[Del] or [Shift+Backspace]")
    ]
    user.press("F1", "Ctrl+A")
    user.type("work on trees")
    user.press("Return")
    assert window.place.layers == "links" and window.component(help_dialog).isHidden()


def test_help_finds_a_link_type_by_a_full_label_or_its_meaning(user):
    links = user.start().component(help_dialog).links
    user.press("Shift+F1")
    user.type("Ds**c")
    assert links.title.text().startswith("D")
    assert "determiner" in links.title.text()
    user.press("Ctrl+A")
    user.type("object")
    assert links.table.current == "O"


def test_keys_take_the_systems_names(monkeypatch):
    def as_on_macos(key):
        return key.replace("Ctrl+", "⌘").replace("Shift+", "⇧").replace("Return", "↵")

    monkeypatch.setattr("workbench.gui.keys._native", as_on_macos)
    assert with_keys("[Ctrl+Z], [Shift+click] and [Enter]") == "⌘Z, ⇧click and ↵"


def test_no_sentence_names_a_modifier_that_macos_calls_otherwise():
    def sentences(file):
        nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
        return [t for t in texts if isinstance(t, str) and re.search(r"(^| )[a-z]+\b", t)]

    texts = [
        t for file in Path(workbench.gui.__file__).parent.rglob("*.py") for t in sentences(file)
    ]
    assert any("[Ctrl+Z]" in text for text in texts)
    assert [t for t in texts if re.search(r"\b(Ctrl|Alt|Shift)\b", re.sub(r"\[.+?]", "", t))] == []

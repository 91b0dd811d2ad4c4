import json

from workbench.model.decisions import PosDecision

TEXT = "She saw the man with a telescope. They fish near the bank. He broke the high school window."


def context(user, word):
    return next(row[2] for row in user.rows("Contexts") if row[0] == word)


def test_from_a_text_file_to_a_tagged_corpus(user, tmp_path):
    (tmp_path / "story.txt").write_text(TEXT)
    window = user.start()
    user.click_button("Open a text")
    user.type("story.txt")
    user.press("Return")
    assert window.windowTitle() == "story.txt - Sense Workbench"

    # Whichever word the preposition hangs from, a click takes it away from there.
    owner = "saw" if "with(telescope)" in context(user, "saw") else "man"
    before, old_context = user.parse.count, context(user, "telescope")
    user.click_arc(user.arcs(owner, "with")[0])
    assert 0 < user.parse.count < before
    assert window.action_bars.linkage.text() == f"Linkage 1 of {user.parse.count}"
    assert [arc.look for arc in user.arcs(owner, "with")] == ["rejected"]
    assert context(user, "telescope") != old_context
    rejected = user.parse.count

    user.press("PgDown")
    user.click_word("bank")
    assert window.senses.list.rows[0].key == "bank%1:17:01::"
    user.press("Ctrl+P")
    user.type("verb")
    user.press("Return")
    assert {row.key.partition("%")[2][0] for row in window.senses.list.rows} == {"2"}
    user.press("Ctrl+P")
    user.type("noun")
    user.press("Return", "2")
    assert user.state.sentence.text.startswith("He broke")

    user.click_cell("Collocations", ["high | school"], "✓ Choose")
    assert user.target("school").lemma == "school"
    user.click_cell("Collocations", ["high school"], "✓ Choose")
    assert window.senses.title.text() == "high school"
    user.press("Return")
    assert user.selected == "window"
    user.press("3", "Ctrl+Z")
    assert (user.selected, user.target("window").decision) == ("window", None)

    user.press("Ctrl+S")
    user.type("story.wbp")
    user.press("Return")
    window = user.start(tmp_path / "story.wbp")
    assert user.target("school").decision.lemma == "high_school"
    user.press("PgUp")
    assert PosDecision(user.token("bank"), "NOUN") in user.state.decisions
    user.press("PgUp")
    assert user.parse.count == rejected

    user.press("Ctrl+E")
    user.type("JSON")
    user.press("Return")
    first, *rest = map(json.loads, (tmp_path / "story-tagged.jsonl").read_text().splitlines())
    assert first["linkages"] == rejected
    targets = [target for sentence in (first, *rest) for target in sentence["targets"]]
    assert {t["sense"] for t in targets if t["source"] == "human"} == {
        "bank%1:14:00::",
        "high_school%1:14:00::",
    }
    assert next(t for t in targets if t["lemma"] == "window")["source"] == "model"
    assert "story-tagged.jsonl" in window.notes.message.text()

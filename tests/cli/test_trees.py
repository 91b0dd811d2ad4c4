"""The options of `parse` and `tag` for dependency trees."""

import pytest

TELESCOPE = "--text", "I saw the man with the telescope."


def test_a_head_is_the_users_and_its_relation_the_models(command):
    (found,) = command("parse", *TELESCOPE, "--head", "7=2", "--head", "4=2:obj").objects
    assert found["tree"][3] == {"head": 2, "relation": "obj", "source": "human"}
    arc = found["tree"][6]
    assert (arc["head"], arc["source"], arc["relation_source"]) == (2, "human", "model")


def test_with_no_links_there_is_a_tree_and_local_contexts(command):
    (found,) = command("tag", *TELESCOPE, "--no-links").objects
    assert "links" not in found
    assert found["tree"][0]["relation"] == "nsubj"
    assert found["targets"][0]["context"]


def test_an_export_can_skip_the_links_or_read_its_trees_off_them(command, tmp_path):
    (text := tmp_path / "a.txt").write_text(TELESCOPE[1], "utf-8")
    command("import", path := tmp_path / "a.wbp", text)
    usual, alone, read_off = (
        command("export", path, *options.split()).objects[0]
        for options in ("", "--no-links", "--tree-from linkage")
    )
    assert "links" in usual and "links" not in alone
    assert alone["tree"] == usual["tree"]
    assert [found["tree"][0]["source"] for found in (usual, read_off)] == ["model", "linkage"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--head 7", "is no arc"),
        ("--head 7=7", "its own head"),
        ("--reject-head 7=9", "no token 9"),
        ("--head 7=2:oblique", "no relation oblique"),
        ("--head 7=0:obl", "the root"),
        ("--head 7=2 --head 7=4", "conflict: head 7=2; head 7=4"),
        ("--head 7=2 --head 2=7", "conflict: head 7=2; head 2=7"),
        ("--head 7=0 --head 2=0", "conflict"),
        ("--head 7=2 --reject-head 7=2", "conflict: head 7=2; reject-head 7=2"),
        ("--no-links --tree-from linkage", "no linkage"),
        ("--no-links --to penn", "links are off"),
    ],
)
def test_options_that_cannot_hold_are_refused(command, options, cause):
    result = command("parse", *TELESCOPE, *options.split())
    assert result.status
    assert cause in result.err

import pytest

from tests.conftest import INPUTS
from tests.formats.test_folders import NOTE, TEXTS, mixed_folder

SATELLITES = INPUTS / "reported" / "satellite-1.data.xml"


def test_tag_reads_a_folders_texts_and_names_the_rest(command, tmp_path):
    result = command("tag", mixed_folder(tmp_path))
    assert sorted(sentence["document"] for sentence in result.objects) == TEXTS
    assert result.err.count(f"workbench: {NOTE}\n") == 1


@pytest.mark.filterwarnings("always:Left out")
def test_import_does_likewise(command, tmp_path):
    result = command("import", tmp_path / "work.wbp", mixed_folder(tmp_path))
    assert result.status == 0
    assert f"workbench: {NOTE}\n" in result.err
    assert "documents 3," in result.err


def test_a_tagger_trained_on_ufsacs_keys_answers_with_wordnets(command, tmp_path):
    assert command("train", "naive-bayes", SATELLITES, "-o", tmp_path / "made").status == 0
    (sentence,) = command(
        "tag", "--text", "An ancient bridge.", "--model", tmp_path / "made"
    ).objects
    ancient = next(target for target in sentence["targets"] if target["lemma"] == "ancient")
    assert ancient["sense"] == "ancient%5:00:00:old:02"
    assert not any("%3" in sense["key"] for sense in ancient["senses"])


def test_a_word_with_a_footnote_mark_gets_its_sense(command):
    (sentence,) = command("tag", INPUTS / "reported" / "notemark-word-1.txt").objects
    assert sentence["targets"][0]["sense"].startswith("harvest%1")

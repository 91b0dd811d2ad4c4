"""`workbench train vectors`, on a few sentences."""

import shutil
import zipfile

import pytest

from workbench.neural.weights import WEIGHTS, model_folder
from workbench.training.semcor import SemcorTag, TaggedSentence
from workbench.training.tuning import training

SHORE, FIRM = "bank%1:17:01::", "bank%1:14:00::"
TEXT = "She went to the bank ."


def sense_of_bank(command, model):
    (sentence,) = command("tag", "--text", TEXT, "--model", model).objects
    return next(target["sense"] for target in sentence["targets"] if target["lemma"] == "bank")


@pytest.fixture
def semcor(tmp_path):
    def sentence(before, key):
        words = "".join(f"<wf>{word}</wf>" for word in before.split())
        return f'<s>{words}<wf lemma="bank" lexsn="{key.partition("%")[2]}">bank</wf></s>'

    text = sentence("We fished from the", SHORE) + sentence("We fished from the", FIRM)
    with zipfile.ZipFile(tmp_path / "semcor.zip", "w") as archive:
        archive.writestr("semcor/brown1/tagfiles/br-a12.xml", f"<contextfile>{text}</contextfile>")
    return tmp_path / "semcor.zip"


def test_examples_change_the_sense_and_a_second_run_gives_the_same_weights(
    command, semcor, tmp_path, monkeypatch
):
    tags = (SemcorTag(4, 5, "bank", (SHORE,)),)
    texts = [TEXT, "He drove to the bank .", "They paid at the bank ."] * 100
    examples = [TaggedSentence(tuple(text.split()), tags) for text in texts]
    monkeypatch.setattr(training, "written_examples", lambda: examples)
    model = shutil.copytree(model_folder("fast"), tmp_path / "model")
    assert sense_of_bank(command, "fast") != SHORE

    assert command("train", "vectors", semcor, "-o", model).status == 0
    assert sense_of_bank(command, model) == SHORE
    first = (model / WEIGHTS).read_bytes()
    command("train", "vectors", semcor, "-o", model)
    assert (model / WEIGHTS).read_bytes() == first


def test_a_folder_with_no_model_and_other_corpora_are_refused(command, semcor, tmp_path):
    assert "holds no model" in command("train", "vectors", semcor, "-o", tmp_path / "new").err
    (other := tmp_path / "ALL.data.xml").write_text("<corpus/>")
    assert "Give semcor.zip" in command("train", "vectors", other, "-o", tmp_path).err
    (tmp_path / WEIGHTS).touch()
    assert "is not MASC" in command("train", "vectors", semcor, other, "-o", tmp_path).err

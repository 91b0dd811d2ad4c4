"""`workbench train RECIPE` from the corpora's files to a model that tags."""

import hashlib
import json
import zipfile
from functools import partial

import pytest

from tests.training.tiny_encoders import save_encoder, synsets_of
from workbench.data.encoders import ENCODER_FILES
from workbench.training.encoder import training

RECIPE = """
name = "tiny"
encoder = "ours/tiny-bert"
layers = [2, 3]
rank = 4
sense_size = 16
syntax_size = 32
arc_size = 16
width = 128
passage = 10
steps = 60
steady = 0.5
seed = 1
dropout = 0.0
rows = { semcor = 1, treebank = 1 }
rates = { encoder = 0.02, heads = 0.02, synsets = 0.02 }
losses = { senses = 1.0, upos = 1.0, heads = 1.0, relations = 1.0, roles = 1.0, joins = 1.0 }
"""
# Neither is the first sense, and only the context tells them apart.
SENSES = {"The bass swam": "bass%1:05:00::", "A bass boomed": "bass%1:06:02::"}
TREE = [("DET", 2, "det"), ("NOUN", 3, "nsubj"), ("VERB", 0, "root")]


def write_corpora(folder):
    tagged, trees = "", ""
    for text, key in [*SENSES.items()] * 10:
        article, noun, verb = text.split()
        sense = f'lemma="bass" lexsn="{key.partition("%")[2]}"'
        tagged += f"<s><wf>{article}</wf><wf {sense}>{noun}</wf><wf>{verb}</wf></s>"
        for n, (form, (upos, head, relation)) in enumerate(zip(text.split(), TREE, strict=True), 1):
            trees += f"{n}\t{form}\t_\t{upos}\t_\t_\t{head}\t{relation}\t_\t_\n"
        trees += "\n"
    with zipfile.ZipFile(folder / "semcor.zip", "w") as archive:
        for name in "br-a01", "br-a12":  # The second is held out, for calibration.
            document = f"<contextfile>{tagged}</contextfile>"
            # With a fixed date, or each run would leave another dataset in the cache.
            archive.writestr(zipfile.ZipInfo(f"semcor/brown1/tagfiles/{name}.xml"), document)
    (folder / "trees.conllu").write_text(trees)
    return folder / "semcor.zip", folder / "trees.conllu"


@pytest.fixture
def encoder(tmp_path, monkeypatch):
    folder = save_encoder("bert", tmp_path / "encoders" / "tiny-bert")
    monkeypatch.setenv("WORKBENCH_ENCODERS", str(folder.parent))
    monkeypatch.setattr(training, "SynsetIndex", partial(synsets_of, "bass"))
    return folder


def test_a_recipe_trains_a_model_that_tags_and_is_pinned_to_its_encoder(command, encoder, tmp_path):
    recipe, model = tmp_path / "tiny.toml", tmp_path / "model"
    recipe.write_text(RECIPE)
    trained = command("train", recipe, *write_corpora(tmp_path), "-o", model)
    assert trained.status == 0, trained.err

    for text, key in SENSES.items():
        (sentence,) = command("tag", "--text", text, "--model", model).objects
        assert [t["sense"] for t in sentence["targets"] if t["lemma"] == "bass"] == [key]

    assert json.loads((model / "model.json").read_text())["encoder_pin"]["sha256"] == {
        name: hashlib.sha256((encoder / name).read_bytes()).hexdigest() for name in ENCODER_FILES
    }

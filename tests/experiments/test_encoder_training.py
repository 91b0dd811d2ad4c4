"""Training on a tiny encoder with random weights. Skipped without the `train` extra."""

import json
import shutil
from collections import Counter

import msgspec
import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from scipy import sparse

from workbench.data.sources import encoder_folder
from workbench.experiments.encoder.batches import Batch, cut
from workbench.experiments.encoder.corpora import Corpora
from workbench.experiments.encoder.lessons import Choice, Lesson
from workbench.experiments.encoder.recipe import read_recipe
from workbench.lexicon.wordnet import load_wordnet
from workbench.neural.bert import Bert
from workbench.neural.model import load_model
from workbench.neural.pieces import Splitter

torch = pytest.importorskip("torch")

from workbench.experiments.encoder.export import export  # noqa: E402
from workbench.experiments.encoder.heads import Network, SenseVectors  # noqa: E402
from workbench.experiments.encoder.steps import Trainer  # noqa: E402

SHIPPED = read_recipe("fast")
RECIPE = msgspec.structs.replace(
    SHIPPED, layers=(1, 2), rank=4, sense_size=16, syntax_size=32, arc_size=16, steps=80,
    rates=dict.fromkeys(SHIPPED.rates, 0.01),
)  # fmt: skip
RELATIONS = ("dep", "det", "nsubj", "root")


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder, real = tmp_path_factory.mktemp("encoder"), encoder_folder(SHIPPED.encoder)
    chance, sizes = np.random.default_rng(0), {384: 24, 1536: 48}
    weights = {
        name: chance.normal("Norm.weight" in name, 0.2, [sizes.get(n, n) for n in values.shape])
        for name, values in load_file(real / "model.safetensors").items()
    }
    save_file({n: w.astype(np.float32) for n, w in weights.items()}, folder / "model.safetensors")
    config = json.loads((real / "config.json").read_text())
    (folder / "config.json").write_text(
        json.dumps(config | {"hidden_size": 24, "num_attention_heads": 2})
    )
    shutil.copyfile(real / "tokenizer.json", folder / "tokenizer.json")
    return folder


@pytest.fixture(scope="module")
def text():
    senses = load_wordnet().ordinals("bank", "NOUN")
    shore, firm = ([Choice(1, 2, senses, (sense,), (0,) * len(senses))] for sense in senses[:2])
    tree = {"upos": [5, 7, 15], "heads": [2, 3, 0], "relations": RELATIONS[1:]}
    return [
        Lesson(["The", "bank", "crumbled"], shore, [0, 1, 1], [(0, 2, False)], **tree),
        Lesson(["A", "bank", "refinances", "us"], firm, [0, 1, 2, 3], [(2, 4, True)]),
    ]


@pytest.fixture(scope="module")
def splitter(encoder):
    return Splitter(encoder / "tokenizer.json")


def new_trainer(encoder, text):
    senses = list(text[0].choices[0].senses)
    rows = np.full(len(load_wordnet().sense_keys), -1)
    rows[senses] = range(len(senses))
    glosses = np.random.default_rng(0).normal(size=(len(senses), 8))
    torch.manual_seed(0)
    vectors = SenseVectors(glosses, sparse.eye_array(len(senses), dtype="f", format="csr"), RECIPE)
    return Trainer(Network(RECIPE, Bert(encoder), vectors, rows, RELATIONS))


def test_a_resumed_run_ends_where_an_unbroken_one_does(encoder, text, splitter, tmp_path):
    batch = Batch([cut(text, splitter)])
    unbroken, resumed = new_trainer(encoder, text), new_trainer(encoder, text)
    for _ in range(3):
        unbroken.learn(batch)
    unbroken.save(tmp_path / "checkpoint")
    resumed.resume(tmp_path / "checkpoint")
    assert [unbroken.learn(batch) for _ in range(3)] == [resumed.learn(batch) for _ in range(3)]


def test_padding_and_neighbours_in_a_batch_change_no_score(encoder, text, splitter):
    network = new_trainer(encoder, text).network.eval()
    short, long = cut(text, splitter, limit=1)
    alone, together = (network(Batch(groups)) for groups in ([[short]], [[long], [long, short]]))
    assert torch.allclose(alone["upos"].scores, together["upos"].scores, atol=0.02)


def test_the_exported_model_gives_what_the_network_learned(
    encoder, text, splitter, tmp_path, monkeypatch
):
    trainer, batch, wordnet = (
        new_trainer(encoder, text),
        Batch([cut(text, splitter)]),
        load_wordnet(),
    )
    losses = [trainer.learn(batch) for _ in range(30)]
    assert all(losses[-1][task] < losses[0][task] for task in RECIPE.losses)
    export(trainer.network, Corpora({}, [], Counter(), RELATIONS), wordnet, splitter, tmp_path)
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("workbench.neural.model.encoder_folder", lambda *_: encoder)
    first, second = load_model(tmp_path).read([lesson.forms for lesson in text])

    senses = text[0].choices[0].senses
    # Export adds a bonus for WordNet's order, which training never sees.
    odds = [r.senses([([1], senses)])[0] * np.arange(1, 11) ** 0.5 for r in (first, second)]
    joined = np.concatenate([first.joined([(0, 2)]), second.joined([(2, 4)])])
    exported = {
        "senses": odds / np.sum(odds, axis=1, keepdims=True),
        "upos": np.exp(first.upos),
        "heads": np.exp(first.heads),
        "relations": np.exp(first.relations([1, 2, 3], text[0].heads)),
        "roles": np.exp(np.concatenate([first.roles, second.roles])),
        "joins": np.stack([1 - joined, joined], axis=1),
    }
    learned = trainer.network(batch)
    for task, chances in exported.items():
        expected = learned[task].scores.float().softmax(1).detach().cpu().numpy()
        assert chances == pytest.approx(expected, abs=0.03), task

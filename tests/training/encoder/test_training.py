"""Training on tiny encoders with random weights."""

from collections import Counter
from itertools import islice

import msgspec
import numpy as np
import pytest
import torch
import transformers

from tests.training.tiny_encoders import save_encoder, synsets_of
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import silent
from workbench.neural.model import load_model
from workbench.training.encoder import training
from workbench.training.encoder.dataset import build_dataset
from workbench.training.encoder.examples import Example, SenseLabel
from workbench.training.encoder.recipe import read_recipe
from workbench.training.encoder.wordnet_examples import gloss_example

SMALL = {
    "layers": (2, 3), "rank": 4, "sense_size": 16, "syntax_size": 32, "arc_size": 16, "width": 128,
    "steps": 40, "length_penalty": 0,
    "rows": {"text": 1}, "rates": dict.fromkeys(("encoder", "heads", "synsets"), 0.02),
}  # fmt: skip
SHORE, FIRM = ["The", "bank", "crumbled"], ["A", "bank", "refinances", "us"]


def recipe(shipped, kind, **changes):
    return msgspec.structs.replace(read_recipe(shipped), encoder=kind, **SMALL | changes)


def teacher(kind="bert", **changes):
    return recipe("teacher-e5", kind, name=kind, gloss_rows=3, **changes)


@pytest.fixture(scope="module")
def encoders(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoders")
    for kind in ("bert", "roberta", "modernbert"):
        save_encoder(kind, folder / kind)
    return folder


@pytest.fixture(scope="module")
def corpus():
    """A dataset of two sentences, over the synsets of one word."""
    wordnet = load_wordnet()
    synsets, senses = synsets_of("bank", wordnet), wordnet.ordinals("bank", "NOUN")
    shore, firm = ([SenseLabel(1, 2, senses, (sense,))] for sense in senses[:2])
    tree = {"upos": [5, 7, 15], "heads": [2, 3, 0], "relations": ["det", "nsubj", "root"]}
    text = [
        Example(SHORE, shore, [0, 1, 1], [(0, 2, False)], **tree),
        Example(FIRM, firm, [0, 1, 2, 3], [(2, 4, True)]),
    ]
    glosses = [gloss_example(wordnet.synset(number), wordnet) for number in synsets.numbers]
    headed = [
        SenseLabel(0, 1, senses, (sense,))
        for sense in sorted(senses, key=wordnet.sense_synsets.item)
    ]
    sources = {
        "text": [text] * 10,
        "held_out": [text],
        "glosses": [
            [Example(["bank", *g.forms[1:]], [c])] for g, c in zip(glosses, headed, strict=True)
        ],
        "untagged": [[Example(SHORE), Example(FIRM)]],
    }
    return build_dataset(sources, Counter(), wordnet), synsets


@pytest.fixture(autouse=True)
def _tiny_world(encoders, corpus, monkeypatch, tmp_path):
    wordnet, (dataset, synsets) = load_wordnet(), corpus
    monkeypatch.setenv("WORKBENCH_ENCODERS", str(encoders))
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(training, "load_wordnet", lambda _: wordnet)
    monkeypatch.setattr(training, "SynsetIndex", lambda _: synsets)
    monkeypatch.setattr(training, "read_corpora", lambda *_: (dataset, "digest"))


@pytest.mark.parametrize("kind", ["bert", "roberta", "modernbert"])
def test_packed_passages_are_read_as_the_encoders_makers_read_each_alone(kind, encoders, corpus):
    trainer = training.new_trainer(teacher(kind), *corpus, [], silent)
    batch = trainer.loader.batch([[(1, 2), (2, 5)]])
    passages = torch.tensor(batch.passages).view(batch.shape)
    ours = trainer.network.encoder(batch, passages[:, :, None] == passages[:, None])[-1]
    original = transformers.AutoModel.from_pretrained(encoders / kind)
    theirs = original(torch.tensor(batch.ids[batch.passages == 1])[None]).last_hidden_state[0]
    assert torch.allclose(ours[passages == 1].float(), theirs, atol=0.1)


def test_a_resumed_run_ends_where_an_unbroken_one_does(corpus, tmp_path):
    unbroken, resumed = (training.new_trainer(teacher(), *corpus, [], silent) for _ in range(2))
    steps = list(islice(unbroken.loader.steps(), 6))
    for rows in steps[:3]:
        unbroken.train_step(rows)
    unbroken.save(tmp_path / "checkpoint")
    resumed.resume(tmp_path / "checkpoint")
    assert list(map(unbroken.train_step, steps[3:])) == list(map(resumed.train_step, steps[3:]))


@pytest.mark.parametrize("kind", ["bert", "modernbert"])
def test_the_exported_model_gives_what_the_network_learned(kind, corpus, tmp_path):
    trainer = training.new_trainer(teacher(kind, steps=12), *corpus, [], silent)
    training.run(trainer, tmp_path, silent)
    first, second = load_model(tmp_path).read_apart([[SHORE, FIRM]])
    network, batch = trainer.network, trainer.loader.batch([[(0, 2)]])
    outputs, slots = network(batch), batch.slots
    heads = outputs.heads[slots[:3]][:, slots[:3]]
    by_number = torch.cat([heads.diag()[:, None], heads - 1e4 * torch.eye(3)], dim=1)
    arcs = network.relation_scores(outputs, torch.full([len(batch.ids)], slots[2]))
    joins = network.join_scores(outputs, *torch.tensor(slots[[[5], [6]]]))
    joined = second.joined([(2, 4)])
    for exported, learned in [
        (first.upos, outputs.upos[slots[:3]]),
        (second.roles, outputs.roles[slots[3:]]),
        (first.heads, by_number),
        (first.relations([1, 2, 3], [3, 3, 0]), arcs[slots[:3]]),
        (np.log([1 - joined, joined]).T, joins),
    ]:
        assert np.exp(exported) == pytest.approx(learned.softmax(1).detach().numpy(), abs=0.04)
    assert first.word_vector([1]) @ outputs.words[slots[1]].detach().numpy() == pytest.approx(
        outputs.words[slots[1]].norm().item(), rel=0.01
    )


def test_a_model_learns_senses_and_trees_from_its_teachers_alone(corpus, monkeypatch, tmp_path):
    teachers = {kind: teacher(kind, steps=70) for kind in ("roberta", "modernbert")}
    monkeypatch.setattr(training, "read_recipe", teachers.get)
    losses = {task: 1 for task in read_recipe("fast").losses if task not in ("senses", "heads")}
    student = recipe("fast", "bert", teachers=tuple(teachers), rows={"untagged": 1}, losses=losses)
    training.train(student, [], tmp_path / "student")
    outputs = load_model(tmp_path / "student").read_apart([[SHORE, FIRM]])
    dataset, synsets = corpus
    entry = dataset.sense_labels[0, 2]
    senses = synsets.entry_senses[slice(*synsets.entry_starts[entry : entry + 2])]
    assert [output.senses([([1], senses)])[0].argmax() for output in outputs] == [0, 1]
    assert outputs[0].heads.argmax(axis=1).tolist() == [2, 3, 0]

    with pytest.raises(WorkbenchError, match="asks for rows of poems"):
        training.train(msgspec.structs.replace(student, rows={"poems": 1}), [], tmp_path / "other")
    with pytest.raises(WorkbenchError, match="another recipe"):
        training.train(msgspec.structs.replace(student, rank=2), [], tmp_path / "student")

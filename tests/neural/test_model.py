import shutil
import subprocess
import sys

import numpy as np
import pytest

from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.model.tags import UPOS
from workbench.neural.model import load_model
from workbench.neural.output import ROLES
from workbench.neural.weights import DESCRIPTION, WEIGHTS, fingerprint, model_folder


@pytest.fixture(scope="module")
def model():
    return load_model()


def read(model, sentence):
    return model.read([sentence.split()])[0]


def tags(output):
    return " ".join(UPOS[tag] for tag in output.upos.argmax(axis=1))


def test_tags_follow_context_and_capitals(model):
    assert tags(read(model, "Then Bill paid the bill .")) == "ADV PROPN VERB DET NOUN PUNCT"
    assert tags(read(model, "They book a room .")) == "PRON VERB DET NOUN PUNCT"


def test_each_sentence_of_a_passage_has_its_own_tree(model):
    _, output = model.read([s.split() for s in ("It rained .", "The old farmer sold his cow .")])
    heads = output.heads.argmax(axis=1)
    relations = output.relations(range(1, 8), heads).argmax(axis=1)
    assert heads.tolist() == [3, 3, 4, 0, 6, 4, 4]
    names = " ".join(output.relation_names[relation] for relation in relations)
    assert names == "det amod nsubj root nmod:poss obj punct"
    assert np.allclose(np.exp(output.heads).sum(axis=1), 1, atol=1e-5)


@pytest.mark.parametrize(
    ("sentence", "at", "lemma", "key"),
    [
        ("We fished from the muddy bank of the river .", 5, "bank", "bank%1:17:01::"),
        ("The central bank cut interest rates .", 2, "bank", "bank%1:14:00::"),
        ("The plant has green leaves and deep roots .", 1, "plant", "plant%1:03:00::"),
        ("The plant employs nine hundred steel workers .", 1, "plant", "plant%1:06:01::"),
    ],
)
def test_context_chooses_the_sense(model, sentence, at, lemma, key):
    wordnet = load_wordnet()
    (probabilities,) = read(model, sentence).senses([([at], wordnet.ordinals(lemma, "NOUN"))])
    assert wordnet.keys(lemma, "NOUN")[probabilities.argmax()] == key
    assert probabilities.sum() == pytest.approx(1)


def test_questions_asked_together_get_the_answers_that_they_would_alone(model):
    wordnet, output = load_wordnet(), read(model, "She gave up her oboe lessons .")
    entries = {(1, 2): ("give_up", "VERB"), (4,): ("oboe", "NOUN"), (5,): ("lesson", "NOUN")}
    instances = [(tokens, wordnet.ordinals(*entry)) for tokens, entry in entries.items()]
    together = output.senses(instances)
    assert together[1].tolist() == [1]
    for instance, probabilities in zip(instances, together, strict=True):
        assert np.allclose(output.senses([instance])[0], probabilities)


def test_uses_in_one_sense_have_the_closer_vectors(model):
    shore, shore_again, firm = (
        read(model, sentence).word_vector([1])
        for sentence in (
            "The bank of the river was muddy .",
            "The bank was steep and covered with reeds .",
            "The bank refused him a loan .",
        )
    )
    assert shore @ shore_again > shore @ firm


def test_a_multiword_is_joined_only_where_it_is_meant(model):
    assert read(model, "He gave up smoking .").joined([(1, 3)])[0] > 0.5
    assert (
        read(model, "The book is on the shelf and the cat sat in it .").joined([(9, 11)])[0] < 0.5
    )


@pytest.mark.parametrize(
    ("sentence", "is_recipient"),
    [
        ("Sue sent Bill roses .", True),
        ("We showed Peter stones .", True),
        ("They lent Ann old maps .", True),
        ("Sue sent Christmas cards .", False),
        ("Sue sent Bill 's roses .", False),
    ],
)
def test_a_name_before_a_bare_noun_may_be_its_recipient(model, sentence, is_recipient):
    output = read(model, sentence)
    relation = output.relation_names[output.relations(3, output.heads[2].argmax()).argmax()]
    assert (relation == "iobj") == is_recipient


def test_names_and_function_words_are_told_from_words_with_senses(model):
    roles = read(model, "Mrs. Okafor painted the fence").roles.argmax(axis=1)
    assert [ROLES[role] for role in roles] == ["name", "name", "word", "none", "word"]


def test_a_reading_does_not_depend_on_earlier_ones_or_on_threads(model):
    sentence = "Nobody expected the bridge to hold ."
    first = read(model, sentence)
    read(model, "Something else entirely , and rather longer than the other one was .")
    assert np.array_equal(read(model, sentence).vectors, first.vectors)
    assert np.allclose(read(load_model(threads=2), sentence).upos, first.upos, atol=1e-4)


@pytest.mark.parametrize(
    "passage",
    [[], [[]], [[], ["a"], []], [[]] * 600, [["", " ", "\u200b", "\ud83d", "🙂", "ab-" * 4000]]],
)
def test_odd_passages_are_read(model, passage):
    outputs = model.read(passage)
    assert list(map(len, outputs)) == list(map(len, passage))
    for output in outputs:
        assert np.isfinite(output.upos).all()
        assert output.heads.shape == (len(output), len(output) + 1)
        assert output.senses([]) == []
        assert len(output.joined([])) == 0


def test_a_sentence_far_longer_than_the_encoder_takes_is_tagged_to_its_end(model):
    output = read(model, "the dog chased a cat and " * 300)
    expected = np.array(("DET NOUN VERB DET NOUN CCONJ " * 300).split())
    assert np.mean(expected == tags(output).split()) > 0.97
    assert output.part(1794, 1799).heads.shape == (5, 6)


def test_a_later_load_needs_neither_the_hub_nor_the_graph_builder(model):
    script = (
        "import sys; from workbench.neural.weights import fingerprint; fingerprint();"
        "assert 'onnxruntime' not in sys.modules;"
        "from workbench.neural.model import load_model; load_model();"
        "assert not {'onnx', 'huggingface_hub', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_an_unknown_model_is_refused():
    with pytest.raises(WorkbenchError, match=r"no model quick\. Give best, fast"):
        load_model("quick")


@pytest.mark.parametrize("name", [WEIGHTS, DESCRIPTION])
def test_a_damaged_model_is_named(model, tmp_path, monkeypatch, name):
    folder = shutil.copytree(model_folder("fast"), tmp_path / "model")
    assert fingerprint(folder) == model.fingerprint
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    with pytest.raises(WorkbenchError, match="is damaged"):
        load_model(folder)

from collections import Counter
from itertools import chain

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.data.encoders import encoder_folder
from workbench.lexicon.wordnet import load_wordnet
from workbench.neural.subwords import SubwordTokenizer
from workbench.neural.weights import model_folder, read_config
from workbench.training.encoder.dataset import build_dataset
from workbench.training.encoder.examples import Example
from workbench.training.encoder.packing import PackedBatch, Packer

SENTENCES = st.lists(st.sampled_from(["a", "unreadably", "Bank", ","]), min_size=1, max_size=9)


@pytest.fixture(scope="module")
def tokenizer():
    encoder = read_config(model_folder("fast")).encoder
    return SubwordTokenizer(encoder_folder(encoder) / "tokenizer.json")


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.lists(SENTENCES, min_size=1, max_size=6), min_size=1, max_size=20))
def test_training_reads_each_sentence_once_and_as_the_product_would(tokenizer, texts):
    sentences = list(chain(*texts))
    dataset = build_dataset(
        {"all": [list(map(Example, text)) for text in texts]}, Counter(), load_wordnet()
    )
    packer = Packer(dataset, tokenizer, 48)
    rows = list(packer.packed(packer.cut("all", 20)))
    batch = PackedBatch(packer, rows)
    assert sorted(batch.tokens) == list(range(len(dataset.forms)))
    for number, (first, stop) in enumerate(chain(*rows)):
        expected = tokenizer.passage(sentences[first:stop])
        slots = np.flatnonzero(batch.passages == number)
        assert batch.ids[slots].tolist() == expected.ids.tolist()
        assert batch.shapes[slots].tolist() == expected.shapes.tolist()
        assert slots[expected.starts].tolist() == np.intersect1d(slots, batch.slots).tolist()
    found, places = batch.among(dataset.sentences[:-1])
    assert batch.tokens[places].tolist() == dataset.sentences[found].tolist()
    assert len(found) == len(sentences)

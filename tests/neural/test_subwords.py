import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.data.encoders import encoder_folder
from workbench.neural.subwords import MAX_PIECES, SHAPES, SubwordTokenizer
from workbench.neural.weights import model_folder, read_config


@pytest.fixture(scope="module")
def splitter():
    encoder = read_config(model_folder("fast")).encoder
    return SubwordTokenizer(encoder_folder(encoder) / "tokenizer.json")


def token_ids(pieces):
    return [pieces.ids[a:b].tolist() for a, b in zip(pieces.starts, pieces.stops, strict=True)]


def test_capitals_survive_as_shapes(splitter):
    results = [splitter.token(form) for form in ("bill", "Bill", "BILL")]
    assert len({tuple(ids) for ids, _ in results}) == 1
    assert len({tuple(shapes) for _, shapes in results}) == 3


def test_a_token_with_spaces_reads_as_its_words(splitter):
    assert np.array_equal(
        splitter.passage([["New York"]]).shapes, splitter.passage([["New", "York"]]).shapes
    )


def test_a_marker_written_in_the_text_is_only_text(splitter):
    pieces = splitter.passage([["[SEP]"]])
    assert pieces.ids[-1] not in pieces.ids[:-1]


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=())))
def test_any_token_has_some_pieces_and_never_many(splitter, form):
    ids, shapes = splitter.token(form)
    assert 1 <= len(ids) == len(shapes) <= MAX_PIECES
    assert all(0 < shape < SHAPES for shape in shapes)


FORMS = st.sampled_from(["a", "unreadably", "x.y.z.x.y.z.x.y.z", ""])
SENTENCES = st.builds(list.__mul__, st.lists(FORMS, max_size=6), st.integers(0, 90))


@settings(derandomize=True, deadline=None)
@given(st.lists(SENTENCES, max_size=4))
def test_windows_keep_each_token_once_and_read_little_twice(splitter, sentences):
    whole = splitter.passage(sentences)
    windows = list(whole.windows())
    assert [ids for window in windows for ids in token_ids(window)] == token_ids(whole)
    assert max(len(window.ids) for window in windows) <= 192
    assert sum(len(window.ids) for window in windows) <= 2 * len(whole.ids) + 2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.analysis.taggers.weights import FeatureWeights
from workbench.training.taggers.matrices import weights_of

NAMES = st.text(st.characters(codec="utf-8", exclude_characters="\n"), max_size=3)
TABLES = st.dictionaries(
    NAMES, st.dictionaries(NAMES, st.floats(-1e5, 1e5), max_size=6), max_size=6
)


@given(TABLES)
def test_a_saved_table_gives_every_weight_back_to_a_thousandth(table):
    made = weights_of((outcome, list(cells), cells.values()) for outcome, cells in table.items())
    loaded = FeatureWeights.from_arrays(made.arrays("weights"), "weights")
    features = ["not there", *(feature for cells in table.values() for feature in cells)]
    for cells, row in zip(table.values(), loaded.of(list(table), features), strict=True):
        assert row.tolist() == pytest.approx([cells.get(name, 0) for name in features], abs=1e-3)


def test_a_table_with_more_features_than_a_byte_counts_is_read_back_whole():
    names = [f"word: {n}" for n in range(700)]
    made = weights_of([("all", names, range(700)), ("ends", names[::699], [1, -2])])
    loaded = FeatureWeights.from_arrays(made.arrays("weights"), "weights")
    assert loaded.of(["all", "ends"], names[::699]).tolist() == [[0, 699], [1, -2]]

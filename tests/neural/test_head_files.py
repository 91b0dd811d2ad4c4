"""The files of the small heads."""

import numpy as np
import pytest

from workbench.analysis.morphology.classifier import MORPHOLOGY, load_network
from workbench.data.folders import resource
from workbench.model.errors import WorkbenchError
from workbench.neural.head_files import halved, read_head, write_head
from workbench.neural.weights import model_folder


@pytest.mark.parametrize("model", sorted(resource("models").glob("*/")), ids=lambda p: p.name)
def test_a_shipped_model_takes_at_most_30_megabytes(model):
    assert sum(file.stat().st_size for file in model.iterdir()) <= 30_000_000


def test_a_head_comes_back_with_its_labels_and_whole_numbers(tmp_path):
    matrix, numbers = np.random.default_rng(0).normal(size=(9, 5)).T, np.array([[206_941, 3]])
    write_head(tmp_path / "head", halved({"matrix": matrix}) | {"numbers": numbers}, classes="S O")
    weights, classes = read_head(tmp_path / "head", "classes")
    assert classes == ("S", "O")
    assert np.allclose(weights["matrix"], matrix, rtol=1e-3)
    assert (weights["numbers"] == numbers).all()


@pytest.mark.parametrize("kept", [0, 3, 100_000])
@pytest.mark.parametrize("load", [read_head, load_network])
def test_a_head_that_was_cut_short_is_called_damaged(tmp_path, load, kept):
    (tmp_path / "head").write_bytes((model_folder("fast") / MORPHOLOGY).read_bytes()[:kept])
    with pytest.raises(WorkbenchError, match="damaged"):
        load(tmp_path / "head")

"""Training the network that rescores and calibrates arcs."""

import shutil

import pytest

import workbench
from tests.accuracy.test_floors import GOLD
from workbench.analysis.dependencies.rescoring import RESCORER
from workbench.model.errors import WorkbenchError
from workbench.neural.weights import model_folder
from workbench.training.arcs.training import train_arc_rescorer


def test_a_model_gets_probabilities_of_its_own(tmp_path):
    def probabilities():
        (found,) = workbench.parse("Police say two dead in blast.", model=folder, links=False)
        return [arc.p for arc in found.analysis.tree]

    folder = shutil.copytree(model_folder("fast"), tmp_path / "model")
    (folder / RESCORER).unlink()
    before = probabilities()
    train_arc_rescorer([GOLD, GOLD], folder)
    assert probabilities() != before


def test_it_needs_a_treebank_that_the_model_has_not_seen(tmp_path):
    with pytest.raises(WorkbenchError, match="has not seen"):
        train_arc_rescorer([GOLD], tmp_path)

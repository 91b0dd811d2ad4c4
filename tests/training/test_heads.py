"""`workbench train heads`. The trainers that it calls are replaced, as they take minutes."""

from pathlib import Path
from unittest.mock import create_autospec

import pytest

from workbench.data.folders import resource
from workbench.model.errors import WorkbenchError
from workbench.neural.weights import WEIGHTS, model_folder
from workbench.training import heads

SEMCOR, TRAIN, DEV, OTHER, MASC = CORPORA = [
    Path(name)
    for name in ("semcor.zip", "train.conllu.gz", "dev.conllu", "atis.conllu", "masc.data.xml.gz")
]


@pytest.fixture(autouse=True)
def trainers(monkeypatch):
    names = "morphology", "arc_rescorer", "ranker", "sense_heads", "entries", "multiwords"
    found = {name: create_autospec(getattr(heads, f"train_{name}")) for name in names}
    for name, trainer in found.items():
        monkeypatch.setattr(heads, f"train_{name}", trainer)
    monkeypatch.setattr(heads, "load_model", lambda folder, progress: folder)
    return found


def test_each_head_of_fast_gets_its_own_corpora(trainers):
    folder = model_folder("fast")
    heads.train_heads([MASC, TRAIN, SEMCOR, DEV, OTHER, Path("a.sst.gz")], folder)
    assert {name: trainer.call_args.args[:-1] for name, trainer in trainers.items()} == {
        "morphology": (folder, [TRAIN], folder),
        "arc_rescorer": ([TRAIN, DEV, OTHER], folder),
        "ranker": ([TRAIN, DEV], folder),
        "sense_heads": (folder, [SEMCOR, MASC], folder),
        "entries": (SEMCOR, resource("english")),
        "multiwords": ([SEMCOR, Path("a.sst.gz"), TRAIN], resource("english")),
    }


def test_framenets_folder_goes_to_the_sense_heads(tmp_path):
    (tmp_path / "luIndex.xml").touch()
    assert heads.sort_corpora([tmp_path, *CORPORA]).tagged == [MASC, tmp_path]


def test_another_model_leaves_the_shared_classifiers_alone(trainers, tmp_path):
    (tmp_path / WEIGHTS).touch()
    heads.train_heads(CORPORA, tmp_path)
    assert [name for name, trainer in trainers.items() if not trainer.called] == [
        "entries",
        "multiwords",
    ]


@pytest.mark.parametrize(
    ("corpora", "cause"),
    [
        ([TRAIN, DEV], "Give semcor"),
        ([SEMCOR, TRAIN], "has not seen"),
        ([*CORPORA, Path("notes.txt")], "Any other corpus"),
        (CORPORA, "holds no model"),
    ],
)
def test_a_mistake_is_refused_before_any_head_is_replaced(trainers, tmp_path, corpora, cause):
    with pytest.raises(WorkbenchError, match=cause):
        heads.train_heads(corpora, tmp_path)
    assert not any(trainer.called for trainer in trainers.values())

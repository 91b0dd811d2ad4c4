"""A call that concerns a few sentences of a project analyses only their passages."""

import pytest

import workbench
from tests.editing.making import RIVER, add, decide, sense
from workbench.analysis.jobs import Settings
from workbench.execution.analysers import analyser_for
from workbench.model.decisions import TreeDecision
from workbench.neural.model import Model

ELSEWHERE = " ".join(f"Nobody had seen {n} geese there." for n in range(2, 60))
USES = "She sat on the bank. The bank lent him money. We fished from the bank."


@pytest.fixture
def project(tmp_path):
    with workbench.Project.create(tmp_path / "study.wbp") as made:
        add(made, ELSEWHERE, "first")
        ids = add(made, f"{ELSEWHERE} {USES}", "second")
        arcs = (2, "nsubj"), (0, "root"), (5, "case"), (5, "det"), (2, "obj"), (2, "punct")
        decide(made, ids[-3], sense(5, RIVER), TreeDecision(arcs))
    return made.path


@pytest.fixture
def encoded(monkeypatch):
    """Each passage that the encoder reads, as its words."""
    found, read = [], Model.read

    def noting(model, passage):
        found.append([word for sentence in passage for word in sentence])
        return read(model, passage)

    analyser_for(Settings()).encode.cache_clear()
    monkeypatch.setattr(Model, "read", noting)
    return found


def test_scoring_the_model_reads_only_what_people_annotated(project, encoded):
    scored = workbench.evaluate(project)
    assert (scored.overall.instances, scored.overall.f1) == (1, 1)
    las = scored.trees.measures["LAS"]
    assert (las.correct, las.gold, las.predicted) == (5, 6, 6)
    assert encoded and all("bank" in passage for passage in encoded)


def test_discovering_senses_reads_only_where_the_word_may_be(project, encoded):
    assert len(workbench.discover("bank.n", [project]).uses) == 3
    assert encoded and all("bank" in passage for passage in encoded)

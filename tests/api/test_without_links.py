"""With `links=False` a project uses the analysis that it has, and gives what a new one would."""

import pytest

import workbench
from tests.editing.making import add, decide
from workbench.analysis.analyser import Analyser
from workbench.analysis.jobs import EVERYTHING, Job, Settings
from workbench.editing.layers import SetLayers
from workbench.execution.analysers import analyser_for
from workbench.model.decisions import HeadDecision, LinkDecision, PosDecision

TEXT = (
    "She saw the man with a telescope. He is probably very cold. "
    "The boat that we thought was stolen sank. Time flies like an arrow."
)
DECISIONS = [
    (LinkDecision(2, 5, "MV", False),),
    (),
    (HeadDecision(2, 8, "nsubj"),),
    (PosDecision(2, "NOUN"),),
]


def syntax(analysis):
    contexts = [(target.tokens, target.context) for target in analysis.targets]
    return analysis.parse, analysis.phrases, analysis.tags, analysis.tree, analysis.feats, contexts


@pytest.mark.parametrize("layers", ["both", "trees"])
@pytest.mark.parametrize("analysed", [True, False])
def test_nothing_is_analysed_again_and_no_link_shows(tmp_path, monkeypatch, layers, analysed):
    with workbench.Project.create(tmp_path / "study.wbp") as project:
        project.apply(SetLayers(layers))
        ids = add(project, TEXT)
        for sentence, decisions in zip(ids, DECISIONS, strict=True):
            decide(project, sentence, *decisions)
        job = Job(tuple(map(project.sentence, ids)), dict(enumerate(DECISIONS)), EVERYTHING)
        expected = analyser_for(Settings(links=False)).analyse(job)
        if analysed:
            list(workbench.sentences(project))
            monkeypatch.delattr(Analyser, "analyse")
        found = [syntax(each.analysis) for each in workbench.sentences(project, links=False)]
    assert found == [syntax(analysis) for (analysis,) in expected]

import workbench
from tests.accuracy.test_floors import GOLD
from workbench.analysis.morphology.classifier import MORPHOLOGY, load_network
from workbench.analysis.morphology.features import token_features
from workbench.analysis.morphology.upos import UPOS_TAGGER
from workbench.model.tags import UPOS
from workbench.model.trees import arcs_of
from workbench.training.morphology import train_morphology


def test_a_classifier_learns_a_treebanks_tags(tmp_path):
    analysed = list(workbench.analyse_files([GOLD]))[:4]
    workbench.write(analysed * 60, tmp_path / "treebank.conllu")
    train_morphology("fast", [tmp_path / "treebank.conllu"], tmp_path / "model")
    network, found = load_network(tmp_path / "model" / MORPHOLOGY), analysed[1].analysis
    features = token_features(analysed[1].sentence, found.tags, arcs_of(found.tree))
    allowed = network.weights["allowed"][[UPOS.index(tag) for tag in found.tags]]
    best = (network.scores(features, None) + 1000 * allowed).argmax(axis=1)
    right = [network.classes[n][0] == tag for n, tag in zip(best, found.xpos, strict=True)]
    assert sum(right) >= len(right) - 2
    assert load_network(tmp_path / "model" / UPOS_TAGGER).classes == [(tag,) for tag in UPOS]

"""Finding the linkage closest to a tree, training towards it, and the simulated users."""

import shutil

import pytest

from workbench.analysis.dependencies import dependency_tree
from workbench.analysis.ranking import link_scores
from workbench.evaluation import simulated_user as clicks
from workbench.model.errors import WorkbenchError
from workbench.neural.model import load_model
from workbench.neural.weights import DESCRIPTION, WEIGHTS, model_folder
from workbench.parsing.parser import load_parser
from workbench.training.ranker.examples import read_examples
from workbench.training.ranker.training import train_ranker
from workbench.training.treebank import read_treebank

# The second tree is perverse on purpose: the stove belongs to the kettle, and no ranker expects it.
TREES = (
    "Ann/PROPN/2/nsubj lent/VERB/0/root Bo/PROPN/2/iobj maps/NOUN/2/obj ./PUNCT/2/punct",
    "We/PRON/2/nsubj put/VERB/0/root pots/NOUN/2/obj on/ADP/5/case stoves/NOUN/3/nmod "
    "in/ADP/7/case Leeds/PROPN/2/obl ./PUNCT/2/punct",
)


def treebank(path, copies=1):
    blocks = []
    for tree in TREES * copies:
        words = enumerate((word.split("/") for word in tree.split()), 1)
        blocks += [f"{n}\t{f}\t_\t{t}\t_\t_\t{h}\t{r}\t_\t_\n" for n, (f, t, h, r) in words]
        blocks.append("\n")
    path.write_text("".join(blocks))
    return path


@pytest.fixture(scope="module")
def parser():
    return load_parser()


@pytest.fixture(scope="module")
def examples(parser, tmp_path_factory):
    path = treebank(tmp_path_factory.mktemp("treebank") / "small.conllu")
    return list(read_examples(read_treebank(path), load_model(), parser))


def heads_of(example, linkage):
    return [arc.head for arc in dependency_tree(example.gold.sentence, linkage, example.gold.tags)]


def test_the_target_gives_the_gold_tree_where_the_cheapest_linkage_does_not(examples):
    for example in examples:
        gold = [head for head, _ in example.gold.arcs]
        assert heads_of(example, example.target) == gold
        example.chart.rescore(None)
        assert heads_of(example, example.chart.parse().linkages[0]) != gold


@pytest.mark.parametrize(
    "user",
    [
        clicks.answers_or_rejects,
        clicks.answers_questions,
        clicks.rejects_arcs,
        clicks.answers_most_frequent,
    ],
)
def test_each_simulated_user_reaches_a_target_that_is_not_first(examples, parser, user):
    example = examples[1]
    assert 0 < clicks.count_decisions(example, link_scores(example.output, parser), user) < 15


def test_training_puts_the_treebanks_trees_first(examples, parser, tmp_path):
    for name in (DESCRIPTION, WEIGHTS):
        shutil.copy(model_folder("fast") / name, tmp_path)
    files = [treebank(tmp_path / "train.conllu", 40), treebank(tmp_path / "dev.conllu")]
    train_ranker(files, tmp_path)
    for example in examples:
        example.chart.rescore(link_scores(example.output, parser, tmp_path))
        best = example.chart.parse().linkages[0]
        assert heads_of(example, best) == [head for head, _ in example.gold.arcs]


def test_training_asks_for_a_file_that_the_encoder_has_not_seen(tmp_path):
    with pytest.raises(WorkbenchError, match="not trained on"):
        train_ranker([treebank(tmp_path / "train.conllu")], tmp_path)


def test_a_corpus_with_no_trees_is_refused(tmp_path):
    path = tmp_path / "tagged.conllu"
    path.write_text("1\tHello\t_\tINTJ\t_\t_\t_\t_\t_\t_\n\n")
    with pytest.raises(WorkbenchError, match="no treebank"):
        read_treebank(path)

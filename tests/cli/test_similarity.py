import csv

import numpy as np
import pytest
from scipy import stats

from workbench.evaluation.similarity import word_pairs
from workbench.lexicon.similarity.catalogue import MEASURES, MeasureOptions
from workbench.lexicon.similarity.learned.network import SimilarityNetwork
from workbench.training.similarity_fitting import fit_network

PAIRS = [("sofa", "couch", 4), ("cup", "mug", 3), ("oak", "elm", 3), ("cup", "elm", 0.5)]
GROUPS = """group\tnoun\tkeys
1\tcrane\tcrane%1:05:00::
1\theron\theron%1:05:00::
1\tdemocracy\t
2\tcrane\tcrane%1:06:00::
2\thoist\thoist%1:06:00::
3\tbat\tbat%1:05:00::
3\tshrew\tshrew%1:05:00::
"""


@pytest.fixture
def pairs(tmp_path):
    lines = ["word1\tword2\tscore", *("\t".join(map(str, pair)) for pair in PAIRS)]
    (tmp_path / "pairs.tsv").write_text("\n".join(lines))
    return tmp_path / "pairs.tsv"


def table(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_two_words_get_a_score_and_their_closest_senses(command):
    result = command("similarity", "dog#1", "cat#1", "--measure", "sbsm5")
    assert result.out == "dog#1\tcat#1\t0.280519\n"
    assert "crane#5: large long-necked" in command("similarity", "crane", "heron").err


def test_options_reach_the_measure(command):
    words = "similarity", "tree#1", "forest#1", "--measure", "sbsm1"
    assert command(*words).out.endswith("\t0\n")
    assert command(*words, "--meronyms").out.endswith("\t1\n")
    assert "run#v#" in command("similarity", "run", "walk", "--measure", "wup", "--pos", "verb").err


def test_pairs_are_scored_in_order_and_correlated(command, pairs):
    result = command("similarity", "--pairs", pairs, "--measure", "path")
    rows = [line.split("\t") for line in result.out.splitlines()]
    assert [row[:2] for row in rows] == [list(pair[:2]) for pair in PAIRS]
    sides = [float(row[2]) for row in rows], [pair[2] for pair in PAIRS]
    pearson, spearman = stats.pearsonr(*sides)[0], stats.spearmanr(*sides)[0]
    assert result.err == f"Pearson {pearson:.3f}, Spearman {spearman:.3f}, over 4 pairs.\n"


def test_an_unknown_word_in_a_list_is_named_and_scores_0(command, tmp_path):
    (tmp_path / "pairs.txt").write_text("cup blorf\ncup cup\n")
    result = command("similarity", "--pairs", tmp_path / "pairs.txt")
    assert result.out == "cup\tblorf\t0\ncup\tcup\t1\n"
    assert "“blorf”" in result.err and "Pearson" not in result.err


def test_groups_give_a_list_for_each_line(command, tmp_path):
    (tmp_path / "groups.txt").write_text("Cranes heron blorf\n\ncrane block_and_tackle derrick\n")
    birds, nothing, machines = command("group", "--groups", tmp_path / "groups.txt").objects
    assert birds[::2] == [
        {"noun": "Cranes", "sense": "crane%1:05:00::"},
        {"noun": "blorf", "sense": None},
    ]
    assert (nothing, machines[0]["sense"]) == ([], "crane%1:06:00::")


def test_a_measure_alone_means_the_related_algorithm(command):
    nouns = "group", "crane", "heron", "--support", "--measure", "sbsm8"
    (found,) = command(*nouns).objects
    assert [found] == command(*nouns, "--algorithm", "related").objects
    assert found[0]["support"]["crane%1:05:00::"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("similarity dog", "two words"),
        ("similarity dog blorf", "blorf"),
        ("similarity dog cat --measure cosine", "sbsm9"),
        ("similarity dog cat --measure wup --additive", "options"),
        ("similarity dog cat --additive", "options"),
        ("similarity dog cat --measure lin --counts missing.dat", "missing.dat"),
        ("similarity --pairs missing.tsv", "missing.tsv"),
        ("group", "nouns"),
        ("group oak elm --algorithm default --measure wup", "own measure"),
    ],
)
def test_a_mistake_gets_one_line(command, arguments, cause):
    result = command(*arguments.split())
    assert result.status in (1, 2) and not result.out
    assert cause in result.err and result.err.count("\n") == 1


def test_the_similarity_experiment_writes_every_measure(command, pairs, tmp_path, monkeypatch):
    assert len(set(word_pairs._variants())) == 9 * 3 * 2**4
    monkeypatch.setattr(word_pairs, "_variants", lambda: [("sbsm5", MeasureOptions())])
    assert command("experiment", "similarity", pairs, "-o", tmp_path).status == 0
    rows = {row["measure"]: row["pairs Spearman"] for row in table(tmp_path / "measures.tsv")}
    assert {"default", "sbsm5 thesis", *MEASURES} <= rows.keys()
    assert rows["sbsm5"] == table(tmp_path / "options.tsv")[0]["pairs Spearman"]
    assert rows["wup"] in command("similarity", "--pairs", pairs, "--measure", "wup").err
    assert "<svg" in (tmp_path / "spearman.svg").read_text("utf-8")


def test_the_noun_group_experiment_gives_the_thesiss_statistics(command, tmp_path):
    (tmp_path / "groups.tsv").write_text(GROUPS)
    assert command("experiment", "noun-groups", tmp_path / "groups.tsv", "-o", tmp_path).status == 0
    rows = {tuple(row.values())[:2]: row for row in table(tmp_path / "algorithms.tsv")}
    assert len(rows) == 2 + 4 * 19
    # The first senses of hoist and bat are right. Heron's is a mathematician.
    assert list(rows["first", ""].values())[2:] == ["28.6", "28.6", "33.3", "30.8", "0.0", "1.0"]
    assert rows["related", "sbsm8"]["no-sense accuracy"] == "100.0"


def test_both_defaults_can_be_fitted_again(command, pairs, tmp_path):
    (tmp_path / "groups.tsv").write_text(GROUPS)
    assert "Spearman" in command("train", "similarity", pairs, "-o", tmp_path / "fit").out
    command("train", "noun-groups", tmp_path / "groups.tsv", "-o", tmp_path / "fit")
    written = {path.stem for path in (tmp_path / "fit").iterdir()}
    assert written == {"measure", "group-senses", "group-fit"}


def test_a_fitted_network_takes_raw_features():
    features = np.random.default_rng(0).normal([5, -3], [2, 1], (300, 2))
    wanted = np.tanh(features[:, 0] - 5) + features[:, 1]

    def loss(values):
        return np.mean((values - wanted) ** 2) / 2, (values - wanted) / len(wanted)

    network = fit_network(features, loss, units=3, decay=1e-6)
    assert isinstance(network, SimilarityNetwork) and network(features) == pytest.approx(
        wanted, abs=0.1
    )


def test_training_on_one_file_refuses_a_second(command, tmp_path):
    (pairs := tmp_path / "pairs.tsv").write_text("coast\tshore\t3.7\n")
    result = command("train", "similarity", pairs, pairs, "-o", tmp_path / "fit")
    assert (result.status, "Give one" in result.err) == (1, True)

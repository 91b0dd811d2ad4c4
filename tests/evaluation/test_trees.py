"""Our scores of trees, against `udeval`'s."""

import random

import pytest

import workbench
from tests.accuracy.test_floors import GOLD
from tests.editing.making import add, decide
from tests.ud_tools import udeval_scores
from workbench.model.decisions import TreeDecision

RUNS = [
    ["do", "n't"],
    ["can", "not"],
    ["10", "km"],
    ["dog"],
    ["the"],
    ["é"],
    ["."],
    ["e", "-", "mail"],
]
RELATIONS = "nsubj", "nsubj:pass", "det", "case", "punct"
FEATURES = "_", "Number=Sing", "Number=Sing|Typo=Yes", "Number=Plur"


def treebank(runs, chance):
    """The text, cut into sentences and words at random, with random trees and tags."""
    blocks, at = [], 0
    while at < len(runs):
        size, lines, words = chance.choice([4, 4, 4, 8]), {}, []
        for run in runs[at : at + size]:
            parts = run if chance.random() < 0.8 else ["".join(run)]
            if len(parts) == 2 and chance.random() < 0.7:
                span = f"{len(words) + 1}-{len(words) + 2}"
                lines[len(words)] = "\t".join([span, "".join(parts), *"_" * 8]) + "\n"
            words += parts
        text = ""
        for n, form in enumerate(words):
            tags = map(chance.choice, (("_", "a", "b"), ("NOUN", "DET"), ("NN", "DT"), FEATURES))
            arc = (max(n - chance.randrange(2), 1), chance.choice(RELATIONS)) if n else (0, "root")
            text += lines.get(n, "") + "\t".join(map(str, [n + 1, form, *tags, *arc, *"__"])) + "\n"
        blocks.append(text + "\n")
        at += size
    return "".join(blocks)


@pytest.mark.parametrize("seed", range(3))
def test_every_measure_is_udevals_whatever_the_tokens_and_sentences(tmp_path, seed):
    chance = random.Random(seed)
    runs = chance.choices(RUNS, k=600)
    paths = tmp_path / "gold.conllu", tmp_path / "other.conllu"
    for path in paths:
        path.write_text(treebank(runs, chance), "utf-8")
    theirs, ours = udeval_scores(*paths), workbench.evaluate(*paths).trees.measures
    assert len(ours) == 12
    for name, counts in ours.items():
        score = theirs[name]
        assert 0 < counts.correct == score.correct < counts.gold, name
        assert (counts.gold, counts.predicted) == (score.gold_total, score.system_total), name


def test_a_model_is_scored_as_its_export_is(tmp_path):
    workbench.write(workbench.analyse_files([GOLD]), tmp_path / "out.conllu")
    figures = workbench.evaluate(GOLD).figures()
    assert figures["f1"] > 0.7
    assert figures["las"] == udeval_scores(GOLD, tmp_path / "out.conllu")["LAS"].f1 > 0.9


def test_only_a_projects_finished_trees_are_gold(project):
    _, id_ = add(project, "Rain fell. Dogs bark.")
    decide(project, id_, TreeDecision(((2, "obj"), (0, "root"), (2, "punct"))))
    figures = workbench.evaluate(project.path).figures()
    assert (figures["uas"], figures["las"], "upos" in figures) == (1, 2 / 3, False)


def test_other_texts_are_refused(tmp_path):
    (tmp_path / "other.conllu").write_text(treebank(RUNS, random.Random(0)), "utf-8")
    with pytest.raises(workbench.WorkbenchError, match="not of one text"):
        workbench.evaluate(GOLD, tmp_path / "other.conllu")

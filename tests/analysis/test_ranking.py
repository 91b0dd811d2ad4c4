"""The shipped ranker, the parser and the tree, together."""

import re
import shutil

import numpy as np
import pytest

from workbench.analysis.dependencies import dependency_tree
from workbench.analysis.parts_of_speech import model_tags
from workbench.analysis.ranking import link_scores
from workbench.analysis.ranking.ranker import RANKER, LinkFeatures
from workbench.model.decisions import LinkDecision
from workbench.model.errors import WorkbenchError
from workbench.model.text import Sentence, Token
from workbench.neural.model import load_model
from workbench.neural.weights import DESCRIPTION, WEIGHTS, model_folder
from workbench.parsing.parser import load_parser


@pytest.fixture(scope="module")
def parser():
    return load_parser()


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture
def trees(parser, model):
    """Gives a sentence's parse and tree under decisions."""

    def of(text, decisions=()):
        tokens = tuple(Token(m[0], *m.span()) for m in re.finditer(r"\S+", text))
        sentence = Sentence(text, 0, tokens)
        [reading] = model.read([sentence.forms])
        tags = model_tags(reading.upos, ())
        parse = parser.chart(tokens, link_scores(reading, parser), tags).parse(decisions)
        return parse, dependency_tree(sentence, parse.linkages[0], tags, decisions, reading)

    return of


@pytest.mark.parametrize(
    ("text", "heads"),
    [
        ("We offered the guests tea .", [2, 0, 4, 2, 2, 2]),
        ("The bridge is still used by trains .", [2, 5, 5, 5, 0, 7, 5, 5]),
        ("She put the kettle on the stove .", [2, 0, 4, 2, 7, 7, 2, 2]),
        ("He read a book about whales .", [2, 0, 4, 2, 6, 4, 2]),
        ("The river rises here and flows north .", [2, 3, 0, 3, 6, 3, 6, 3]),
    ],
)
def test_the_first_linkage_gives_the_right_tree_with_no_guessed_word(trees, text, heads):
    _, tree = trees(text)
    assert [arc.head for arc in tree] == heads
    assert {arc.source for arc in tree[:-1]} == {"linkage"}


def test_the_tree_follows_clicks_against_the_model(trees):
    text = "He read a book about whales ."
    assert trees(text, [LinkDecision(4, 5, "M", False)])[1][5].head == 2
    assert trees(text, [LinkDecision(2, 5, "MV", True)])[1][5].head == 2


def test_a_true_ambiguity_is_more_doubtful_than_a_plain_subject(trees):
    parse, _ = trees("She watched the man with the telescope .")
    subject, attachment = (
        max(tally.p for tally in parse.links if tally.link.right == right and tally.link.left)
        for right in (2, 5)
    )
    assert subject > 0.9
    assert attachment < subject


def test_a_very_long_sentence_is_ranked_piece_by_piece(trees):
    parse, tree = trees("the dog chased a cat , and " * 20 + "we slept .")
    assert parse.cuts
    assert np.mean([arc.relation == "det" for arc in tree[:140:7]]) > 0.9
    assert [arc.head for arc in tree].count(0) == 1


def test_a_damaged_ranker_is_named(parser, model, tmp_path):
    shutil.copy(model_folder("fast") / DESCRIPTION, tmp_path)
    (tmp_path / WEIGHTS).touch()
    (tmp_path / RANKER).write_text("no weights")
    with pytest.raises(WorkbenchError, match="is damaged"):
        link_scores(model.read([["Hello"]])[0], parser, tmp_path)


def test_a_long_sentences_link_has_the_same_features_whichever_others_are_asked_for(model):
    [reading] = model.read([["dogs", "saw", "a", "cat", "and"] * 54])
    features = LinkFeatures(reading)

    def rows(*links):
        found, places = features(*np.array(links).T)
        return found[places].tolist()

    first, second = rows((0, 3), (1, 2), (3, 40)), rows((201, 205), (0, 210), (202, 240))
    assert rows((0, 210), (1, 2), (201, 205)) == [second[1], first[1], second[0]]
    assert first[1] != first[2]

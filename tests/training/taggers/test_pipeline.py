from dataclasses import replace

import pytest

from tests.tagged import FISH, GUITAR, corpus
from workbench.analysis.taggers.first_sense import FirstSense
from workbench.analysis.taggers.pipeline.tagger import Pipeline
from workbench.api.corpora import read_texts
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.decisions import SenseDecision
from workbench.training.taggers.pipeline import stage_table
from workbench.training.taggers.recipe import Training
from workbench.training.taggers.training import train_on

LEARNED = [
    *["He sold the electric bass/G ."] * 4,
    *["She saw a small bass/F .", "They caught the bass/F ."] * 2,
    ["He robbed the bank/2 .", "He climbed the bank/1 ."],
]


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    wordnet = load_wordnet()
    texts = read_texts([corpus(tmp_path_factory.mktemp("pipeline"), "a", LEARNED)], parse=True)
    trained = train_on(wordnet, texts, Training("pipeline"))
    return Pipeline(wordnet, trained, FirstSense(wordnet), frozenset())


@pytest.fixture
def tag(tmp_path):
    def lines(pipeline, *sentences):
        (text,) = read_texts([corpus(tmp_path, "b", [sentences])], parse=True)
        return [replace(line, targets=pipeline.tag(line)) for line in text.lines]

    return lines


def senses(pipeline, lines):
    return [targets[0].likeliest[0] for targets in pipeline.revise(lines)]


def test_a_reliable_collocation_settles_a_word_and_the_discourse_spreads_it(pipeline, tag):
    lines = tag(pipeline, "They tuned the electric bass/ .", "A bass/ near the lake .")
    first = load_wordnet().keys("bass", "NOUN")[0]
    assert senses(pipeline, lines) == [GUITAR, GUITAR]
    assert senses(pipeline.without({3, 5, 7}), lines) == [GUITAR, first]
    assert senses(pipeline.without({2}), lines) == [first, first]
    whys = [pipeline.explain(lines, at, lines[at].targets[0]).summary for at in (0, 1)]
    assert whys[0].startswith("Stage 2") and whys[1].startswith("Stage 3")


def test_a_persons_sense_is_certain_and_spreads_but_not_for_a_word_that_wanders(pipeline, tag):
    lines = tag(pipeline, "The electric bass/F .", "A bass/ near the lake .")
    assert senses(pipeline, lines)[1] == FISH
    assert pipeline.revise(lines)[0][0].decision.keys == (FISH,)
    lines = tag(pipeline, "He robbed a bank/2 .", "She saw a bank/ .")
    assert senses(pipeline, lines)[1] == load_wordnet().keys("bank", "NOUN")[0]


def test_the_last_stage_corrects_an_outlier(pipeline, tag):
    lines = tag(pipeline, "A bass/F .", "A bass/F .", "The electric bass/ .")
    assert senses(pipeline.without({7}), lines)[2] == GUITAR
    assert senses(pipeline, lines)[2] == FISH


def test_an_object_rules_out_senses_with_no_frame_for_one(pipeline, tag):
    (line,) = tag(pipeline, "He climbed/ the bank .")
    ((word,),) = pipeline.run([line])
    wordnet = load_wordnet()
    gone = [s for s in wordnet.senses("climb", "VERB") if s.key not in word.steps[0].left]
    assert word.steps[0].stage == 4
    assert gone and all(set(sense.frames) <= {1, 2, 4, 22} for sense in gone)


def test_without_the_first_stage_every_part_of_speech_is_on_offer(pipeline, tag):
    (line,) = tag(pipeline.without({1}), "He saw the bank/ .")
    assert {key.split("%")[1][0] for key, _ in line.targets[0].senses} == {"1", "2"}


def test_each_stage_is_scored_on_the_words_that_it_narrowed(pipeline, tag, tmp_path):
    lines = tag(pipeline, "The electric bass/G .", "A bass/G .", "A bass/F .", "The lake/1 .")
    assert isinstance(lines[0].targets[0].decision, SenseDecision)
    (text,) = read_texts([tmp_path / "b.data.xml"])
    rows = stage_table(pipeline, [replace(text, lines=lines)]).rows
    assert [row[1:4] for row in (rows[1], rows[2], rows[5])] == [
        [1, 25, 100],
        [2, 50, 50],
        [1, 25, 100],
    ]

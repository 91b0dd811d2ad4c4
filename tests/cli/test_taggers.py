import json
import subprocess
import sys

import pytest

import workbench
from tests.tagged import FISH, FISHING, GUITAR, PLAYING, corpus
from workbench.analysis.taggers.catalogue import METHODS

ASKED = [
    "They caught the fresh bass/F in the lake .",
    "They played the electric bass/G in a band .",
]
LABELS = {"F": "fish", "G": "music"}
SHORE = "bank%1:17:01::"  # The first sense.


@pytest.fixture
def files(tmp_path):
    return corpus(tmp_path, "train", FISHING + PLAYING), corpus(tmp_path, "test", ASKED)


def f1(command, *arguments):
    return command("evaluate", *arguments, "--json").objects[0]["f1"]


@pytest.mark.parametrize("method", ["naive-bayes", "decision-list", "yarowsky", "maxent"])
@pytest.mark.parametrize("labels", [None, LABELS])
def test_a_tagger_is_trained_saved_as_plain_data_and_used(command, tmp_path, method, labels):
    train = corpus(tmp_path, "train", FISHING + PLAYING, labels)
    test, folder = corpus(tmp_path, "test", ASKED, labels), tmp_path / "made"
    assert "on 11 tags" in command("train", method, train, "-o", folder).err
    assert sorted(file.name for file in folder.iterdir()) == ["tagger.json", "tagger.npz"]
    assert f1(command, test, "--model", folder) == 1
    assert "word -1: electric" in command("features", folder, "bass").out


@pytest.mark.parametrize("model", METHODS)
@pytest.mark.parametrize(
    ("text", "sense"),
    [
        ("She sat on the muddy bank of the river.", SHORE),
        ("The bank pays interest on deposits and lends money.", "bank%1:14:00::"),
    ],
)
def test_every_tagger_but_the_baseline_follows_context_and_says_why(command, model, text, sense):
    (sentence,) = command("tag", "--text", text, "--model", model).objects
    bank = next(target for target in sentence["targets"] if target["lemma"] == "bank")
    assert (bank["source"], bank["sense"]) == (model, SHORE if model == "first-sense" else sense)
    assert sum(sense["p"] for sense in bank["senses"]) == pytest.approx(1, abs=0.01)
    (opinion,) = workbench.why(text, "bank", model=model)
    assert opinion.target.likeliest[1] == pytest.approx(bank["senses"][0]["p"], abs=0.001)
    assert opinion.explanation.reasons


def test_why_finds_a_multiword_as_it_is_written():
    (opinion,) = workbench.why("She took off her coat.", "Took off")
    assert opinion.target.lemma == "take_off"


def test_lesk_and_the_neural_model_name_the_words_that_decided(command):
    for model in ("lesk", "fast"):
        result = command("why", "bass", "--text", "He played the bass in a band.", "--model", model)
        assert "“band”" in result.out


def test_no_encoder_is_loaded_where_the_input_gives_parts_of_speech(files):
    script = (
        f"import sys, workbench; workbench.evaluate({str(files[1])!r}, model='pipeline');"
        "assert 'workbench.parsing.parser' in sys.modules and 'onnxruntime' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_yarowsky_grows_from_seed_words_to_uses_that_have_none(command, tmp_path):
    untagged = [s.replace("/F", "/").replace("/G", "/") for s in FISHING + PLAYING]
    train, folder = corpus(tmp_path, "train", untagged), tmp_path / "made"
    test = corpus(tmp_path, "test", ["A bass/F with butter .", "A bass/G at the concert ."])
    seeds = "--seed", f"{FISH}=lake,river", "--seed", "bass#7=band"
    assert command("train", "yarowsky", train, "-o", folder, *seeds).status == 0
    assert f1(command, test, "--model", folder) == 1
    assert "Tag a few uses" in command("train", "yarowsky", train, "-o", folder).err


def test_named_clusters_tag_new_uses(command, files, tmp_path):
    (train, test), tree = files, tmp_path / "tree.svg"
    clusters = workbench.discover("bass", [train]).clustering(2).clusters
    assert {frozenset(m.sense for m in c.members) for c in clusters} == {
        frozenset([FISH]),
        frozenset([GUITAR]),
    }
    names = [f"--name={n}={c.commonest_sense}" for n, c in enumerate(clusters, 1)]
    options = "--clusters", 2, "--dendrogram", tree, "-o", tmp_path / "made"
    assert "6 uses" in command("discover", "bass", train, *names, *options).out
    assert "<svg" in tree.read_text()
    assert f1(command, test, "--model", tmp_path / "made") == 1


def test_a_projects_confirmed_senses_train_a_tagger(command, files, tmp_path):
    command("import", tmp_path / "work.wbp", files[0])
    assert workbench.train("naive-bayes", [tmp_path / "work.wbp"], tmp_path / "made").examples == 11
    assert workbench.evaluate(files[1], model=str(tmp_path / "made")).overall.f1 == 1


def test_evaluate_breaks_the_score_down_beside_the_first_sense(command, tmp_path):
    gold = corpus(tmp_path, "gold", ["He caught/1 a bass/4 near the lake/1 ."])
    wordnet_second_fish = "bass%1:13:01::"
    (tmp_path / "mine.key").write_text(f"d0.s0.t3 {wordnet_second_fish}\nd0.s0.t6 lake%1:17:00::")
    (figures,) = command("evaluate", gold, tmp_path / "mine.key", "--json").objects
    assert (figures["precision"], figures["coverage"]) == (0.5, 2 / 3)
    assert figures["baseline"]["f1"] == pytest.approx(2 / 3)
    assert figures["by_pos"]["VERB"]["attempted"] == 0
    coarse = "--grain", "coarse", "--sense-map", "supersenses"
    assert f1(command, gold, tmp_path / "mine.key", *coarse) == pytest.approx(0.8)
    assert "first sense F1" in command("evaluate", gold, "--model", "lesk").out
    assert "needs a sense map" in command("evaluate", gold, "--grain", "mixed").err


def test_the_cost_of_tagging_follows_the_right_senses_rank(command, tmp_path):
    # `lake` has three senses. A miss at a = 0 costs all, and showing one more of two costs half.
    gold = corpus(
        tmp_path, "gold", ["The lake/1 .", "The lake/2 .", "The lake/2 .", "The lake/2 ."]
    )
    command("experiment", "tagging-cost", gold, "--model", "first-sense", "-o", tmp_path / "out")
    row = (tmp_path / "out" / "costs.tsv").read_text().splitlines()[1].split("\t")
    assert row[:4] == ["first-sense", "0.750", "0.500", "0.250"]
    assert (tmp_path / "out" / "by-threshold.svg").is_file()


def test_eleven_words_learns_what_the_first_sense_misses(command, tmp_path):
    gold = corpus(tmp_path, "gold", ["He caught/4 the dog/1 .", "She ate/1 the dog/5 ."] * 12)
    assert command("experiment", "eleven-words", gold, "-o", tmp_path / "out").status == 0
    lines = (tmp_path / "out" / "models.tsv").read_text().splitlines()[1:]
    accuracy = {row[0]: float(row[1]) for row in (line.split("\t") for line in lines)}
    assert accuracy.pop("first sense") < 90
    assert set(accuracy.values()) == {100}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evaluate TEST --model bayes", "There is no tagger bayes"),
        ("evaluate TEST --model lesk:off=2", "is no pipeline"),
        ("evaluate TEST --model pipeline:off=9", "names no stages"),
        ("train lesk TRAIN -o OUT", "needs no training"),
        ("train naive-bayes TRAIN -o OUT --per-word", "for maxent"),
        ("train naive-bayes TRAIN -o OUT --word cat", "never use cat"),
        ("train yarowsky TRAIN -o OUT --seed bass", "is no seed"),
        ("train yarowsky TRAIN -o OUT --seed bass#99=lake", "There is no bass#99"),
        ("features lesk", "no table of features"),
        ("discover cat TRAIN", "this one has 0"),
        ("discover bass TRAIN --name 9=x -o OUT", "clusters 1 to 5"),
        ("why the --text the", "takes no sense"),
    ],
)
def test_a_mistake_gets_one_line(command, files, tmp_path, arguments, message):
    paths = {"TRAIN": files[0], "TEST": files[1], "OUT": tmp_path / "out"}
    result = command(*(paths.get(word, word) for word in arguments.split()))
    assert result.status in (1, 2) and message in result.err and result.err.count("\n") == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("file", "content"), [("tagger.npz", "PK"), ("tagger.json", json.dumps([]))]
)
def test_a_damaged_tagger_is_refused(command, files, tmp_path, file, content):
    workbench.train("decision-list", [files[0]], tmp_path / "made")
    (tmp_path / "made" / file).write_text(content)
    assert "is damaged" in command("evaluate", files[1], "--model", tmp_path / "made").err


def test_a_tagger_trained_again_in_its_folder_is_the_one_that_answers(tmp_path):
    for key in FISH, GUITAR:
        train = corpus(tmp_path, "train", FISHING, {"F": key})
        workbench.train("decision-list", [train], tmp_path / "mine")
        (opinion,) = workbench.why("He caught a bass.", "bass", model=str(tmp_path / "mine"))
        assert opinion.target.likeliest[0] == key


def test_a_mistake_is_named_before_the_work_starts(command, files):
    assert "Give a second file" in command("agree", files[0]).err
    refused = command("experiment", "tagging-cost", files[0], "-o", files[0] / "results")
    assert (refused.out, "Cannot write in" in refused.err) == ("", True)

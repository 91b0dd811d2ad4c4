import gzip
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import workbench
from workbench.analysis.jobs import Settings
from workbench.data.folders import resource
from workbench.editing.edits import Decide
from workbench.editing.suggestions.states import StateBuilder
from workbench.lexicon.sources import path_of
from workbench.model.decisions import SenseDecision
from workbench.search.engine import parse_query, search
from workbench.search.index.corpus_index import CorpusIndex

SENSES = Path(__file__).parents[1] / "inputs/senses"
TABLE, WORDNET = SENSES / "finance.csv", SENSES / "tiny-wordnet.xml"
TEXT = "The bank lent me money."
FIRM, BUILDING, SLOPE = "bank%1:14:00::", "bank%1:06:00::", "bank%1:17:01::"


def targets(result):
    return {t["lemma"]: t for line in result.objects for t in line["targets"]}


def bank(analysed):
    return next(t for t in analysed.analysis.targets if t.lemma == "bank")


@pytest.fixture
def project(tmp_path):
    with workbench.Project.create(tmp_path / "p.wbp", "ann") as made:
        made.add_text("text", f"{TEXT} We sat on the bank.")
        yield made


def test_a_table_replaces_only_its_own_words(command):
    text = f"{TEXT} They hodled until the rug pull."
    result = command("tag", "--text", text, "--inventory", TABLE)
    found = targets(result)
    assert {s["key"] for s in found["bank"]["senses"]} == {"bank-money", "bank-river", "bank-store"}
    assert (found["bank"]["sense"], found["hodl"]["sense"]) == ("bank-money", "hodl")
    assert found["rug_pull"]["sense"] == "rug-pull"
    assert found["money"]["sense"].startswith("money%")
    assert result.objects[0]["wordnet"] == "3.0/finance"


def test_commands_offer_modern_senses_only_when_asked(command):
    arguments = "tag", "--text", "She took a selfie."
    assert targets(command(*arguments))["selfie"]["sense"] is None
    assert "modern" in targets(command(*arguments, "--add-senses", "modern"))["selfie"]["sense"]


def test_a_wordnet_gives_keys_ids_multiwords_and_similarity(command, tmp_path):
    (packed := tmp_path / "tiny.xml.gz").write_bytes(gzip.compress(WORDNET.read_bytes()))
    text = f"{TEXT} I charged my phone from a power bank."
    found = targets(command("tag", "--text", text, "--inventory", packed))
    assert [s["key"] for s in found["bank"]["senses"]] == [FIRM, "tiny-bank-2"]
    assert found["power_bank"]["sense"] == "power_bank%1:06:01::"
    assert workbench.similarity("bank#1", "thingen", "path", inventory=packed) == 0.5


def test_a_broken_wordnet_makes_no_project(command, tmp_path):
    (broken := tmp_path / "w.xml").write_text(
        WORDNET.read_text().replace('id="tiny-firm-n"', 'id="x"')
    )
    (text := tmp_path / "a.txt").write_text(TEXT)
    result = command("import", tmp_path / "p.wbp", text, "--inventory", broken)
    assert (result.status, (tmp_path / "p.wbp").exists()) == (1, False)
    assert "'tiny-firm-n' is missing" in result.err


def test_semcor_says_what_it_left_out(command):
    result = command("tag", "--text", TEXT, "--inventory", TABLE, "--to", "semcor")
    assert "Left out: 1 of the tags, on bank." in result.err
    assert "bank-money" not in result.out
    assert 'lemma="money"' in result.out


def test_weights_refuse_another_inventory(command, tmp_path):
    result = command("tag", "--text", TEXT, "--inventory", TABLE, "--model", "naive-bayes")
    assert "knows WordNet 3.0's senses" in result.err
    model = Path(shutil.copytree(resource("models/fast"), tmp_path / "model"))
    config = json.loads((model / "model.json").read_text()) | {"inventory": "3.0 0000"}
    (model / "model.json").write_text(json.dumps(config))
    assert "inventory 3.0 0000" in command("tag", "--text", TEXT, "--model", model).err


def test_groups_sum_their_senses(command):
    fine = targets(command("tag", "--text", TEXT))["bank"]["senses"]
    coarse = targets(command("tag", "--text", TEXT, "--sense-map", "supersenses"))["bank"]
    summed = sum(sense["p"] for sense in fine if "%1:14:" in sense["key"])
    assert coarse["senses"][0] == {"key": "noun.group", "p": pytest.approx(summed, abs=1e-5)}
    assert coarse["sense"] == "noun.group"


def test_a_project_holds_its_table(command, tmp_path):
    table, path = shutil.copy(TABLE, tmp_path), tmp_path / "p.wbp"
    (text := tmp_path / "a.txt").write_text(TEXT)
    assert command("import", path, text, "--inventory", table, "--sense-map", table).status == 0
    Path(table).unlink()
    with workbench.Project(path) as project:
        path_of(project.grain.sense_map).unlink()
    assert targets(command("export", path))["bank"]["sense"] == "institution"
    listed = command("senses", "bank", "--project", path).out.splitlines()
    assert listed[0] == "lemma,pos,id,gloss,example,group"
    assert listed[2].startswith("bank,NOUN,bank-river,")


def test_a_move_keeps_what_maps_lists_the_rest_and_is_undone(project):
    first, second = project.documents[0].sentences
    workbench.choose_sense(project, first, 2, FIRM)
    workbench.choose_sense(project, second, 5, SLOPE)
    before = project.signed(first), project.signed(second)
    (unmapped,) = workbench.set_inventory(project, WORDNET)
    assert (unmapped.sentence, unmapped.decision.keys) == (second, (SLOPE,))
    assert [d.wordnet for s in (first, second) for d in project.decisions(s)] == ["tiny:1", "3.0"]
    project.undo()
    assert (project.signed(first), project.signed(second)) == before
    assert project.inventory.name == "3.0"
    project.redo()
    assert workbench.set_inventory(project) == []
    assert (project.signed(first), project.signed(second)) == before


def test_tags_follow_a_table_whose_ids_change(project, tmp_path):
    first = project.documents[0].sentences[0]
    workbench.set_inventory(project, TABLE)
    workbench.choose_sense(project, first, 2, "bank-money")
    assert project.decisions(first)[0].wordnet == "finance"
    swapped = (
        TABLE.read_text("utf-8").replace("bank-money", "b1").replace("bank-river", "bank-money")
    )
    (table := tmp_path / TABLE.name).write_text(swapped, "utf-8")
    assert workbench.set_inventory(project, table) == []
    assert project.decisions(first)[0].keys == ("b1",)


def test_a_decision_names_a_group_and_fine_ones_stay_beneath(project, tmp_path):
    first, second = project.documents[0].sentences
    workbench.choose_sense(project, first, 2, FIRM)
    workbench.group_senses(project, "money", FIRM, BUILDING)
    assert bank(workbench.choose_sense(project, first, 2, "money")).decided_keys == ("money",)
    assert (project.decisions(first)[0].keys, project.decisions(first)[0].groups) == ((FIRM,), ())
    workbench.choose_sense(project, second, 5, "money")
    assert project.decisions(second)[0].groups == ("money",)
    for name in "out.conllu", "out.jsonl":
        workbench.export(project, tmp_path / name)
        with workbench.Project.create(tmp_path / f"{name}.wbp") as copy:
            copy.add_files([tmp_path / name])
            assert [copy.decisions(s) for s in copy.documents[0].sentences] == [
                project.decisions(s) for s in (first, second)
            ]
    assert (tmp_path / "out.conllu").read_text("utf-8").count("Sense=money|") == 2
    workbench.group_senses(project, "", FIRM, BUILDING)
    assert [bank(a).decided_keys for a in workbench.sentences(project)] == [(FIRM,), ("money",)]


def test_agreement_and_scoring_follow_the_grain(project, tmp_path):
    first = project.documents[0].sentences[0]
    for who, key in ("ann", FIRM), ("bob", BUILDING):
        tag = SenseDecision((2,), "bank", "NOUN", "senses", (key,))
        project.apply(Decide("tag", [(first, tag)], annotator=who))
    (keys := tmp_path / "system.key").write_text(f"d000.s000.t001 {FIRM}\n")

    def figures():
        scored = workbench.evaluate(project.path, keys)
        return workbench.agree(project.path).senses.observed, scored.overall.f1

    assert figures() == (0, 0)
    workbench.group_senses(project, "money", FIRM, BUILDING)
    assert figures() == (1, 1)
    assert workbench.evaluate(project.path, keys, grain="fine").overall.f1 == 0


def test_searches_find_a_group_and_the_senses_beneath_it(project):
    first = project.documents[0].sentences[0]
    workbench.choose_sense(project, first, 2, FIRM)
    with (
        closing(StateBuilder(project, Settings())) as states,
        closing(CorpusIndex(states)) as index,
    ):

        def found(query):
            return len(search(index.current(), parse_query(query)))

        assert found('[sense="money"]') == 0
        workbench.group_senses(project, "money", FIRM, BUILDING)
        assert found('[sense="money" & source="human" & supersense="noun.group"]') == 1
        assert found(f'[sense="{FIRM}" & source="human"]') == 1


def test_the_supplement_does_not_argue_against_the_users_own_sense(command, tmp_path):
    (table := tmp_path / "t.csv").write_text(
        "lemma,pos,id,gloss\ntweet,v,t1,post a message on Twitter\nzorbcoin,n,z1,a digital coin\n"
    )
    text = "She tweeted the price of Zorbcoin to her followers."
    found = targets(command("tag", "--text", text, "--add-senses", table))
    assert (found["tweet"]["sense"], found["zorbcoin"]["sense"]) == ("t1", "z1")
    assert found["tweet"]["no_fit"] < 0.5

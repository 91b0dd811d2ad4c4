import conllu
import pytest

import workbench
from tests.editing.making import add, contents, decide
from tests.ud_tools import validator_errors
from workbench import Project, WorkbenchError
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.analysis.segmentation import segment
from workbench.analysis.taggers.catalogue import neural_models
from workbench.editing import choices
from workbench.editing.documents import corrections
from workbench.editing.suggestions.sentences import analysed_state
from workbench.execution.analysers import analyser_for
from workbench.model.decisions import FeatsDecision, HeadDecision, PosDecision, XposDecision

PAST = "Mood=Ind|Number=Plur|Person=3|Tense=Past|VerbForm=Fin"


def tagged(text, *decisions, **settings):
    [sentence] = segment(text, "lines")
    job = Job((sentence,), {0: decisions}, Wants(tree=True))
    [[found]] = analyser_for(Settings(**settings)).analyse(job)
    return dict(zip(sentence.forms, zip(found.xpos, found.feats, strict=True), strict=True))


@pytest.mark.parametrize("settings", [*({"model": m} for m in neural_models()), {"ranker": "cost"}])
def test_words_get_the_tags_and_features_of_the_treebank(settings):
    found = tagged("The dogs chased her, and she was bitten.", **settings)
    assert found["dogs"] == ("NNS", "Number=Plur")
    assert found["chased"] == ("VBD", PAST)
    assert found["her"] == ("PRP", "Case=Acc|Gender=Fem|Number=Sing|Person=3|PronType=Prs")
    assert found["bitten"] == ("VBN", "Tense=Past|VerbForm=Part|Voice=Pass")


def test_they_follow_the_users_part_of_speech_and_tree():
    assert tagged("Time flies.")["flies"][0] == "VBZ"
    assert tagged("Time flies.", PosDecision(2, "NOUN"))["flies"] == ("NNS", "Number=Plur")
    text = "Behind him stood they."
    assert "Number=Plur" in tagged(text, HeadDecision(4, 3, "nsubj"))["stood"][1]
    other = HeadDecision(2, 3, "nsubj"), HeadDecision(4, 3, "obj")
    assert "Number=Sing" in tagged(text, *other)["stood"][1]


def test_each_follows_the_users_choice_of_the_other():
    assert tagged("They put it down.", XposDecision(2, "VBP"))["put"][1] == PAST.replace(
        "Past", "Pres"
    )
    assert tagged("The sheep ran.", FeatsDecision(2, "Number=Plur"))["sheep"][0] == "NNS"
    assert tagged("The sheep ran.", FeatsDecision(2, "Number=Sing"))["sheep"][0] == "NN"


def exported(project, path):
    workbench.export(project, path)
    return path.read_text("utf-8")


def test_an_export_has_multiword_tokens_and_is_valid(project, tmp_path):
    add(project, "I cannot say that John’s dogs don't bark, as well as the cats.")
    text = exported(project, tmp_path / "out.conllu")
    (rows,) = conllu.parse(text)
    assert [r["form"] for r in rows if isinstance(r["id"], tuple)] == [
        "cannot",
        "John’s",
        "don't",
    ]
    assert [r["feats"]["ExtPos"] for r in rows if "ExtPos" in (r["feats"] or ())] == ["CCONJ"]
    assert validator_errors(text) == {}


def test_the_users_choices_undo_follow_corrections_and_yield_to_a_new_tag(project):
    (id_,) = add(project, "The sheep ran.")
    before = contents(project)

    def choose(choice, *arguments):
        project.apply(choice(analysed_state(project, id_, Settings()), *arguments))
        return analysed_state(project, id_, Settings()).analysis

    found = choose(choices.set_morphology, 2, "NNS", "Typo=Yes|Number=Plur")
    assert (found.xpos[1], found.feats[1]) == ("NNS", "Number=Plur|Typo=Yes")
    with pytest.raises(WorkbenchError, match="not FEATS"):
        choose(choices.set_morphology, 2, None, "plural")
    assert "Typo" not in choose(choices.clear_morphology, 2).feats[1]
    project.undo()
    project.apply(corrections.retype_sentence(project, id_, "The old sheep ran."))
    (id_,) = project.documents[0].sentences
    assert XposDecision(3, "NNS") in project.decisions(id_)
    assert choose(choices.set_pos, 3, "PROPN").xpos[2].startswith("NNP")
    for _ in range(3):
        project.undo()
    assert contents(project) == before


@pytest.mark.parametrize("name", ["out.conllu", "out.jsonl"])
def test_only_the_users_own_come_back_from_an_export(project, tmp_path, name):
    (id_,) = add(project, "The sheep didn't run.")
    decide(project, id_, XposDecision(2, "NN2"), FeatsDecision(5, "_"))
    exported(project, tmp_path / name)
    with Project.create(tmp_path / "again.wbp") as again:
        again.add_files([tmp_path / name])
        assert again.signed(1) == project.signed(id_)

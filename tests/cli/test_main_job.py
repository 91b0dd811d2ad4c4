import subprocess
import sys

import pytest

import workbench
from tests.conftest import INPUTS
from tests.editing.making import MONEY, RIVER, add, decide, sense
from workbench.editing.suggestions import sentences

TELESCOPE = "She saw the man with a telescope."


def test_tag_gives_tokens_links_senses_and_contexts(command):
    (found,) = command("tag", "--text", "John gave Mary flowers.").objects
    assert [t["pos"] for t in found["tokens"]] == ["PROPN", "VERB", "PROPN", "NOUN", "PUNCT"]
    give, flower = found["targets"]
    assert (give["lemma"], give["source"], flower["lemma"]) == ("give", "model", "flower")
    chances = [sense["p"] for sense in give["senses"]]
    assert (len(chances), chances) == (44, sorted(chances, reverse=True))
    assert sum(chances) == pytest.approx(1, abs=1e-3)
    roles = {relation["relation"]: relation["token"] for relation in give["context"]}
    assert roles == {"initiator": 1, "goal": 3, "essence": 4}


@pytest.mark.parametrize("ranker", ["cost", "learned"])
def test_accepting_and_rejecting_a_link_split_the_linkages(command, ranker):
    def parse(*arguments):
        return command("parse", "--text", TELESCOPE, "--ranker", ranker, *arguments).objects

    (whole,), (accepted,), (rejected,) = parse(), parse("--accept", "4,5"), parse("--reject", "5,4")
    assert "targets" not in whole
    assert 0 < accepted["linkages"] == whole["linkages"] - rejected["linkages"]
    assert [k["source"] for k in accepted["links"] if k["left"] == 4 == k["right"] - 1] == ["human"]
    listed = [str(linkage["links"]) for linkage in parse("--top", 1000)]
    assert len(listed) == len(set(listed)) == whole["linkages"]


def test_the_text_diagram_has_arcs_over_numbered_words(command):
    lines = command("parse", "--text", "Dogs bark", "--to", "text").out.splitlines()
    words = next(line for line in lines if "Dogs" in line)
    subject = next(line for line in lines if "Sp" in line)
    assert words.index("Dogs") < subject.index("Sp") < words.index("bark")
    assert lines[lines.index(words) + 2].split() == ["0", "1", "2"]


@pytest.mark.parametrize(("name", "analysed"), [("keys", 0), ("senseval", 1)])
def test_confirmed_only_analyses_no_sentence_that_it_leaves_out(
    command, tmp_path, monkeypatch, name, analysed
):
    with workbench.Project.create(path := tmp_path / "a.wbp") as project:
        project.add_text("first", "Nobody tags this.")
        project.add_text("second", "Nor this one. She went to the bank.")
        decide(project, 3, sense(5, MONEY))
    asked, real = [], sentences.analyse_missing

    def counted(analyses, wanted, *rest):
        asked.extend(wanted)
        real(analyses, wanted, *rest)

    monkeypatch.setattr(sentences, "analyse_missing", counted)
    written = command("export", path, "--to", name, "--confirmed-only").out
    assert len(asked) == analysed
    assert "d001.s001.t004" in written and MONEY in written
    assert set(written.splitlines()) <= set(
        command("export", path, "--to", name, "--with-suggestions").out.splitlines()
    )


def test_an_export_tells_a_persons_tags_from_the_models(command, tmp_path):
    path = tmp_path / "a.wbp"
    assert command("import", path, INPUTS / "clean.txt").status == 0
    with workbench.Project(path, "first") as project:
        token = project.sentence(1).forms.index("bank") + 1
        decide(project, 1, sense(token, MONEY))
    targets = [t for found in command("export", path).objects for t in found["targets"]]
    assert [(t["sense"], t["annotator"]) for t in targets if t["source"] == "human"] == [
        (MONEY, "first")
    ]
    assert len(targets) > 5
    assert command("export", path, "--to", "keys", "--confirmed-only").out.split()[1:] == [MONEY]
    for name in ("a.xml", "a.conllu", "a.key"):
        assert command("export", path, "-o", tmp_path / name).status == 0
        assert command("evaluate", path, tmp_path / name, "--json").objects[0]["f1"] == 1


def test_tags_are_learnt_from_a_project(command, project):
    rare = "bank%1:04:00::"
    for sentence in add(project, "The bank was steep. " * 3):
        decide(project, sentence, sense(2, rare))

    def chance(*arguments):
        (found,) = command("tag", "--text", "The bank was steep.", *arguments).objects
        return next(s["p"] for s in found["targets"][0]["senses"] if s["key"] == rare)

    assert chance("--learn-from", project.path) > 3 * chance()


def test_agreement_of_key_files(command, tmp_path):
    for name, keys in (("a", [MONEY, RIVER, MONEY, RIVER]), ("b", [MONEY, RIVER, RIVER, RIVER])):
        (tmp_path / name).write_text("".join(f"t{n} {key}\n" for n, key in enumerate(keys)))
    (found,) = command("agree", tmp_path / "a", tmp_path / "b", "--json").objects
    assert (found["observed"], found["kappa"], list(found["lemmas"])) == (0.75, 0.5, ["bank"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tag"], "--text"),
        (["tag", "missing.txt"], "No such file"),
        (["tga", "a.txt"], "workbench tag"),
        (["tag", "--text", "Hello.", "--to", "rtf"], "no format rtf"),
        (["tag", "--text", "Hello.", "--model", "none"], "none"),
        (["tag", INPUTS / "clean.txt", "-o", INPUTS / "clean.txt"], "one of the inputs"),
        (["tag", "--text", "Hello.", "-o", "no/such/folder.jsonl"], "Cannot write"),
        (["parse", "--text", TELESCOPE, "--accept", "2"], "no link"),
        (["parse", "--text", TELESCOPE, "--accept", "2,99"], "no token 99"),
        (["parse", "--text", TELESCOPE, "--pos", "2=VB"], "not a part of speech"),
        (["parse", "--text", TELESCOPE, "--accept", "1,2", "--reject", "1,2"], "conflict"),
        (["parse", "--text", TELESCOPE, "--accept", "1,2,S", "--reject", "1,2"], "conflict"),
        (["parse", "--text", "Rain fell. It stopped.", "--accept", "1,2"], "one sentence"),
        (["export", "missing.wbp"], "no project"),
        (["import", "notes.txt", INPUTS / "clean.txt"], ".wbp"),
    ],
)
def test_a_mistake_gives_one_line_that_names_the_cause(command, arguments, cause):
    result = command(*arguments)
    assert (result.status in (1, 2), result.out, result.err.count("\n")) == (True, "", 1)
    assert cause in result.err


def test_the_cost_ranker_reads_standard_input_and_never_loads_the_encoder():
    script = (
        "import sys; from workbench.cli.main import run;"
        "sys.exit(run(['parse', '-', '--ranker', 'cost'], None) or 'onnxruntime' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=b"Dogs bark.", capture_output=True)
    assert (done.returncode, b'"label":"Sp"' in done.stdout) == (0, True)


def test_python_does_the_same_job(project, tmp_path):
    (analysed,) = workbench.analyse(TELESCOPE)
    assert [target.lemma for target in analysed.analysis.targets] == ["see", "man", "telescope"]
    (parsed,) = workbench.parse(TELESCOPE, reject=[(2, 5)])
    assert parsed.analysis.tree[6].head == 4
    project.add_text("note", TELESCOPE)
    workbench.export(project, tmp_path / "note.key", confirmed_only=False)
    keys = (tmp_path / "note.key").read_text().split()[1::2]
    assert keys == [target.likeliest[0] for target in analysed.analysis.targets]


def test_the_ordinary_files_give_one_analysis_however_they_were_saved(command):
    def analysis(name):
        return [
            ([t["lemma"] for t in o["tokens"]], o["links"], [t["sense"] for t in o["targets"]])
            for o in command("tag", INPUTS / f"{name}.txt").objects
        ]

    clean = analysis("clean")
    keys = {key for _, _, found in clean for key in found}
    assert RIVER in keys
    assert keys & {"bass%1:05:00::", "bass%1:13:01::"}  # Both are glossed as fishes.
    for name in ("bom", "utf16", "windows-1252", "hard-wrapped", "no-break-space", "decomposed"):
        assert analysis(name) == clean, name
    assert not any(o["unlinked"] for o in command("parse", INPUTS / "single-quotes.txt").objects)
    (endless,) = command("tag", INPUTS / "no-full-stop.txt", "--jobs", 2).objects
    assert endless["cuts"]


def test_a_link_drawn_outside_the_grammar_is_in_the_picture(command):
    arguments = "--text", "The dog barked.", "--accept", "1,3,MV", "--to", "svg"
    assert ">own MV<" in command("parse", *arguments).out

import pytest

import workbench
from tests.editing.making import MONEY, RIVER, add


@pytest.mark.parametrize("name", ["tags.jsonl", "tags.csv", "tags.key"])
def test_tags_are_scored_in_any_format_that_reads_back(tmp_path, name):
    with workbench.Project.create(tmp_path / "gold.wbp") as project:
        document = project.add_text("note", "She saw the bank.")
        (sentence,) = project.document(document).sentences
        workbench.choose_sense(project, sentence, 4, "bank%1:17:01::")
        workbench.export(project, tmp_path / name)
    assert workbench.evaluate(tmp_path / "gold.wbp", tmp_path / name).overall.f1 == 1


def test_the_default_output_of_tag_is_scored_as_its_conllu_is(tmp_path):
    with workbench.Project.create(tmp_path / "gold.wbp") as project:
        document = project.add_text("note", "The heron flew.")
        (sentence,) = project.document(document).sentences
        workbench.choose_sense(project, sentence, 2, "heron%1:05:00::")
    for name in "tags.jsonl", "tags.conllu":
        workbench.tag(tmp_path / "gold.wbp", tmp_path / name)
        assert workbench.evaluate(tmp_path / "gold.wbp", tmp_path / name).overall.f1 == 1


TEXTS = {
    "one": "The bank closed early.",
    "two": "The bass swam away. A heron watched it.",
    "three": "The bank was muddy. Our boat sank there.",
}
TAGS = {
    "one": [(0, 2, MONEY)],
    "two": [(0, 2, "bass%1:13:02::"), (1, 2, "heron%1:05:00::")],
    "three": [(0, 2, RIVER), (1, 2, "boat%1:06:00::"), (1, 3, "sink%2:38:00::")],
}


def tagged_project(path, names, tags=TAGS):
    with workbench.Project.create(path) as project:
        for name in names:
            sentences = add(project, TEXTS[name], name)
            for sentence, token, key in tags.get(name, ()):
                workbench.choose_sense(project, sentences[sentence], token, key)
    return path


@pytest.mark.parametrize("names", [("one", "three"), ("three",), ("three", "two", "one")])
def test_a_students_copy_is_marked_whichever_documents_it_has(tmp_path, names):
    teacher = tagged_project(tmp_path / "teacher.wbp", TEXTS)
    answers = {"three": [(0, 2, MONEY), *TAGS["three"][1:]]}
    student = tagged_project(tmp_path / "student.wbp", names, answers)
    mark = workbench.evaluate(teacher, student, confirmed_only=True).overall
    assert (mark.instances, mark.attempted, mark.credit) == (6, 3, 2)


def test_keys_from_other_documents_are_refused(tmp_path):
    teacher = tagged_project(tmp_path / "teacher.wbp", TEXTS)
    with workbench.Project(tagged_project(tmp_path / "student.wbp", ["one", "three"])) as student:
        workbench.export(student, tmp_path / "student.key")
    for compare in workbench.evaluate, workbench.agree:
        with pytest.raises(workbench.WorkbenchError, match="other documents or sentence breaks"):
            compare(teacher, tmp_path / "student.key")

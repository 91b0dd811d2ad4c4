import pytest

import workbench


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

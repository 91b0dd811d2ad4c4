import pytest

import workbench
from tests.conftest import INPUTS
from tests.formats import samples
from workbench.model.decisions import HeadDecision


@pytest.mark.parametrize(
    ("name", "text", "sentences"),
    [
        ("a.psd", samples.PENN, ["Goats ( 1/2 ) tried to sleep .", "Woke ."]),
        ("a.pos", samples.TAGGED, ["The goat ate and/or it slept .", "Run !"]),
        (
            "ca01",
            "\tThe/at goat/nn slept/vbd ./.\n\n\tA/at title/nn-hl\n",
            ["The goat slept .", "A title"],
        ),
        ("a.txt", "Hens\tNNS\then\nlay\tVVP\tlay\n.\tSENT\t.\nSo\tRB\tso\n", ["Hens lay .", "So"]),
        ("a.conll", samples.CONLL_2009, ["Rain fell"]),
        (
            "a.conll",
            "-DOCSTART- -X- O O\n\n# # O O\n5 CD B-NP O\n\nRye NNP B-NP B-LOC\n",
            ["# 5", "Rye"],
        ),
        ("a.conllulex", "1\tGo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\t_\tV\tgo" + "\t_" * 6, ["Go"]),
    ],
)
def test_a_tagged_corpus_gives_its_own_words_and_sentences(read, name, text, sentences):
    assert read(name, text) == sentences


def test_only_trees_of_universal_dependencies_become_decisions(imported):
    for name, has_tree in (("misread-conll-2.cupt", True), ("misread-conll-3.conllx", False)):
        (found,) = imported(name, (INPUTS / "reported" / name).read_bytes())
        assert any(isinstance(tag, HeadDecision) for tag in found.decisions[0]) == has_tree


def test_the_attributes_of_vertical_text_are_metadata(imported, described):
    assert described("a.vrt", samples.VERTICAL) == [("Geese hiss.", {"speaker": "Ann"})]
    document = imported("a.vrt", samples.VERTICAL)[0].document
    assert (document.name, dict(document.metadata)) == (
        "farm",
        {"year": "1901", "title": "Geese & hens"},
    )


def test_the_bnc_gives_its_header_and_speakers(imported, described):
    speaker = {"speaker": "PS1", "speaker_sex": "f"}
    assert described("a.xml", samples.BNC) == [("Of course I'll go.", speaker)]
    about = {"title": "Talk", "date": "1992", "mode": "spoken", "type": "CONVRSN"}
    assert dict(imported("a.xml", samples.BNC)[0].document.metadata) == about


def test_a_fault_is_named_with_its_place(read):
    with pytest.raises(workbench.WorkbenchError, match="line 2: the tree's brackets"):
        read("a.mrg", "(S (NN Rain))\n(S (NN Snow)\n")
    with pytest.raises(workbench.WorkbenchError, match="nested over"):
        read("a.mrg", "(S " * 300)
    with pytest.raises(workbench.WorkbenchError, match="'fell' has none"):
        read("a.pos", "Rain/NN fell ./.")


def test_conllu_comments_are_metadata(imported, described):
    row = "1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    text = (
        "# newdoc id = a\n# meta::genre = news\n# sent_id = 1\n# speaker = Ann\n# text = Go\n"
        f"{row}# a remark\n# text_fr = Va\n{row}"
    )
    assert imported("a.conllu", text)[0].document.metadata == (("genre", "news"),)
    assert described("a.conllu", text) == [("Go", {"speaker": "Ann"}), ("Go", {})]


def test_a_list_with_tabs_is_not_taken_for_a_corpus(read):
    assert read("a.txt", "Bo\tUK\nAnn\tUK\nJo\tUSA\n") == ["Bo UK Ann UK Jo USA"]


def test_vertical_text_may_have_several_tags_on_a_line(read):
    assert read("a.vrt", "<text><s>\nGo\tVB\n</s></text>\n") == ["Go"]

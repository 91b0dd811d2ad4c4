import re

import pypdfium2
import pytest
from lxml import etree

import workbench
from workbench import PictureOptions, WorkbenchError
from workbench.formats.diagrams.display_list import FIRST, SECOND

SENTENCE = "She saw the man with a telescope."


@pytest.fixture(scope="module")
def found():
    return workbench.analyse(SENTENCE)


def texts(sentences, path, **options):
    workbench.write(sentences, path, picture=PictureOptions(**options))
    return {text.text: text.get("fill") for text in etree.parse(path).iter("{*}text")}


def test_a_picture_shows_what_is_asked_for(found, tmp_path):
    parts = "Ss", "nsubj", "telescope#", "text 1"

    def shown(**options):
        labels = texts(found, tmp_path / "a.svg", **options)
        return [part for part in parts if any(label.startswith(part) for label in labels)]

    assert shown() == ["Ss", "telescope#", "text 1"]
    assert shown(layers="tree", senses=False) == ["nsubj", "text 1"]
    assert shown(layers="both", caption=False) == ["Ss", "nsubj", "telescope#"]


def test_two_parses_differ_in_colour_only_where_they_differ(tmp_path):
    noun, verb = (workbench.parse(SENTENCE, reject=[(other, 5)])[0] for other in (2, 4))
    labels = texts([noun, verb], tmp_path / "a.svg", compare=True)
    assert (labels["Mp"], labels["MVp"]) == (FIRST, SECOND)
    assert labels["Ss"] not in (FIRST, SECOND)


def test_a_narrow_picture_wraps_and_names_the_far_ends(found, tmp_path):
    workbench.write(found, tmp_path / "a.pdf", picture=PictureOptions(width=7))
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as pdf:
        assert pdf[0].get_width() <= 7 / 2.54 * 72
        assert "‹ wall" in pdf[0].get_textpage().get_text_range()


def test_picture_options_are_refused_for_other_formats(found, tmp_path):
    with pytest.raises(WorkbenchError, match="no picture"):
        workbench.write(found, tmp_path / "a.conllu", picture=PictureOptions(senses=False))


def test_tikz_keeps_awkward_words_as_text_and_clear_of_each_other(tmp_path):
    found = workbench.analyse("She paid $ 5 & a_b -- ¼ % \\ for λόγος twice.")
    workbench.write(found, tmp_path / "a.tex", picture=PictureOptions(layers="tree", width=0))
    nodes = re.findall(
        r"at \(([\d.]+),.*\{\\sffamily (.*)\};", (tmp_path / "a.tex").read_text("utf-8")
    )
    places = {text: float(x) for x, text in nodes}
    assert {r"\$", r"\&", r"a\_b", "-{}-", "¼", r"\%", r"\textbackslash{}"} <= places.keys()
    greek = "".join(f"[U+{ord(letter):04X}]" for letter in "λόγος")
    assert abs(places["twice"] - places[greek]) > 100

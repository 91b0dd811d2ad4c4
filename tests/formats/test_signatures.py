"""Markup is known by how it opens, whatever the file is called."""

import subprocess
import sys

import pytest

from tests.formats import samples
from workbench import WorkbenchError

WORDS = [("The", "DT", "the"), ("cat", "NN", "cat"), ("sat", "VBD", "sit"), (".", ".", ".")]


def each(pattern, between="\n"):
    return between.join(pattern.format(*word, n=n) for n, word in enumerate(WORDS, 1)) + "\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", each("{0}|{1}", " ")),
        ("a.txt", each("{0}_{1}_{2}", " ")),
        ("a.txt", each("{0}/{2}/{1}", " ")),
        ("a.pos", "A.1: " + each("{0}/{1}", " ")),
        ("a.txt", each("{0} {1} B-NP")),
        ("a.txt", "The\tO\ncat\tB-ANIMAL\nsat\tO\n.\tO\n"),
        ("a.txt", each("{n} {0} {2} X {1} _ 0 Dep _ _")),
        ("a.txt", "<text>\n<s>\n" + each("{0}") + "</s>\n</text>"),
        ("a.txt", "(3 (2 (2 The) (2 cat)) (2 (2 sat) (2 .)))"),
        ("a.txt", "*CHI:\tThe cat sat .\n%mor:\tdet|the n|cat\n*MOT:\txxx .\n"),
        ("a.tsv", each("{0}\t{1}\t{2}")),
        ("a.tsv", each("{n}\t{0}\t{2}\tX\t{1}\t_\t_\t_\t_\t_")),
        ("a.xml", "<text>\n<s>\n" + each("{0}\t{1}\t{2}") + "</s>\n</text>"),
    ],
)
def test_a_corpus_under_a_general_extension_gives_its_words(read, name, text):
    assert read(name, text) == ["The cat sat ."]


def test_a_table_of_words_and_tags_with_a_heading_is_still_a_table(described):
    assert described("a.tsv", "text\tpos\n" + each("{0}\t{1}") * 2)[1] == ("cat", {"pos": "NN"})


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.txt", "0:00:01.000,0:00:02.000\nHello\n", "subtitles"),
        ("a.txt", "[00:01.000 --> 00:02.000]  Hello\n", "subtitles"),
        ("a.txt", "\\_sh v3.0 400 Text\n\n\\tx the cat\n", "Toolbox"),
        ("a.txt", "<I>\n<ICE-GB:S1A-001 #1:1:A> Hello <,> there\n", "Corpus of English"),
        ("a.txt", "# ::id 1\n# ::snt Cats sit\n(s / sit-01)\n", "corpus markup"),
        ("news", "<WIRE>\n<STORY>\nRain fell.\n", "document markup"),
        ("a.TextGrid", b"ooBinaryFile\x08TextGrid\0\0", "Save as text file"),
        ("a.TextGrid", '"Praat chronological TextGrid text file"\n0 1\n', "Save as text file"),
    ],
)
def test_other_markup_is_refused_by_its_name(read, name, text, kind):
    with pytest.raises(WorkbenchError, match=kind):
        read(name, text)


def test_a_readers_library_loads_only_when_its_format_is_met(tmp_path):
    (tmp_path / "a.txt").write_text("Rain fell.")
    (tmp_path / "a.srt").write_text(samples.SRT)
    script = """
import pathlib, sys
from workbench.formats.reading import read_file
libraries = {"pysubs2", "webvtt", "praatio", "striprtf", "pypdfium2", "markdown_it", "yaml",
    "python_calamine", "ftfy"}
for name in ("a.txt", "a.srt"):
    read_file(pathlib.Path(sys.argv[1], name), None)
    print(sorted(libraries & set(sys.modules)))
"""
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["[]", "['pysubs2']"]

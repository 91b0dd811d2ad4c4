"""The files of `tests/inputs/reported/` that test a reader give the results in `expected.tsv`."""

import gzip

import pytest

from tests.conftest import INPUTS
from tests.formats.samples import zipped
from workbench.formats.reading import read_file

REPORTED = INPUTS / "reported"
MARKUP = {
    "misread-conll-1.conll": "Herons wade .",
    "misread-conll-2.cupt": "Tom gave up .",
    "misread-conll-3.conllx": "Rain fell .",
    "misread-jsonl-1.jsonl": "The ferry was late . | We café - hopped . | It rained .",
    "misread-subtitles-1.srt": "The ferry leaves before the tide turns .",
    "misread-subtitles-2.vtt": "Mind the loose step .",
    "misread-tagged-1.mrg": "The goat slept in the barn .",
    "misread-tagged-2.vrt": "Geese hiss .",
    "misread-tagged-3.txt": "The miller sold flour . | His dog barked .",
    "misread-transcript-1.cha": "want the red ball .",
    "misread-transcript-2.eaf": "We mended the nets .",
    "misread-transcript-3.TextGrid": "The boat is late .",
    "refused-bnc-1.xml": "Owls hunt .",
    "refused-plus-1.conllu": "Owls hunt .",
    "refused-pos-1.pos": "The goat slept .",
    "refused-ufsac-1.xml": "A huge heron landed .",
    "tei-edition.xml": "The heron stood there . | He saw a heron on the bank . | "
    "It was cold there . | The cat ran . | we went home then slept | "
    "A lemma is a form . | Yes indeed .",
    "tei-entities.xml": "The café was shut -- again .",
    "tei-gap-1.xml": "The b•ead was stale .",
    "tei-gap-2.xml": "The king did ◊ his s•ord .",
    "tei-nested.xml": "Outer text . | Inner text .",
    "tei-words-1.xml": "The wheel turns slowly in the rain",
}
EXPECTED = MARKUP | {
    "dropcap-1.docx": "Winter came early to the valley .",
    "dropcap-3.pdf": "Before the railway came , all the grain of the district went down the river "
    "in barges , and the journey took the best part of a week .",
    "hidden-text.docx": "The heron stood on the bank . | As Smith ( 2004 ) says , it rained . | "
    "The dog chased the cat up a tree . | The angle α is small , and x is large . | Left right .",
    "notemark-bracket-1.txt": "Herons nest in colonies . [ citation needed ] | They feed alone .",
    "notemark-bracket-2.txt": "The bridge is Roman . [ a ] | It has three arches .",
    "notemark-docx-1.docx": "The harvest failed twice . | Many families left the valley that "
    "winter .",
    "notemark-html-1.html": "The abbey burned in the spring . | Its monks moved north .",
    "notemark-split-1.txt": "The treaty was signed in May . 3 | Both armies then went home .",
    "notemark-split-2.txt": "Sales fell sharply last year . 7 | The board resigned .",
    "pdf-footnote-1.pdf": "The survey covered nine farms on the flood plain . | Each farmer was "
    "asked how often the river had covered the lower fields in the last ten years , and what had "
    "been lost . | Two farms were later sold .",
    "pdf-hyphen-1.pdf": "The parish paid for a new door - to - door survey of the village .",
    "pdf-linenumbers-1.pdf": "We counted the herons that nested beside the river in each of the "
    "last five springs . | The number of nests fell after the marsh was drained , and did not rise "
    "again when the ditches were blocked by the new owner of the farm .",
    "tracked-break-1.docx": "The barge was loaded before the tide turned .",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_reported_file_gives_its_words_packed_or_not(read, name):
    data, expected = (REPORTED / name).read_bytes(), EXPECTED[name].split(" | ")
    assert read(name, data) == expected
    assert read(f"{name}.gz", gzip.compress(data)) == expected
    assert read("a.ZIP", zipped({f"in/{name.upper()}": data})) == expected


@pytest.mark.parametrize("name", MARKUP)
def test_markup_is_known_by_its_content_and_never_read_as_prose(read, name):
    text, expected = (REPORTED / name).read_text("utf-8"), MARKUP[name].split(" | ")
    assert read("bare", text) == expected
    assert read("a.txt", "\ufeff" + text.replace("\n", "\r\n")) == expected


def test_ufsac_keeps_its_keys():
    (found,) = read_file(REPORTED / "refused-ufsac-1.xml")
    keys = [tag.keys for tag in found.decisions[0]]
    assert keys == [("huge%5:00:01:large:00",), ("heron%1:05:00::",)]

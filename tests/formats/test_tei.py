"""Encodings that the TEI Guidelines describe, in sentences of our own."""

import pytest

CASES = {
    "double end-point": ("<l>Rain <app from='#a'><rdg>Hail</rdg></app> fell</l>", "Rain fell"),
    "listed apparatus": ("<p>Rain.</p><div><app loc='1'><rdg>Hail</rdg></app></div>", "Rain."),
    "parallel segmentation": ("<p><app loc='1'><rdg>Hail</rdg></app> fell.</p>", "Hail fell."),
    "grouped readings": (
        "<p><app><rdg>A</rdg><rdgGrp><lem>B</lem></rdgGrp></app> fell</p>",
        "B fell",
    ),
    "deleted span": (
        '<p>It was <delSpan spanTo="#e"/><hi>so</hi> bad<anchor xml:id="e"/> good.</p>',
        "It was good.",
    ),
    "span with no end": ('<p>It was <delSpan spanTo="#e"/>good.</p>', "It was good."),
    "restored": (
        "<p>It is <restore><del>my</del></restore> <del>old</del> boat.</p>",
        "It is my boat.",
    ),
    "pair with no choice": (
        "<p>The <abbr>Dr</abbr><expan>Doctor</expan> came.</p>",
        "The Doctor came.",
    ),
    "formula and ruby": (
        '<p>A <formula notation="TeX">\\pi</formula> <ruby><rb>cat</rb><rt>kat</rt></ruby></p>',
        "A cat",
    ),
    "morphemes": ("<p><w>We</w> <w>\n<m>un</m>\n<m>do</m>\n</w></p>", "We undo"),
    "broken words": (
        '<p>A con-\n<lb/>tinued wa¬\n<lb/>ter moun<lb type="worddiv"/>tain<lb/>top</p>',
        "A continued water mountain top",
    ),
    "names": ("<p><forename>Ann</forename><surname>Lee</surname> came.</p>", "Ann Lee came."),
    "cast list": ("<castItem><role>Tom</role><roleDesc>a boy</roleDesc></castItem>", "Tom a boy"),
    "direction between lines": (
        "<sp><l>I went to the</l><stage>Exit</stage><l>mill.</l></sp>",
        "I went to the mill.|Exit",
    ),
    "screenplay": ("<p>Look <sound>bang</sound> out<camera>Zoom</camera>!</p>", "Look out!|Zoom"),
    "couplets": (
        '<lg><lg type="couplet"><l>On the</l></lg><lg type="couplet"><l>wall.</l></lg></lg>',
        "On the wall.",
    ),
    "paragraph in parts": ('<p part="I">The rain</p><pb/><p part="F">fell.</p>', "The rain fell."),
    "bibliography": (
        "<listBibl><bibl>One book</bibl><bibl>Two books</bibl></listBibl>",
        "One book|Two books",
    ),
    "citation": ("<p>See <bibl>Lee</bibl>, who said <q>no</q>.</p>", "See Lee, who said no."),
    "posts": ('<post who="#a">hello</post><post who="#b">yes</post>', "hello|yes"),
    "note mark": (
        '<p>It fell<ref target="#n">2</ref> in <ref target="#y">1901</ref>.</p>',
        "It fell in 1901.",
    ),
}


def tei(body, header=""):
    return f"<TEI><teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>"


@pytest.mark.parametrize(("body", "sentences"), CASES.values(), ids=CASES)
def test_the_text_is_read_as_edited(described, body, sentences):
    assert [text for text, _ in described("a.xml", tei(body))] == sentences.split("|")


def test_an_apparatus_that_is_declared_to_stand_beside_the_text_is_left_out(read):
    body = "<l>Rain fell <app><lem>Rain</lem><rdg>Hail</rdg></app></l>"
    header = '<variantEncoding method="location-referenced" location="internal"/>'
    assert read("a.xml", tei(body, header)) == ["Rain fell"]


def test_included_files_are_named_and_never_opened(imported, tmp_path):
    (tmp_path / "b.xml").write_text("<p>Hail.</p>")
    body = '<p>Rain.</p><include xmlns="http://www.w3.org/2001/XInclude" href="b.xml"/>'
    (found,) = imported("a.xml", tei(body))
    assert found.document.text == "Rain.\n"
    assert "b.xml" in found.notes[0]

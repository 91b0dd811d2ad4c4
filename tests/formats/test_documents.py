import pytest

from tests.formats import samples
from workbench import WorkbenchError

NOTES = ["Field notes", "The café stood still .", "Rain fell", "It stopped ."]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.epub", samples.epub()), ("a.odt", samples.odt()), ("a.rtf", samples.RTF)],
    ids=["epub", "odt", "rtf"],
)
def test_a_document_gives_its_printed_text_and_then_its_notes(read, name, content):
    assert read(name, content) == NOTES


def test_a_book_is_read_by_its_style_sheet_with_verse_running_on(read):
    verse = '<div class="stanza"><div>Rain fell<span class="lnum">5</span></div><div>all day'
    page = f'{verse}.<span class="c7">2</span></div></div><p>It <del>never</del> stopped.</p>'
    book = samples.epub(**{"O/a.html": page, "O/a.css": "b, span.c7 { vertical-align: super }"})
    assert read("a.epub", book)[2:] == ["Rain fell all day .", "It stopped ."]


def test_a_book_may_point_into_its_chapters_or_lack_one(imported):
    items = (f'<item id="{n}" href="{n}.html#top" media-type="text/html"/>' for n in "ab")
    spine = '<spine><itemref idref="a"/><itemref idref="b"/></spine>'
    package = f"<package><manifest>{''.join(items)}</manifest>{spine}</package>"
    (found,) = imported("a.epub", samples.epub(**{"O/a.opf": package}))
    assert found.document.text == "Rain fell\n\nIt stopped.\n"
    assert found.notes == ("a.epub lists chapters that it does not hold: O/b.html.",)


def test_an_odt_style_is_inherited(read):
    styles = """<style name="Up"><text-properties text-position="super"/></style>
    <style name="T1" parent-style-name="Up"/>"""
    body = '<body><text><p>It fell<span style-name="T1">2</span>.</p></text></body>'
    assert read("a.odt", samples.zipped({"content.xml": f"<d>{styles}{body}</d>"})) == ["It fell ."]


def test_rtf_pictures_and_bullets_are_no_text(read):
    picture = b"{\\pict\\bin6 \0}{\1\xff\0}"
    rtf = b"{\\rtf1{\\listtext\\plain o\\tab}Rain " + picture + b"fell.}"
    assert read("a.rtf", rtf) == ["Rain fell ."]


def test_gutenbergs_small_print_may_come_last(read):
    ends = "End of Project Gutenberg Etext of Rain\nTerms.\n*END THE SMALL PRINT! FOR ETEXTS*\n"
    assert read("a.txt", f"Rain fell.\n\n{ends}") == ["Rain fell ."]


def test_a_locked_book_says_so(read):
    locked = {"META-INF/encryption.xml": '<e><CipherReference URI="O/a.html"/></e>'}
    with pytest.raises(WorkbenchError, match="DRM"):
        read("a.epub", samples.epub(**locked))


def test_a_strict_docx_is_read_through_its_styles(read):
    styles = (
        '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Aside"><w:basedOn w:val="Secret"/></w:style>'
    )
    runs = [
        ("", "Rain "),
        ('<w:rStyle w:val="Aside"/>', "never "),
        ('<w:vanish w:val="0"/>', "fell."),
    ]
    body = "".join(f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>" for style, text in runs)
    assert read("a.docx", samples.strict_docx(f"<w:p>{body}</w:p>", styles)) == ["Rain fell ."]


def test_powers_and_ordinals_stay_where_footnote_marks_go(described):
    page = (
        "<p>On the 5<sup>th</sup> it<sup>1,2</sup> was 10<sup>3</sup> km<sup>2</sup> in "
        '1848.<sup>[note 3]</sup> See part <a href="#p">4</a> of it.<a href="#n">[5]</a>'
    )
    found = [text for text, _ in described("a.html", page)]
    assert found == ["On the 5th it was 10³ km² in 1848.", "See part 4 of it."]


def test_footnote_marks_in_plain_text_hide_no_sentence_end(read):
    assert read("a.txt", "He said “go.”12 See p.3 of it.[1][2] It⁴ is 4 km².") == [
        'He said " go . " 12', "See p. 3 of it . [ 1 ] [ 2 ]", "It 4 is 4 km2 .",
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_project_gutenbergs_header_and_licence_are_left_out(imported, name):
    blocks = [
        "The Project Gutenberg eBook of Rain", "Title: Rain", "Author: Ann Lee",
        "*** START OF THE PROJECT GUTENBERG EBOOK\nRAIN ***", "Produced by Bo", "Rain fell.",
        "End of Project Gutenberg's Rain", "*** END OF THE PROJECT GUTENBERG EBOOK RAIN ***",
        "Terms.",
    ]  # fmt: skip
    (found,) = imported(name, ("\r\n\r\n" if name == "a.txt" else "<p>").join(blocks))
    assert found.document.text == "Rain fell.\n"
    assert dict(found.document.metadata) == {"title": "Rain", "author": "Ann Lee"}


def test_tei_gives_its_header_and_speakers(imported, described):
    play = """<TEI><teiHeader><fileDesc><titleStmt><title>Rain</title><author>Ann Lee</author>
    </titleStmt><publicationStmt><date>2020</date></publicationStmt><sourceDesc><bibl>
    <date when="1813">In 1813</date></bibl></sourceDesc></fileDesc></teiHeader><text><body>
    <sp><speaker>Bo.</speaker><p>A well-<lb break="no"/>known <stage>aside</stage>her-
    <lb break="no"/>on<hi rend="sup">1</hi> <w>is</w><w>n't</w><w>here</w>.</p>
    </sp></body></text></TEI>"""
    found = described("a.xml", play)
    assert found == [("A well-known heron isn't here.", {"speaker": "Bo"}), ("aside", {})]
    about = {"title": "Rain", "author": "Ann Lee", "date": "1813"}
    assert dict(imported("a.xml", play)[0].document.metadata) == about


def test_tei_tokens_on_lines_of_their_own_are_spaced_as_prose(described):
    tokens = [
        "<w>We</w>",
        "<w>'re</w>",
        "<w>to</w>",
        '<pc join="both">-</pc>',
        "<w>day</w>",
        "<pc>.</pc>",
    ]
    text = "<TEI><text><p>{}</p></text></TEI>".format("\n ".join(tokens))
    assert described("a.xml", text) == [("We're to-day.", {})]


def test_front_matter_and_a_books_package_are_metadata(imported):
    (found,) = imported("a.md", "---\nyear: 1813\ndraft: no\ntags: [a, b]\n---\nRain fell.")
    assert dict(found.document.metadata) == {"year": "1813", "draft": "no", "tags": "a; b"}
    (found,) = imported("a.md", "---\na: &x [1]\nb: *x\n---\nRain fell.")
    assert "front matter" in found.notes[0]
    assert imported("a.epub", samples.epub())[0].document.metadata == (("author", "Ann Lee"),)


def test_the_rest_of_a_row_or_record_is_its_sentences_metadata(described):
    table = "Survey\nparty;text;year\nWhig;Rain fell. It stopped.;1841\n;Yes.;1845\n"
    whig = {"party": "Whig", "year": "1841"}
    rows = [("Rain fell.", whig), ("It stopped.", whig), ("Yes.", {"year": "1845"})]
    assert described("a.csv", table) == rows
    assert described("a.json", samples.JSON) == [
        ("Rain fell.", {"title": "Pond", "user.name": "Ann"}),
        ("Yes.", {"title": "Pond"}),
    ]
    with pytest.raises(WorkbenchError, match="no text field"):
        described("a.json", '[{"year": 1841}]')
    with pytest.raises(WorkbenchError, match="nested"):
        described("a.json", "[" * 100_000)

"""Small transcripts, corpora and documents, with the clutter that real ones have."""

import io
import zipfile

SRT = """1
00:00:01,000 --> 00:00:03,000
{\\an8}<font color="red">The ferry leaves</font>

2
00:00:03,100 --> 00:00:05,000
[horn blows]
at 10:30.

3
00:00:05,100 --> 00:00:07,000
- ANN: Is that so
- (sighs) It is.
"""

VTT = """WEBVTT - Harbour tour
Kind: captions

STYLE
::cue { color: red }

NOTE Checked on Monday.

intro
00:00.500 --> 00:02.000 align:start
<v.loud Guide>Mind the <b>step</b> &amp; rope

00:02.000 --> 00:03.250
<v Bo Lee>Thanks.</v>
"""

CHAT = """@UTF8
@Begin
@Languages:\teng
@ID:\teng|Pond|CHI|2;06.|female|||Target_Child|||
@Date:\t03-MAY-1999
*CHI:\t<I want> [/] I wan(t) &=cries dat [: that]
\tducky@c +... \x151200_3400\x15
%mor:\tpro|I v|want
\tpro|that n|ducky .
*MOT:\txxx .
*MOT:\t&-um (.) 0is it ho:t [!] ? [+ bch]
@End
"""


def _tier(name, participant, values, parent=""):
    annotations = "".join(
        f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="{name}{at}" ANNOTATION_REF="{parent}{at}">'
        f"<ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"
        if parent
        else f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="{name}{at}" TIME_SLOT_REF1="t{at}" '
        f'TIME_SLOT_REF2="t{at + 1}"><ANNOTATION_VALUE>{value}</ANNOTATION_VALUE>'
        "</ALIGNABLE_ANNOTATION></ANNOTATION>"
        for at, value in values.items()
    )
    link = f'PARENT_REF="{parent}"' if parent else ""
    return f'<TIER TIER_ID="{name}" PARTICIPANT="{participant}" {link}>{annotations}</TIER>\n'


ELAN = (
    "<ANNOTATION_DOCUMENT><TIME_ORDER>"
    + "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>' for n in range(4))
    + "</TIME_ORDER>\n"
    + _tier("ref@Ann", "Ann", {0: "net.001", 2: "net.002"})
    + _tier("tx@Ann", "Ann", {0: "We mended nets.", 2: "All ((coughs)) day."}, "ref@Ann")
    + _tier("ft@Ann", "Ann", {0: "Wir flickten Netze."}, "ref@Ann")
    + _tier("B", "Bo", {1: "How long?"})
    + _tier("French", "Bo", {1: "Combien de temps?"}, "B")
    + _tier("B gesture", "Bo", {1: "points at the boat"})
    + "</ANNOTATION_DOCUMENT>"
)


def textgrid(**tiers):
    """In the short format, with an interval of 0.25 seconds for each text."""
    lines = [
        'File type = "ooTextFile"',
        'Object class = "TextGrid"',
        "",
        0,
        9,
        "<exists>",
        len(tiers),
    ]
    for name, texts in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', 0, 9, len(texts)]
        for at, text in enumerate(texts):
            lines += [at / 4, (at + 1) / 4, f'"{text}"']
    return "\n".join(map(str, lines))


PENN = """( (S (NP-SBJ-1 (NNS Goats) (-LRB- -LRB-) (CD 1\\/2) (-RRB- -RRB-))
    (VP (VBD tried) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VB sleep)))) (. .)) )
( (IP-MAT (NP-SBJ *con*) (CODE <P_2>) (VBD Woke) (CP (C 0)) (. .)) (ID FARM,2.1))
"""

VERTICAL = """<doc id="farm" year="1901" title="Geese &amp; hens">
<u who="Ann">
<s id="s1">
Geese\tgoose\tNNS
<hi>
hiss\thiss\tVBP
</hi>
<g/>
.\t.\tSENT
</s>
</u>
</doc>
"""

TAGGED = "======\n[ The/DT goat/NN ]\nate/VBD and/or/CC\n\n[ it/PRP ]\nslept/VBD ./.\nRun/VB !/.\n"

CONLL_2009 = "".join(
    f"{n}\t{form}\t{form}\t{form}\t{tag}\t{tag}\t_\t_\t{head}\t{head}\tSBJ\tSBJ\t_\t_\n"
    for n, form, tag, head in [(1, "Rain", "NN", 2), (2, "fell", "VBD", 0)]
)

BNC = """<bncDoc xml:id="K01"><teiHeader><fileDesc><titleStmt><title>Talk</title></titleStmt>
</fileDesc><profileDesc><creation date="1992"/><particDesc><person xml:id="PS1" sex="f"/>
</particDesc></profileDesc></teiHeader><stext type="CONVRSN"><u who="PS1"><s n="1">
<mw><w>Of </w><w>course </w></mw><vocal desc="laugh"/><w>I</w><w>'ll </w><w>go</w><c>.</c></s></u>
</stext></bncDoc>"""

RTF = r"""{\rtf1\ansi{\fonttbl{\f0 Times;}}{\info{\title Unread}}{\header Page 1\par}
\pard Field notes\par The caf\'e9{\v hidden} {\deleted sat}stood{\super\chftn}
{\footnote\pard{\super\chftn} It stopped.} {\field{\*\fldinst{HYPERLINK "http://example.org"}}
{\fldrslt{\ul still}}}.{\super 12} Rain fell\par}"""

JSON = """{"title": "Pond", "turns": [
{"text": "Rain fell.", "user": {"name": "Ann"}}, {"text": "Yes."}]}"""


def zipped(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def epub(**more):
    def page(body):
        return f"<html><head><title/></head><body>{body}</body></html>"

    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="O/a.opf"/></container>',
            "O/a.opf": '<package xmlns:dc="dc"><metadata><dc:creator>Ann Lee</dc:creator>'
            '</metadata><manifest><item id="b" href="a.html" media-type="application/xhtml+xml"/>'
            '<item id="a" href="z%201.html" media-type="application/xhtml+xml"/>'
            '<item id="n" href="n.html" media-type="application/xhtml+xml" properties="nav"/>'
            '</manifest><spine><itemref idref="n"/><itemref idref="a"/><itemref idref="b"/>'
            "</spine></package>",
            "O/n.html": page("Contents"),
            "O/z 1.html": page(
                '<h1>Field notes</h1><p>The caf&eacute; <span epub:type="pagebreak">7</span>stood'
                '<a epub:type="noteref" href="a.html#n">1</a> still.</p>'
            ),
            "O/a.html": page('<aside epub:type="footnote">It stopped.</aside><p>Rain fell</p>'),
            **more,
        }
    )


def odt():
    return zipped(
        {
            "content.xml": """<o:document-content xmlns:o="o" xmlns:t="t" xmlns:s="s">
<s:style s:name="Up"><s:text-properties s:text-position="super 58%"/></s:style>
<s:style s:name="No"><s:text-properties t:display="none"/></s:style><o:body><o:text>
<t:tracked-changes><t:p>Deleted.</t:p></t:tracked-changes><t:h>Field notes</t:h>
<t:p>The<t:s/>café<o:annotation><t:p>Check.</t:p></o:annotation> stood<t:note>
<t:note-citation>1</t:note-citation><t:note-body><t:p>It stopped.</t:p></t:note-body></t:note>
<t:span t:style-name="No">hidden</t:span> still.<t:span t:style-name="Up">2</t:span> Rain fell</t:p>
</o:text></o:body></o:document-content>"""
        }
    )


def strict_docx(body, styles=""):
    strict = "http://purl.oclc.org/ooxml"

    def links(kind, target):
        link = (
            f'<Relationship Type="{strict}/officeDocument/relationships/{kind}" Target="{target}"/>'
        )
        return f"<Relationships>{link}</Relationships>"

    space = f'xmlns:w="{strict}/wordprocessingml/main"'
    return zipped(
        {
            "_rels/.rels": links("officeDocument", "/word/main.xml"),
            "word/_rels/main.xml.rels": links("styles", "styles.xml"),
            "word/main.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {space}>{styles}</w:styles>",
        }
    )

"""Small files of each kind, made as their own programs would."""

import io

import docx
import openpyxl
from docx.oxml import parse_xml
from reportlab.pdfgen.canvas import Canvas

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def word_file():
    document = docx.Document()
    document.add_heading("Field notes")
    paragraph = document.add_paragraph("The her")
    paragraph.add_run("on ").bold = True
    paragraph._p.append(parse_xml(f"<w:del {W}><w:r><w:delText>sat</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {W}><w:r><w:t>stood</w:t></w:r></w:ins>"))
    paragraph.add_run(" still.")
    left, right = document.add_table(1, 2).rows[0].cells
    left.text, right.text = "Rain fell", "It stopped."
    document.save(out := io.BytesIO())
    return out.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def pdf_file(*pages):
    """Each page is a list of lines, with "" for a gap."""
    pdf = Canvas(out := io.BytesIO(), (432, 576), initialFontSize=10)
    for number, lines in enumerate(pages, 1):
        for row, line in enumerate(lines):
            pdf.drawString(43, 518 - row * 12.7, line)
        pdf.drawString(216, 17, str(number))
        pdf.showPage()
    pdf.save()
    return out.getvalue()


TREEBANK = """# newdoc id = walk
# sent_id = walk-1
# a remark with no value
# text = Sue didn't like tea and Bo coffee.
1\tSue\tSue\tPROPN\tNNP\tNumber=Sing\t4\tnsubj\t4:nsubj\t_
2-3\tdidn't\t_\t_\t_\t_\t_\t_\t_\tHeard=Yes
2\tdid\tdo\tAUX\tVBD\tTense=Past\t4\taux\t4:aux\t_
3\tn't\tnot\tPART\tRB\t_\t4\tadvmod\t4:advmod\t_
4\tlike\tlike\tVERB\tVB\t_\t0\troot\t0:root\tGloss=be.fond
5\ttea\ttea\tNOUN\tNN\t_\t4\tobj\t4:obj\t_
6\tand\tand\tCCONJ\tCC\t_\t7\tcc\t7.1:cc\t_
7\tBo\tBo\tPROPN\tNNP\t_\t4\tconj\t7.1:nsubj\t_
7.1\tlike\tlike\tVERB\tVB\t_\t_\t_\t4:conj\tCopyOf=4
8\tcoffee\tcoffee\tNOUN\tNN\t_\t7\torphan\t7.1:obj\tSpaceAfter=No
9\t.\t.\tPUNCT\t.\t_\t4\tpunct\t4:punct\t_

"""

SEMCOR = """<contextfile concordance="notes">
<context filename="walk" paras="yes">
<p pnum="1">
<s snum="7">
<wf cmd="done" pos="NNP" lemma="person" wnsn="1" lexsn="1:03:00::" pn="person">Sue_Bo</wf>
<wf cmd="done" rdf="looked_up" pos="VB" lemma="look_up" wnsn="1" lexsn="2:32:00::">looked</wf>
<wf cmd="ignore" pos="DT">the</wf>
<wf cmd="done" pos="NN" lemma="bank" wnsn="0" lexsn="1:99:00::">bank</wf>
<wf cmd="ignore" dc="-3" rdf="look_up" pos="RB">up</wf>
<wf cmd="done" pos="RB" ot="idiom">for_a_lark</wf>
<punc>.</punc>
</s>
<s snum="8">
<wf cmd="done" pos="VB" ot="notag">Run</wf>
</s>
</p>
</context>
</contextfile>
"""

RAGANATO = """<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en"><text id="d1"><sentence id="d1.s1">
<wf lemma="the" pos="DET">The</wf>
<instance id="d1.s1.t1" lemma="river_bank" pos="NOUN">river bank</instance>
<instance id="d1.s1.t2" lemma="slide" pos="VERB">slid</instance>
</sentence></text></corpus>
"""

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Unread</title></teiHeader>
<text><body><head>Field notes</head><p>The her<lb break="no"/>
on <choice><sic>stod</sic><corr>stood</corr></choice><note>It stopped.</note> still.<del>No.</del>
</p><lg><l>Rain</l><l>fell</l></lg></body></text></TEI>"""

HTML = """<!DOCTYPE html><html><head><title>Unread</title><style>p {color: red}</style></head>
<body><h1>Field notes</h1><script>let a = "<p>no</p>";</script><!-- no --><p>The her<b>on</b>
stood&#32;still.<p hidden>No.</p><ul><li>Rain<br>fell<li>It stopped.</ul>"""

MARKDOWN = """---
title: Unread
---
# Field *notes*
The [heron](https://example.org) **stood**
still.[^1]

| Rain fell |
|---|

[^1]: It stopped.
"""

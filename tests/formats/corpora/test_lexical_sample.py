import pytest

from workbench.formats.reading import read_file
from workbench.model.errors import WorkbenchError

ORGANISERS = """<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE corpus SYSTEM "lexical-sample.dtd">
<corpus><lexelt item="call.v">
<instance id="call.1"><context>
[p] &bquo;Caf&eacute; &amp; bar&equo; was written there. [/p]
Nobody <head>called</head>her back.
</context></instance>
<instance id="call_for.2"><context>
It <head sats="call_for.2:0">calls</head> loudly <sat id="call_for.2:0">for</sat> rain.
</context></instance>
</lexelt></corpus>"""

NLTK = """<corpus><lexelt item="line-n"><instance id="line-n.a b">
<answer instance="line-n.a b" senseid="cord"/><context>
 <wf pos="PRP">he</wf> <wf pos="VBZ">has</wf> <wf pos="VBN">left</wf>
 <wf pos="DT">the</wf> <head> <wf pos="NNS">lines</wf></head> <wf pos="VBD">broke</wf>
</context></instance></lexelt></corpus>"""


def test_the_organisers_files_lose_their_markup_and_take_the_key_beside_them(tmp_path):
    (tmp_path / "sample.xml").write_text(ORGANISERS)
    (tmp_path / "sample.key").write_text("call call.1 call%2:32:01:: U\ncall call_for.2 x\n")
    first, second = read_file(tmp_path / "sample.xml")
    before, sentence = first.document.sentences
    assert before.text == "“ Café & bar ” was written there ."
    assert sentence.forms == ["Nobody", "called", "her", "back", "."]
    assert first.decisions[1][0].keys == ("call%2:32:01::", "U")
    (instance,) = second.document.sentences[0].instances
    assert (instance.lemma, instance.pos, instance.tokens) == ("call_for", "VERB", (2, 4))


def test_nltks_files_keep_their_tokens_tags_and_labels(tmp_path):
    (tmp_path / "line.pos").write_text(NLTK)
    (imported,) = read_file(tmp_path / "line.pos")
    before, sentence = imported.document.sentences
    assert [tag for _, tag in before.given] == ["PRON", "AUX", "VERB"]
    assert (before.instances, sentence.instances[0].id) == ((), "line-n.a_b")
    assert imported.decisions[1][0].keys == ("cord",)


def test_an_instance_with_no_head_names_its_line(tmp_path):
    (tmp_path / "line.pos").write_text(NLTK.replace("head>", "b>"))
    with pytest.raises(WorkbenchError, match="line 1: an instance needs"):
        read_file(tmp_path / "line.pos")

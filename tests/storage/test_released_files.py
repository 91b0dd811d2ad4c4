"""A project file that any release saved opens, whole, in every later one."""

import sqlite3
from contextlib import closing
from itertools import chain
from pathlib import Path

import pytest

import workbench
from tests.editing.making import contents, decide
from workbench.analysis.boundaries import BoundaryClassifier
from workbench.analysis.segmentation import segment
from workbench.editing.edits import Decide
from workbench.editing.project import Project
from workbench.model import decisions as kinds
from workbench.model.analysis import OwnSense
from workbench.model.linkage import Link
from workbench.model.text import Instance

TEXT = "Zoë 🐟 gave up near the bank.\r\n\r\nShe will toot\xa0at noon. Big dogs bark.\n"
TOOT = OwnSense("toot%2:own:5f3a9c::", "toot", "VERB", "post a short message")
IN_FORCE = [
    (
        kinds.LinkDecision(3, 5, "MV", True),
        kinds.LinkDecision(4, 5, "", False),
        kinds.PosDecision(7, "NOUN"),
        kinds.PosDecision(5, "ADJ", False),
        kinds.HeadDecision(7, 3, "obl"),
        kinds.LemmaDecision(3, "give"),
        kinds.CollocationDecision((3, 4), "give_up", "VERB", True),
        kinds.CollocationDecision((4, 5), "up_near", "ADV", False),
        kinds.SenseDecision((7,), "bank", "NOUN", "senses", ("bank%1:17:01::", "bank%1:17:00::")),
        kinds.SenseDecision((3, 4), "give_up", "VERB", "senses", ("give_up%2:40:00::",), bulk=True),
        kinds.SenseDecision((1,), "zoë", "NOUN", "name"),
        kinds.SenseDecision((2,), "🐟", "NOUN", "untagged"),
        kinds.NoteDecision(7, "A river’s,\nsurely."),
    ),
    (
        kinds.SenseDecision((3,), "toot", "VERB", "senses", (TOOT.key,)),
        kinds.SenseDecision((5,), "noon", "NOUN", "no-sense"),
        kinds.NoParseDecision(),
        kinds.StatusDecision("skipped", "unclear"),
    ),
    (
        kinds.LapsedDecision("lemma old for “Old”"),
        kinds.LinkageDecision((Link(0, 2, "Wd"), Link(1, 2, "A"), Link(2, 3, "Sp")), True),
        kinds.LinkageDecision((Link(1, 3, "A"), Link(2, 3, "AN")), False),
        kinds.StatusDecision("done"),
    ),
]
"""Of each sentence of `TEXT`, oldest first. Every kind that version 1 has is among them."""


def restored(version, folder):
    """The path of a project file, made from that format's dump."""
    with closing(sqlite3.connect(path := folder / "old.wbp")) as file:
        file.executescript(Path(__file__).with_name(f"version-{version}.sql").read_text("utf-8"))
    return path


@pytest.fixture
def released(tmp_path):
    with Project(restored(1, tmp_path)) as project:
        yield project


def test_its_documents_keep_their_order_text_and_tokens(released):
    tree, notes, gold, _ = released.documents
    assert [d.name for d in released.documents] == ["tree", "café notes", "d0", "brown"]
    assert (released.text(notes.id), tree.source) == (TEXT, "/texts/tree.conllu")
    tokens = [token for id_ in notes.sentences for token in released.sentence(id_).tokens]
    assert [TEXT[token.start : token.end] for token in tokens] == TEXT.replace(".", " .").split()
    instances = released.sentence(gold.sentences[0]).instances
    assert instances == (Instance("d0.s0.t0", (2,), "bass", "NOUN"),)


def test_it_keeps_its_sentences_when_the_segmenter_changes(released, tmp_path, monkeypatch):
    def sentences(project):
        return [project.sentence(id_) for id_ in project.documents[1].sentences]

    before = sentences(released)
    monkeypatch.setattr(BoundaryClassifier, "revised", lambda _, pieces: [[*chain(*pieces)]])
    assert (len(before), len(segment(TEXT))) == (3, 2)
    with Project(released.path) as reopened:
        assert sentences(reopened) == before
        assert list(map(reopened.decisions, reopened.documents[1].sentences)) == IN_FORCE
        workbench.export(reopened, tmp_path / "out.conllu", confirmed_only=True)
    written = (tmp_path / "out.conllu").read_text("utf-8")
    assert "# text = Big dogs bark.\n" in written


def test_every_kind_of_decision_is_there_with_its_annotator_and_time(released):
    sentences = released.documents[1].sentences
    assert list(map(released.decisions, sentences)) == IN_FORCE
    assert (released.annotator, released.own_senses) == ("first", {TOOT.key: TOOT})
    money = kinds.SenseDecision((7,), "bank", "NOUN", "senses", ("bank%1:14:00::",))
    overruled = kinds.Signed(money, "second", "2027-01-02T07:30:16.383035+00:00", False)
    assert released.signed(sentences[0], "second") == (overruled,)


def test_its_decisions_can_be_replaced_and_taken_back(released):
    before, sentences = contents(released), released.documents[1].sentences
    decide(released, sentences[0], kinds.LemmaDecision(3, "gift"))
    assert len(released.decisions(sentences[0])) == len(IN_FORCE[0])
    subjects = [(s, d.subject) for s, made in zip(sentences, IN_FORCE, strict=True) for d in made]
    released.apply(Decide("take back", dropped=subjects))
    assert not any(map(released.decisions, sentences))
    released.undo()
    released.undo()
    assert contents(released) == before


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("out.conllu", ["# speaker = B", "NNS\tNumber=Plur\t2\tnsubj\t2:nsubj\tGloss=birds"]),
        ("out.xml", ['<p pnum="1">', 'pos="VB" lemma="give_up" wnsn="1" lexsn="2:40:00::"']),
        ("out.key", ["d0.s0.t0 bass%1:13:02::", TOOT.key]),
    ],
)
def test_what_its_imported_corpora_had_comes_out_again(released, tmp_path, name, kept):
    workbench.export(released, tmp_path / name, confirmed_only=True)
    written = (tmp_path / name).read_text("utf-8")
    assert [part for part in kept if part not in written] == []

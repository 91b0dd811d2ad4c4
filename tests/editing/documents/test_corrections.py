import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.editing.making import RIVER, add, contents, decide, sense
from workbench import Project, WorkbenchError
from workbench.editing.documents import corrections
from workbench.model.decisions import (
    LapsedDecision,
    LinkageDecision,
    LinkDecision,
    NoteDecision,
    PosDecision,
    check_fits,
)
from workbench.model.linkage import Link


def words(project):
    (document,) = project.documents
    return [" ".join(project.sentence(s).forms) for s in document.sentences]


def lapsed(project):
    return [signed.decision.description for _, signed in project.file.decisions.lapsed()]


def test_a_typo_fix_keeps_the_other_words_decisions_and_replays_the_parse(project):
    first, second = add(project, "A herron stood on the bank. Rain fell.")
    kept = {sense(6, RIVER), LinkDecision(2, 3, "S", True), PosDecision(2, "NOUN")}
    decide(project, first, *kept, sense(2, "herron%1:05:00::"))
    decide(project, second, PosDecision(1, "NOUN"))
    project.apply(corrections.retype_sentence(project, first, "A heron stood on the bank."))
    assert words(project) == ["A heron stood on the bank .", "Rain fell ."]
    assert kept < set(project.decisions(first))
    assert lapsed(project) == ["sense herron%1:05:00:: for “herron”"]
    assert project.decisions(second) == (PosDecision(1, "NOUN"),)


def test_an_inserted_word_moves_decisions_and_an_accepted_linkage_becomes_its_links(project):
    (first,) = add(project, "The bank closed.")
    links = (Link(0, 2, "Wd"), Link(1, 2, "Ds"), Link(2, 3, "Ss"))
    decide(project, first, sense(2, RIVER), LinkageDecision(links, True))
    project.apply(corrections.retype_sentence(project, first, "The big bank closed."))
    assert set(project.decisions(first)) == {
        sense(3, RIVER),
        LinkDecision(0, 3, "Wd", True),
        LinkDecision(1, 3, "Ds", True),
        LinkDecision(3, 4, "Ss", True),
        LapsedDecision("accepted linkage Wd Ds Ss"),
    }


def test_splitting_a_sentence_lists_the_links_that_it_cuts(project):
    (first,) = add(project, "Rain fell the bank flooded")
    decide(project, first, LinkDecision(2, 4, "O", False), sense(4, RIVER))
    project.apply(corrections.split_sentence(project, first, 3))
    assert words(project) == ["Rain fell", "the bank flooded"]
    assert project.decisions(project.documents[0].sentences[1]) == (sense(2, RIVER),)
    assert lapsed(project) == ["rejected O link between “fell” and “bank”"]


def test_boundaries_set_by_hand_survive_a_typo_fix(project):
    first, _ = add(project, "We met Prof. Then he lefft forgood. It rained")[:2]
    while len(words(project)) > 1:
        project.apply(corrections.merge_sentences(project, first))
    at = project.sentence(first).forms.index("forgood") + 1
    project.apply(corrections.split_token(project, first, at, 3))
    before = words(project)[0]
    typed = project.sentence(first).text.replace("lefft", "left")
    project.apply(corrections.retype_sentence(project, first, typed))
    assert words(project) == [before.replace("lefft", "left")]
    assert "for good" in before


def test_typing_or_deleting_a_full_stop_moves_the_boundary(project):
    (first,) = add(project, "Rain fell The bank flooded.")
    project.apply(corrections.retype_sentence(project, first, "Rain fell. The bank flooded."))
    assert words(project) == ["Rain fell .", "The bank flooded ."]
    project.apply(corrections.retype_sentence(project, first, "Rain fell"))
    assert words(project) == ["Rain fell The bank flooded ."]


def test_merged_tokens_are_one_word(project):
    (first,) = add(project, "We saw New York.")
    project.apply(corrections.merge_tokens(project, first, 3))
    assert project.sentence(first).forms == ["We", "saw", "New York", "."]


def test_a_document_cannot_be_emptied_of_its_words(project):
    (first,) = add(project, "Rain fell.")
    with pytest.raises(WorkbenchError, match="Remove the document"):
        corrections.retype_sentence(project, first, " ")


NUMBER = st.integers(0, 10_000)


class Editing(RuleBasedStateMachine):
    """The model: a string, each note's word as a place in it, and a stack of earlier states."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.project = Project.create(self.folder / "a.wbp")
        self.text = "Rain fell on the bank. The heron didn't mind.\n\nIt stood, and stood. 🐟 End"
        self.document = self.project.add_text("a", self.text)
        self.notes = {}
        """Each note's span, or None once an edit has touched its word."""
        self.past, self.future = [], []

    def teardown(self):
        self.project.close()
        shutil.rmtree(self.folder)

    def state(self):
        return self.text, dict(self.notes), contents(self.project)

    def places(self):
        ids = self.project.document(self.document).sentences
        return [(s, n, t) for s in ids for n, t in enumerate(self.project.sentence(s).tokens, 1)]

    def pick(self, number):
        return (places := self.places())[number % len(places)]

    def apply(self, make, *arguments):
        before = self.state()
        try:
            self.project.apply(make(self.project, *arguments))
        except WorkbenchError:
            assert self.state() == before
            return False
        self.past.append(before)
        self.future.clear()
        return True

    def touch(self, start, end, shift=0):
        for name, span in self.notes.items():
            if span and span[0] >= end:
                self.notes[name] = span[0] + shift, span[1] + shift
            elif span and span[1] > start:
                self.notes[name] = None

    @rule(number=NUMBER)
    def note(self, number):
        sentence, token, word = self.pick(number)
        if all(d.subject != f"note {token}" for d in self.project.decisions(sentence)):
            self.past.append(self.state())
            self.future.clear()
            name = f"<{len(self.notes)}>"
            decide(self.project, sentence, NoteDecision(token, name))
            self.notes[name] = word.start, word.end

    @rule(at=NUMBER, size=st.integers(0, 12), typed=st.text("ab .A'\né🐟", max_size=6))
    def type(self, at, size, typed):
        text, start = self.text, at % (len(self.text) + 1)
        end = min(start + size, len(text))
        # A run of the text with no gap in it is one piece, and an edit touches whole pieces.
        solid = {i for _, _, word in self.places() for i in range(word.start, word.end)}
        low, high = start, end
        while low - 1 in solid:
            low -= 1
        while high in solid:
            high += 1
        if self.apply(corrections.replace_text, self.document, start, end, typed):
            self.text = text[:start] + typed + text[end:]
            self.touch(low, high, len(self.text) - len(text))

    @rule(number=NUMBER)
    def split_sentence(self, number):
        self.apply(corrections.split_sentence, *self.pick(number)[:2])

    @rule(number=NUMBER)
    def merge_sentences(self, number):
        self.apply(corrections.merge_sentences, self.pick(number)[0])

    @rule(number=NUMBER, characters=st.integers(0, 4))
    def split_token(self, number, characters):
        sentence, token, word = self.pick(number)
        if self.apply(corrections.split_token, sentence, token, characters):
            self.touch(word.start, word.end)

    @rule(number=NUMBER)
    def merge_tokens(self, number):
        sentence, token, word = self.pick(number)
        if self.apply(corrections.merge_tokens, sentence, token):
            self.touch(word.start, self.project.sentence(sentence).tokens[token - 1].end)

    def travel(self, move, source, destination):
        destination.append(self.state())
        move()
        self.text, self.notes, held = source.pop()
        assert contents(self.project) == held

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.travel(self.project.undo, self.past, self.future)

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.travel(self.project.redo, self.future, self.past)

    @rule()
    def reopen(self):
        held = contents(self.project)
        self.project.close()
        self.project = Project(self.folder / "a.wbp")
        self.past, self.future = [], []
        assert contents(self.project) == held

    @invariant()
    def tokens_tile_the_text_and_no_note_is_lost(self):
        assert self.project.text(self.document) == self.text
        found, covered, end = {}, "", 0
        for id_ in self.project.document(self.document).sentences:
            sentence = self.project.sentence(id_)
            assert self.text[sentence.start : sentence.end] == sentence.text
            for token in sentence.tokens:
                assert end <= token.start
                assert self.text[token.start : token.end] == token.text
                covered, end = covered + token.text, token.end
            for decision in self.project.decisions(id_):
                check_fits(decision, len(sentence.tokens))
                if isinstance(decision, NoteDecision):
                    word = sentence.tokens[decision.token - 1]
                    found[decision.text] = word.start, word.end
        assert "".join(covered.split()) == "".join(self.text.split())
        listed = " ".join(lapsed(self.project))
        for name, span in self.notes.items():
            assert found.get(name) == span if span else (name in found) != (name in listed)


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=25, stateful_step_count=25)

from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QLabel

from tests.conftest import INPUTS
from workbench.analysis.segmentation import segment
from workbench.gui.panels.excerpt import Excerpt
from workbench.model.text import DocumentEntry


def entry_of(sentences):
    spans = tuple((sentence.start, sentence.end) for sentence in sentences)
    return DocumentEntry(1, "", "", (), tuple(range(len(spans))), spans, (), ())


def test_a_click_after_emoji_selects_the_word_under_it(user):
    window = user.start(INPUTS / "emoji.txt")
    user.click_text(1, 4)
    assert (user.selected, window.senses.title.text()) == ("bass", "bass")
    assert window.docks.panel("Text").extraSelections()[-1].cursor.selectedText() == "bass"


def test_markup_stays_text(user):
    window = user.start(INPUTS / "markup.txt")
    assert "<b>bold</b> &" in window.docks.panel("Text").toPlainText()
    tooltip = QTextDocument()
    cell = window.docks.panel("Sentences").model().index(0, 1)
    tooltip.setHtml(cell.data(Qt.ItemDataRole.ToolTipRole))
    assert tooltip.toPlainText() == cell.data() == 'Use <b>bold</b> & "quotes" when x < 3.'
    formats = {label.textFormat() for label in window.findChildren(QLabel)}
    assert formats == {Qt.TextFormat.PlainText}


_PIECES = ["Cats", "nap", ". ", " ", "\n", "\r\n", "\n\n", "🎣", "é", "\u00a0", "\t", "\u2028", "!"]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(_PIECES), max_size=30).map("".join))
def test_every_token_is_where_qt_finds_it(qapp, text):
    sentences = segment(text, "auto")
    excerpt = Excerpt(entry_of(sentences), text, 0)
    document = QTextDocument()
    document.setPlainText(excerpt.text)
    for index, sentence in enumerate(sentences):
        spans = excerpt.token_spans(index, sentence)
        for token, (start, end) in zip(sentence.tokens, spans, strict=True):
            cursor = QTextCursor(document)
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            assert cursor.selectedText() == token.text
            assert excerpt.index_at(start) == index


def test_one_huge_paragraph_is_shown_in_small_parts():
    text = "The cat sat on the mat. " * 5000
    excerpt = Excerpt(entry_of(segment(text, "auto")), text, 2500)
    assert 2500 in excerpt.indexes
    assert len(excerpt.text) < len(text) / 10
    assert max(map(len, excerpt.text.splitlines())) < 2100


def test_a_long_text_can_be_scrolled_to_its_end_and_jumped_in(user, monkeypatch):
    monkeypatch.setattr("workbench.gui.panels.excerpt._SENTENCES", 60)
    window = user.start_on("".join(f"Yes {n}.\n\n" for n in range(1, 91)))
    text = window.docks.panel("Text")
    assert "Yes 90." not in text.toPlainText()
    for _ in range(5):
        text.verticalScrollBar().setValue(text.verticalScrollBar().maximum())
        user.wait()
    user.click_text(89, 2)
    assert user.selected == "90"
    user.press("Ctrl+G")
    user.type("7")
    user.press("Return")
    assert text.viewport().rect().contains(text.point_of(6, 1))


def test_sentences_sort_by_doubt_and_documents_follow_one_another(user, tmp_path):
    (tmp_path / "a.txt").write_text("Hello. They set the light case on the line.")
    (tmp_path / "b.txt").write_text("Dogs bark.")
    window = user.start(tmp_path / "a.txt", tmp_path / "b.txt")
    header = window.docks.panel("Sentences").horizontalHeader()
    user.click(
        header.viewport(), header.rect().adjusted(header.sectionPosition(2), 0, 0, 0).center()
    )
    assert [row[0] for row in user.rows("Sentences")] == ["2", "1"]
    user.press("PgDown", "PgDown", "Ctrl+Return")
    assert window.windowTitle() == "b.txt - Sense Workbench"
    assert user.rows("Documents") == [["a.txt", "0%", "0%"], ["b.txt", "100%", "0%"]]

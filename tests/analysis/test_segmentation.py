import tracemalloc
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.analysis.segmentation import segment, sentences_in

INPUTS = Path(__file__).parents[1] / "inputs"


def read(name):
    return (INPUTS / name).read_bytes().decode()


def forms(text, mode="auto"):
    return [sentence.forms for sentence in segment(text, mode)]


@pytest.mark.parametrize(
    "marked",
    [
        "I ca|n’t|, wo|n't and should|n't|'ve|; John|’s gon|na|, the boys|' can|not",
        "a well|-|known e-mail on anti-war x|-|rays to-day",
        "(|see https://example.org/a_(b)?c=1|)|, or ann.lee@example.org|, or notes.txt|.",
        "$|3.50|, 1,200|km|, 5|% at 10:30|pm on 3/4/2020 in the 1960's and '70s",
        "She was _|very|_ late|—|or was she|?!",
        "Wait|...|what|--|now|…",
        "'T|is nothin' but O'Neill|'s 'em at six o'clock",
        "‘|Go|,|’ said AT&T|’s “|chief|”",
        "fine :) 🎣|👨‍👩‍👧|🇫🇷|👍🏽|!",
        "I do|n´t think it|´s Tom|`s|, and we ca|n`t run `|ls|`",
        "the valley|5 and Tom|'s|12 war|3|, but MP3|, B12|, v2.5|, base64|, H2O and word2vec",
        "the hy\u00adphen in cafe\u0301|’s",
        "Mr. J. R. Reed|, Ph.D.|, of the U.S. Navy|, etc.|, came at 4 p.m|.",
    ],
)
def test_tokens(marked):
    (sentence,) = segment(marked.replace("|", ""))
    assert [token.text for token in sentence.tokens] == marked.replace("|", " ").split()


@pytest.mark.parametrize(
    "marked",
    [
        "He lives in the U.S. |She does not.",
        "The U.S. Senate met on Sept. 4 in St. Louis. |See Fig. 2, e.g. Table 1.",
        "He said no. |Then he left for Baker St. |It rained.",
        "So did I. |Holmes smiled at John F. Kennedy and I. M. Pei.",
        "“Stop!” he cried. |“Why?” Mrs. Reed asked. |“Go.” |She went.",
        '"I was only--" |"Quiet!" |He sat down.',
        "Alas! the boat was gone. |Was it?-- |Nobody knew.",
        "He waited... and waited. |She thought . . . |Then she spoke.",
        "It rose (a lot!) by May. |(It fell later.) |Prices vary.[1] |Some rose.",
        "1. Mix the flour. |2. Add eggs, milk, etc. |Bake it.",
        "what a day! |we swam. |it was fun :) |",
        "Great trip! 🎣 |We caught a bass.",
        "It is in bk. IV and Tab. B of vol. II. |He ate a fig. |A bird took the rest.",
        "Some Carex sp. and Rosa canina hort. alba grew there. |See Ezek. 3:17 and Hab. 2 on it.",
        "We shut at 5 p.m. |Tom locks up at 6 p.m. Friday or 9 a.m. GMT.",
        "He went home. |8 people stayed.",
        "Ann Lee |04/12/2019 09:30 AM |Please call me tomorrow.",
        "Email: ann@example.org |The meeting is off.",
        "Oh! dear, she read The Mill on the Floss; and I told him so: I did.",
        "We left the valley.5 |Next came rain.12,13 |It was “cold.”4 |Was it?7 |Few knew.",
        "We left the valley5. |Next we ran v2.5 Beta at 3.5 GHz.",
        "_Never again._ |_She_ had said so.",
        "Some Carex sp. and Rosa canina cult. alba grew there.",
        "Take vitamin C. |Doctors at Acme Inc. say so in the U.K. |People tend to agree.",
        "It is in Proc. Natl. Acad. Sci. USA, no. 7, n. 14, where the conc. was low.",
        "They left the U.S.3 |The rest stayed until Wed. Sept. 20.",
        pytest.param(
            "Thanks for your help |I will call you tomorrow.",
            marks=pytest.mark.xfail(reason="the classifier sees no sign of this break"),
        ),
    ],
)
def test_sentences(marked):
    expected = [part.strip() for part in marked.split("|") if part]
    assert [sentence.text for sentence in segment(marked.replace("|", ""))] == expected


@pytest.mark.parametrize("name", ["bom", "hard-wrapped", "no-break-space", "decomposed"])
def test_spelling_of_the_file_changes_no_token(name):
    assert forms(read(f"{name}.txt")) == forms(read("clean.txt"))
    assert len(forms(read("clean.txt"))) == 2


def test_the_capitals_of_verse_start_no_sentence():
    verse = "The wind is on the hill tonight\nThanks be the barn is dry\nI hear the river rise\n"
    assert len(segment(verse * 2)) == 1


def test_titles_end_at_a_blank_line():
    assert [len(sentence) for sentence in forms(read("title.txt"))] == [2, 3, 14, 3]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r", "\u2028"])
def test_line_breaks(line_break):
    text = "Go on. Dr. Lee\nwaits\n \t\nhere".replace("\n", line_break)
    assert forms(text) == [["Go", "on", "."], ["Dr.", "Lee", "waits"], ["here"]]
    assert forms(text, "lines") == [["Go", "on", ".", "Dr.", "Lee"], ["waits"], ["here"]]


def test_blank_text_has_no_sentence():
    assert segment("") == segment(read("blank.txt")) == segment("\ufeff \u200b") == ()


AWKWARD = [*"aI1.!?'\"’“”-—_()[]:/@ \n\r\u200d\u00ad\u0301…🎣\x00", "Mr", "n't", "etc", "www."]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.text() | st.lists(st.sampled_from(AWKWARD), max_size=30).map("".join),
    st.sampled_from(["auto", "lines"]),
)
def test_tokens_cut_out_every_visible_character_once(text, mode):
    def visible(text):
        return [c for c in text if not c.isspace() and unicodedata.category(c) not in ("Cc", "Cf")]

    end = 0
    tokens = []
    for sentence in segment(text, mode):
        assert text[sentence.start : sentence.end] == sentence.text
        assert (sentence.start, sentence.end) == (sentence.tokens[0].start, sentence.tokens[-1].end)
        for token in sentence.tokens:
            assert end <= token.start < token.end
            assert text[token.start : token.end] == token.text
            assert token.text.split() == [token.text]
            tokens.append(token.text)
            end = token.end
    assert visible("".join(tokens)) == visible(text)


def test_an_endless_run_of_words_is_cut_at_its_line_breaks():
    found = segment("and then we went on down to the river\n" * 200)
    assert sum(len(sentence.tokens) for sentence in found) == 1800
    assert all(len(s.tokens) <= 30 and s.text.endswith("river") for s in found)


def test_a_paragraph_of_any_length_is_split_as_its_parts_are_and_as_it_is_read():
    part = 'Dr. Reed cannot swim, "Can you?" she asked. It cost $3.50 in the U.S. last year! '
    assert forms(part * 1200) == forms(part) * 1200
    tracemalloc.start()
    next(sentences_in(part * 20_000))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10_000_000  # All its tokens would take 80 MB.

import pytest

from workbench.api.corpora import texts_of
from workbench.formats.prose.plain_text import from_text
from workbench.lexicon.wordnet import load_wordnet
from workbench.search.mentions import MentionFilter
from workbench.training.taggers.examples import uses_in

ELSEWHERE = "Rain fell on the quiet roofs all night. " * 20


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("goose.n", "Geese honked."),
        ("give_up", "She gave it up."),
        ("cafe", "Two cafés closed."),
        ("database", "The data base grew."),
        ("apiece", "They cost a pound a-piece."),
        ("x_ray", "An X ray helped."),
    ],
)
def test_a_word_is_found_however_it_is_written(word, text):
    sentences = from_text("text", ELSEWHERE + text).document.sentences
    assert list(filter(MentionFilter(load_wordnet(), [word]).mentions, sentences)) == [
        sentences[-1]
    ]


def test_a_words_uses_are_the_same_when_other_passages_go_unread():
    text = from_text("text", f"A mouse ran. {ELSEWHERE} The mice hid. {ELSEWHERE}")
    whole, part = (texts_of([text], untagged=True, words=words) for words in ((), ["mouse"]))
    uses = [[use[1:] for use in uses_in(texts, ["mouse"])] for texts in (whole, part)]
    assert len(uses[0]) == 2
    assert uses[0] == uses[1]
    assert len(list(uses_in(part))) < 0.7 * len(list(uses_in(whole)))

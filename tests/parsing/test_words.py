import pytest

from tests.parsing.sentences import LONG, links_of, tokens_of
from workbench.model.text import Token


def best(parser, tokens):
    return (
        parser.chart(tokens_of(tokens) if isinstance(tokens, str) else tokens).parse().linkages[0]
    )


def spaced(*forms):
    return [Token(form, 20 * at, 20 * at + len(form)) for at, form in enumerate(forms)]


@pytest.mark.parametrize(
    "tokens", ["We can't swim.", "We can’t swim.", spaced("We", "ca", "n't", "swim", ".")]
)
def test_a_contraction_is_one_word_that_links_at_its_verb(parser, tokens):
    linkage = best(parser, tokens)
    assert {(1, 2, "Sp"), (2, 4, "I")} <= links_of(linkage)
    assert linkage.tags == ("PRON", "AUX", "PART", "VERB", "PUNCT")


def test_a_hyphenated_word_links_at_its_last_part(parser):
    linkage = best(parser, "A well-known poet spoke.")
    assert (4, 5, "A") in links_of(linkage)
    assert [(w.first, w.last) for w in linkage.words if w.entry == "well-known.a"] == [(2, 4)]


def test_an_idioms_inner_links_are_labelled_id(parser):
    assert (3, 4, "ID") in links_of(best(parser, "She ate according to the rules."))


def test_tokens_with_spaces_inside_link(parser):
    assert not best(
        parser, spaced("She", "gave up", "her", "window seat", "in", "New York")
    ).unlinked


def test_single_quotes_link_as_double_ones_and_apostrophes_stay(parser):
    single = best(parser, "‘The girls’ boat isn’t here,’ she said.")
    assert single == best(parser, "\"The girls' boat isn't here,\" she said.")
    assert not single.unlinked
    assert (3, 4, "YP") in links_of(single)


def test_a_run_of_marks_ends_a_sentence_as_one_does(parser):
    assert best(parser, "We won!!!").links == best(parser, "We won!").links


def test_a_word_in_scare_quotes_may_be_any_class(parser):
    linkage = best(parser, 'The "whether" is missing.')
    assert not linkage.unlinked
    assert [(word.first, word.last, word.head) for word in linkage.words][1] == (2, 4, 3)


def test_beside_a_stop_only_a_quoted_function_word_may_be_any_class(parser):
    assert not best(parser, 'She dislikes the word "whether".').unlinked
    assert best(parser, 'The gate was "locked".').tags[4] in ("VERB", "ADJ")


def test_a_code_with_marks_inside_is_one_word(parser):
    assert (3, 6) in [(w.first, w.last) for w in best(parser, "She sent form-#12 today.").words]


@pytest.mark.parametrize("text", ["We lost the match :'(", "----------"])
def test_marks_between_spaces_may_be_an_emoticon(parser, text):
    linkage = best(parser, text)
    assert not linkage.unlinked
    assert linkage.words[-1].entry == "<EMOTICON>"


def test_a_run_of_stops_after_a_space_is_no_emoticon(parser):
    assert best(parser, "We won !!!") == best(parser, "We won !")


def test_two_full_stops_end_a_sentence_as_one_does(parser):
    text = "We sell figs, dates, etc"
    assert best(parser, text + "..").links == best(parser, text + " .").links


@pytest.mark.parametrize("name", ["LEFT-WALL", "<UNKNOWN-WORD>", "x" * 5000])
def test_the_dictionarys_own_names_and_huge_words_are_just_words(parser, name):
    assert not best(parser, spaced("We", "like", name)).unlinked


def test_tags_come_from_the_linkage(parser):
    tags = best(parser, "He has tried to light the lamp that she lit.").tags
    assert " ".join(tags) == "PRON AUX VERB PART VERB DET NOUN PRON PRON VERB PUNCT"


def test_a_long_sentence_in_capitals_parses_as_it_would_in_lower_case(parser):
    text = "I can't see why " + LONG.replace("After", "after")
    assert best(parser, text.upper()).links == best(parser, text).links


def test_a_shorter_one_does_so_where_its_tags_are_known(parser):
    tokens, tags = tokens_of("SHUT THE GARDEN GATE"), ["VERB", "DET", "NOUN", "NOUN"]
    assert best(parser, tokens).tags == ("PROPN",) * 4
    assert parser.chart(tokens, expected=tags).parse().linkages[0].tags == tuple(tags)

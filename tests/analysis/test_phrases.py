"""Constituent trees, from real linkages."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.analysis.readings import analysed, nonsense
from workbench.analysis.phrases import domains, phrase_structure, phrase_tree
from workbench.model.linkage import Link, Linkage
from workbench.model.text import Sentence, Token


def phrases(text, decisions=""):
    """The brackets without the words' tags."""
    return re.sub(r"\([A-Z]+ ([^ ()]+)\)", r"\1", analysed(text, decisions)[1].phrases)


def test_the_brackets_are_an_nltk_tree_with_tags_over_the_words():
    brackets = analysed("John gave Mary flowers.", "gave-O-Mary")[1].phrases
    assert brackets == (
        "(S (NP (PROPN John)) (VP (VERB gave) (NP (PROPN Mary)) (NP (NOUN flowers))) (PUNCT .))"
    )
    tree = phrase_tree(brackets)
    assert [child.label() for child in tree] == ["NP", "VP", "PUNCT"]
    assert tree.pos()[1] == ("gave", "VERB")


TREES = """
saw-MVp-with !man-M-with saw-O-man with-J-telescope
(S (NP I) (VP saw (NP the man) (PP with (NP a telescope))) .)

!saw-MVp-with man-M-with
(S (NP I) (VP saw (NP (NP the man) (PP with (NP a telescope)))) .)

been-Pv-fed
(S (NP The (ADJP (ADVP very) old) dog) (VP has not (VP been (VP fed))) .)

letter-B-wrote is-Pa-short
(S (NP (NP The letter) (SBAR (S (NP she) (VP wrote)))) (VP is (ADJP short)) .)

boy-S-smiled
(S (NP (NP The boy) (SBAR (WHNP who) (S (VP found (NP it))))) (VP smiled) .)

town-Mj-in in/ADP
(S (NP (NP The town) (SBAR (WHPP in (NP which)) (S (NP she) (VP lives)))) (VP grew) .)

farmer-Mr-whose barn-S-burned
(S (NP (NP The farmer) (SBAR (WHNP whose barn) (S (VP burned)))) (VP left) .)

think-TH-that
(S (S (NP I) (VP think (SBAR that (S (NP it) (VP works))))) , but (S (NP he) (VP disagrees)) .)

After-CO-children slept-MVs-because
(S (PP After (NP lunch)) , (NP the children) (VP slept (SBAR because (S (NP it) (VP rained)))) .)

wants-TO-to 's-D-hat
(S (NP He) (VP wants (S (VP to (VP sell (NP (NP the captain 's) hat))))) .)

and-O-plates
(S (NP She) (VP washed and dried (NP the plates)) .)

switched-K-off asked-QI-who
(S (NP He) (VP (VP switched (NP it) (PRT off)) and (VP asked (SBAR (WHNP who) (S (VP rang))))) .)

bread-SJ-,
(S (NP We) (VP bought (NP (NP bread) , (NP cheese) and (NP some wine))) .)

road-B-take
(SBARQ (WHNP Which road) (SQ did (NP they) (VP take)) ?)

Has-PP-left
(SQ Has (NP the train) (VP left) ?)

WALL-Wi-Close
(S (VP Close (NP the gate)) .)

lot-OFd-of
(S (NP (NP A lot) (PP of (NP people))) (VP came) .)

WALL-CP-said
(S (S (NP The bridge) (VP is (ADJP safe))) , (NP the mayor) (VP said) .)

Under-PF-lived
(SINV (PP Under (NP the bridge)) lived (NP a troll) .)

What-S-was What-B-wanted
(S (SBAR (WHNP What) (S (NP she) (VP wanted))) (VP was (NP tea)) .)

ca-I-swim
(S (NP They) (VP ca n't (VP swim)) .)
"""


@pytest.mark.parametrize("case", TREES.strip().split("\n\n"), ids=lambda case: case.split()[0])
def test_constructions(case):
    decisions, expected = case.splitlines()
    text = re.sub(r" (?=[.,?]|'s|n't)", "", re.sub(r"\([A-Z]+ |\)", "", expected))
    assert phrases(text, decisions) == expected


def test_a_preposition_with_two_attachments_goes_where_the_person_put_it():
    text = "I saw the man with a telescope."
    assert "(NP the man) (PP with (NP a telescope))) .)" in phrases(text, "saw-MVp-with")
    assert "(NP (NP the man) (PP with" in phrases(text, "man-Mp-with")


def test_round_brackets_are_escaped_and_stay_in_one_phrase():
    assert phrases("My uncle (a baker) smiled.", "uncle-MX-baker uncle-S-smiled") == (
        "(S (NP (NP My uncle) -LRB- (NP a baker) -RRB-) (VP smiled) .)"
    )


def test_the_dictionary_says_which_links_start_a_phrase(monkeypatch, tmp_path):
    knowledge = domains.link_dictionary_folder() / "4.0.constituent-knowledge"
    (tmp_path / knowledge.name).write_text(knowledge.read_text().replace("K   k", "K   i"))
    caches = (domains._starters, domains.domain_of)
    with monkeypatch.context() as patch:
        patch.setattr(domains, "link_dictionary_folder", lambda: tmp_path)
        for cache in caches:
            cache.cache_clear()
        changed = phrases("He gave up.", "gave-K-up")
    for cache in caches:
        cache.cache_clear()
    assert "(PRT up)" not in changed
    assert "(PRT up)" in phrases("He gave up.", "gave-K-up")


def test_unlinked_words_and_separate_pieces_keep_their_places():
    forms = ["Dogs", "um", "bark", "(", "New York", "sleeps", ")"]
    tags = ("NOUN", "INTJ", "VERB", "PUNCT", "PROPN", "VERB", "PUNCT")
    links = (Link(0, 1, "Wd"), Link(1, 3, "Sp"), Link(5, 6, "Ss"))
    sentence = Sentence("", 0, tuple(Token(form, 0, 0) for form in forms))
    assert phrase_structure(sentence, Linkage(links, (2, 4, 7), (), tags, 0, 1), tags) == (
        "(S (S (NP (NOUN Dogs)) (INTJ um) (VP (VERB bark))) (PUNCT -LRB-)"
        " (S (NP (PROPN New_York)) (VP (VERB sleeps))) (PUNCT -RRB-))"
    )


def test_a_very_deep_tree_can_still_be_read():
    tags = ("VERB",) * 600
    links = tuple(Link(left, left + 1, "I") for left in range(600))
    sentence = Sentence("", 0, (Token("go", 0, 0),) * 600)
    brackets = phrase_structure(sentence, Linkage(links, (), (), tags, 0, 1), tags)
    assert len(phrase_tree(brackets).leaves()) == 600


@settings(max_examples=400, derandomize=True, deadline=None)
@given(nonsense(st.sampled_from(["who", "how", "(", ":-)", "a\\"]) | st.text(max_size=3)))
def test_any_linkage_gives_one_readable_line_with_every_token_in_order(case):
    sentence, tags, linkage = case
    brackets = phrase_structure(sentence, linkage, tags)
    leaves = phrase_tree(brackets).pos()
    assert len(brackets.splitlines()) == 1
    assert tuple(tag for _, tag in leaves) == tags
    for (leaf, _), token in zip(leaves, sentence.tokens, strict=True):
        assert leaf == token.text or not token.text.isalnum()

from dataclasses import replace

from workbench.editing.rivals import rival_links
from workbench.gui import appearance
from workbench.gui.diagram.picture import link_arcs
from workbench.model.decisions import PosDecision
from workbench.model.linkage import Link


def retagged(state, token, pos):
    tags = list(state.analysis.tags)
    tags[token - 1] = pos
    return replace(state, analysis=replace(state.analysis, tags=tuple(tags)))


def test_a_link_is_drawn_from_the_selected_word(user):
    user.start_on("Dogs chase cats.")
    user.press("Ctrl+D")
    assert user.dialog.ends == (1, 2)


def test_a_word_with_an_own_link_is_not_unlinked(user):
    user.start_on("The the the dog of barked.")
    token = min(appearance.unlinked(user.state))
    parse = replace(user.parse, own_links=(Link(token, 7, "D"),))
    linked = replace(user.state, analysis=replace(user.state.analysis, parse=parse))
    assert token not in appearance.unlinked(linked)


def test_the_question_names_its_rival(user, monkeypatch):
    monkeypatch.setattr(appearance, "SURE_LINK", 1)  # So that it is asked, however sure.
    window = user.start_on("I saw the man with the telescope.")
    user.press("Ctrl+T")
    rival = rival_links(user.state, user.parse.question)[0].link
    assert appearance.link_name(user.state, rival) in window.diagram.caption.detail.text()


def test_the_arcs_of_a_verb_that_is_linked_as_a_noun_are_in_doubt(user):
    user.start_on("The dog barked.")
    (arc,) = user.arcs("The", "dog")
    assert arc.look == "sure"
    state = retagged(user.state, 2, "VERB")
    assert {a.look for a in link_arcs(state) if 2 in (a.left, a.right)} == {"doubtful"}
    assert appearance.misreading(state, (1, 2)) == "“dog” is tagged VERB, but linked as NOUN."


def test_a_tag_that_no_linkage_allows_is_listed_and_can_be_accepted(user):
    window = user.start_on("The dog barked.")
    window.place.state = retagged(user.state, 2, "AUX")
    window.place.selected.emit()
    row = ["dog", "AUX: its tag, but no linkage left allows it"]
    user.click_cell("Parts of speech", row, "✓ Accept")
    assert PosDecision(2, "AUX") in user.state.decisions


def test_splitting_a_sentence_before_a_word_is_selected_says_why_not(user):
    window = user.start_on("The dog barked.")
    window.place.select_word(0)
    user.press("F8")
    assert "No word of the sentence is selected" in window.status.currentMessage()

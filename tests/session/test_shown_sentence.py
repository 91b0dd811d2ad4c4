import pytest

from tests.editing.making import RIVER, add, decide, sense, wait
from workbench.editing import choices
from workbench.editing.suggestions.states import StateBuilder


@pytest.fixture
def watch(session, monkeypatch):
    """Shows a sentence, and from then on records the states built and the events told."""

    def start(sentence):
        session.shown.show(sentence)
        wait(session)
        built, events, build = [], [], StateBuilder.build

        def recorded(*args, **kwargs):
            built.append(build(*args, **kwargs))
            return built[-1]

        monkeypatch.setattr(StateBuilder, "build", recorded)
        monkeypatch.setattr(session.shown, "listeners", [events.append])
        return built, events

    return start


def test_the_state_is_built_once_for_a_click_and_once_for_its_answer(session, project, watch):
    (sentence,) = add(project, "She saw the man with a telescope.")
    built, events = watch(sentence)
    link = next(k for k in session.shown.state.linkage.links if k.right == 5)
    project.apply(choices.reject_link(session.shown.state, link))
    wait(session)
    assert session.state(sentence) is session.shown.state is built[-1]
    assert [state.pending for state in built] == [True, False]
    assert events == ["awaiting", "changed"]
    assert link not in built[-1].linkage.links


def test_a_sense_is_one_build_and_a_selection_is_none(session, project, watch):
    (sentence,) = add(project, "The bank closed.")
    built, events = watch(sentence)
    session.shown.select(3)
    decide(project, sentence, sense(2, RIVER))
    wait(session)
    assert [state.target_at(2).decision for state in built] == [sense(2, RIVER)]
    assert events == ["selected", "changed"]


def test_a_decision_on_the_parse_returns_to_the_best_linkage(session, project, watch):
    (sentence,) = add(project, "She saw the man with a telescope.")
    watch(sentence)
    shown = session.shown
    shown.show_linkage(1)
    wait(session)
    assert (shown.linkage, shown.state.analysis.linkage, shown.state.pending) == (1, 1, False)
    project.apply(choices.invalidate_linkage(shown.state, shown.state.linkage))
    wait(session)
    assert (shown.linkage, shown.state.analysis.linkage) == (0, 0)

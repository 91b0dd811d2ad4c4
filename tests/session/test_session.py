import json
import sys
import time

import pytest

from tests.conftest import INPUTS
from tests.editing.making import MONEY, RIVER, add, decide, sense, wait
from workbench.analysis.jobs import Settings
from workbench.data.folders import suggestions_folder
from workbench.editing import choices, own_senses
from workbench.editing.documents import corrections
from workbench.editing.layers import SetLayers
from workbench.editing.suggestions.sense_adapter import HIDDEN
from workbench.execution.worker_handle import WorkerHandle, start_front
from workbench.model.decisions import LinkDecision
from workbench.model.linkage import link_type
from workbench.search.engine import parse_query, search
from workbench.session.session import Session

TELESCOPE = "She saw the man with a telescope."


def shown(session, sentence):
    session.shown.show(sentence)
    wait(session)
    return session.state(sentence)


def chance(state, token, key):
    return dict(state.target_at(token).senses)[key]


def test_rejecting_a_link_lowers_the_count_and_undo_restores_it(session, project):
    (sentence,) = add(project, TELESCOPE)
    before = shown(session, sentence)
    link = next(k for k in before.linkage.links if k.right == 5 and k.label.startswith("M"))
    project.apply(choices.reject_link(before, link))
    assert session.state(sentence).pending
    after = shown(session, sentence)
    assert link not in after.linkage.links
    assert 0 < after.analysis.parse.count < before.analysis.parse.count
    project.undo()
    assert shown(session, sentence) == before


def test_accepting_one_attachment_rules_out_the_other_but_is_the_only_decision(session, project):
    (sentence,) = add(project, TELESCOPE)
    state = shown(session, sentence)
    to_noun = next(t.link for t in state.analysis.parse.links if t.link.label == "Mp")
    project.apply(choices.accept_link(state, to_noun))
    state = shown(session, sentence)
    assert [link_type(k.label) for k in state.linkage.links if k.right == 5] == ["M"]
    assert state.analysis.tree[6].head == 4
    assert not any(t.link.right == 5 and t.label == "MV" for t in state.analysis.parse.links)
    assert [(d.left, d.right, d.accepted) for d in project.decisions(sentence)] == [(4, 5, True)]
    project.undo()
    assert not project.decisions(sentence)


def test_a_corrected_part_of_speech_changes_the_senses_and_takes_back_the_old_tag(session, project):
    (sentence,) = add(project, "They watched her duck.")
    state = shown(session, sentence)
    for pos, digit in (("NOUN", "1"), ("VERB", "2")):
        project.apply(choices.set_pos(state, 4, pos))
        state = shown(session, sentence)
        target = state.target_at(4)
        assert {key[:6] for key, _ in target.senses} == {f"duck%{digit}"}
        assert target.decision is None
        project.apply(choices.choose_senses(state, target, [target.likeliest[0]]))
        state = session.state(sentence)


def test_a_confirmed_sense_teaches_other_uses_at_once_and_undo_takes_it_back(session, project):
    first, second, third = add(project, "The bank was near. The bank was far. The bank was old.")
    decide(project, third, sense(2, MONEY))
    before = shown(session, second)
    doubt = session.backlog.summary(second).doubt
    decide(project, first, sense(2, RIVER))
    assert chance(session.state(second), 2, RIVER) > chance(before, 2, RIVER)
    assert session.state(third).target_at(2).decision == sense(2, MONEY)
    wait(session)
    assert session.backlog.summary(second).doubt != doubt
    project.undo()
    assert session.state(second) == before


def test_a_decided_object_favours_the_senses_that_take_one(session, project):
    (sentence,) = add(project, "They ran the race.")
    only_intransitive = "run%2:38:04::"
    before = chance(shown(session, sentence), 2, only_intransitive)
    decide(project, sentence, LinkDecision(2, 4, "O", True))
    assert chance(shown(session, sentence), 2, only_intransitive) < before


def test_any_tokens_join_and_an_added_sense_is_offered_elsewhere(session, project):
    first, second = add(project, "She zorbed the hill up. They zorbed it up too.")
    for sentence, tokens in ((first, (2, 5)), (second, (2, 4))):
        project.apply(choices.join_tokens(shown(session, sentence), tokens, "zorb up"))
    state = shown(session, first)
    assert (state.target_at(5).tokens, state.target_at(5).senses) == ((2, 5), ())
    target = state.target_at(5)
    sense = own_senses.new_sense(target.lemma, target.pos, "roll uphill in a ball")
    project.apply(own_senses.add(sense, [(state.id, target.tokens)]))
    (key,) = project.own_senses
    assert shown(session, second).target_at(2).senses == ((key, 1.0),)
    project.undo()
    assert not project.own_senses
    assert session.state(second).target_at(2).senses == ()


def test_a_corrected_sentence_is_analysed_again(session, project):
    (sentence,) = add(project, "The herron flew.")
    assert not shown(session, sentence).target_at(2).senses
    project.apply(corrections.retype_sentence(project, sentence, "The big heron flew."))
    assert session.state(sentence).analysis is None
    assert shown(session, sentence).target_at(3).lemma == "heron"


def test_hidden_suggestions_show_no_probabilities(session, project):
    project.remember(HIDDEN, "yes")
    session.open(project)
    (sentence,) = add(project, "The bank closed.")
    assert [(t.lemma, t.senses) for t in shown(session, sentence).targets] == [
        ("bank", ()),
        ("close", ()),
    ]
    decide(project, sentence, sense(2, MONEY))
    wait(session)
    assert session.backlog.confirmed_share(project.documents[0].id) == 0.5


def test_killed_workers_are_replaced_and_nothing_is_lost(session, project):
    sentences = add(project, " ".join(f"The bank lent {n} farmers money." for n in range(2, 90)))
    decide(project, sentences[0], sense(2, MONEY))
    session.shown.show(sentences[0])
    wait(session, lambda: session.back.pending)
    session.back.workers[0].worker.process.kill()
    session.front.worker.process.kill()
    wait(session)
    assert session.analysed == (88, 88)
    assert not any(session.state(sentence).failure for sentence in sentences)
    assert session.state(sentences[0]).target_at(2).decision == sense(2, MONEY)


def test_a_sentence_that_keeps_killing_its_worker_is_skipped(
    session, project, tmp_path, monkeypatch
):
    wait(session)
    fatal, other = add(project, "The bank closed. Rain fell.")

    def ask_fatally(worker, request, ask=WorkerHandle.ask):
        if fatal in request.inputs:  # The process ends when it comes to this job.
            worker.requests.append(request)
            worker.worker.queue(sys.exit, ())
        else:
            ask(worker, request)

    with monkeypatch.context() as patched:
        patched.setattr(WorkerHandle, "ask", ask_fatally)
        wait(session)
    assert "skipped" in session.state(fatal).failure
    assert session.state(other).targets
    session.export(tmp_path / "out.csv", "csv")
    assert any("text, sentence 1" in error for news in wait(session) for error in news.errors)
    session.shown.show(fatal)
    session.retry()
    assert not shown(session, fatal).failure


def test_reopening_needs_no_worker_and_a_damaged_cache_is_rebuilt(session, project, tmp_path):
    (sentence,) = add(project, TELESCOPE)
    wait(session)
    targets = session.state(sentence).targets
    session.open(project)
    assert session.state(sentence).targets == targets
    session.open(None)
    (cache,) = suggestions_folder().glob("*.db")
    cache.write_bytes(cache.read_bytes()[:4096] + b"\xff" * 20_000)
    session.open(project)
    wait(session)
    assert session.state(sentence).targets == targets


def test_bad_files_are_reported_and_the_rest_are_added_and_exported(session, project, tmp_path):
    (tmp_path / "noise.txt").write_bytes(bytes(range(256)))
    files = [
        tmp_path / "noise.txt",
        tmp_path / "gone.txt",
        INPUTS / "blank.txt",
        INPUTS / "clean.txt",
    ]
    session.imports.add_files(files)
    session.export(tmp_path / "out.jsonl", "jsonl")
    news = wait(session)
    errors, notes = ([line for n in news for line in getattr(n, k)] for k in ("errors", "notes"))
    assert ["binary" in errors[0], "No such file" in errors[1], "empty" in notes[0]] == [True] * 3
    lines = (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["document"] for line in lines] == ["clean.txt"] * 2


def test_every_ordinary_file_is_analysed_once(session, project):
    for _ in range(2):
        session.imports.add_files([INPUTS])
        wait(session)
    names = [document.name for document in project.documents]
    assert len(names) == len(set(names)) > 14
    states = [session.state(s) for document in project.documents for s in document.sentences]
    assert not any(state.failure for state in states)
    endless = max(states, key=lambda state: len(state.sentence.tokens))
    assert endless.analysis.parse.count > 2**64
    assert sum(bool(target.senses) for target in endless.targets) > 100


def test_a_failed_set_up_says_why():
    session = Session(start_front(Settings("no-such-model")))
    while session.busy:
        session.poll()
        time.sleep(0.01)
    session.close()
    assert "no-such-model" in session.setup_error


def test_long_texts_are_read_aside_in_order_and_can_be_given_up(session, project, tmp_path):
    for name, times in ("a.txt", 9000), ("b.txt", 1):
        (tmp_path / name).write_text("Rain fell. " * times)
    session.imports.add_files([tmp_path / "a.txt"])
    session.imports.stop()
    assert not session.reading
    session.imports.add_files([tmp_path / "a.txt", tmp_path / "b.txt"])
    session.imports.add_text("pasted", "It stopped.")
    assert project.documents == []
    while session.reading:
        session.poll()
        time.sleep(0.01)
    found = [(document.name, len(document.sentences)) for document in project.documents]
    assert found == [("a.txt", 9000), ("b.txt", 1), ("pasted", 1)]


@pytest.mark.parametrize("layers", ["trees", "links"])
def test_turning_a_layer_off_and_on_analyses_nothing_again(session, project, monkeypatch, layers):
    def doubts():
        wait(session)
        return [session.backlog.summary(sentence).doubt for sentence in sentences]

    def links_found():
        return len(search(session.index.current(), parse_query('[link="S.*"]')))

    sentences = add(project, f"{TELESCOPE} The bank lent him money. " * 12)
    whole, before, links = shown(session, sentences[0]), doubts(), links_found()
    asked, ask = [], WorkerHandle.ask
    monkeypatch.setattr(WorkerHandle, "ask", lambda *given: asked.append(given[0]) or ask(*given))
    project.apply(SetLayers(layers))
    assert all(now < was for now, was in zip(doubts()[1::2], before[1::2], strict=True))
    for sentence in sentences[:2]:
        assert (session.state(sentence).analysis.parse is None) == (layers == "trees")
    assert links_found() == links * (layers == "links")
    project.apply(SetLayers("both"))
    assert (doubts(), links_found(), shown(session, sentences[0])) == (before, links, whole)
    assert links and set(asked) <= {session.front}


def test_a_project_on_trees_is_searchable_at_once_when_it_gets_links(session, project):
    project.apply(SetLayers("trees"))
    sentences = add(project, f"{TELESCOPE} The bank lent him money. " * 12)
    wait(session)
    project.apply(SetLayers("both"))
    session.backlog.check(time.perf_counter() + 60)
    assert (session.backlog.searchable, session.backlog.done) == (len(sentences), 0)
    wait(session)
    assert all(session.state(sentence).linkage for sentence in sentences)

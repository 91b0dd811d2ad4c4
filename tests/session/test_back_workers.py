"""A window's corpus on several workers: senses and trees first, and the same results in the end."""

import pytest

from tests.editing.making import add, wait
from workbench.analysis.jobs import EVERYTHING, Job, Settings, Wants
from workbench.analysis.segmentation import segment
from workbench.data.folders import suggestions_folder
from workbench.execution import first_pass, worker
from workbench.execution.analysers import analyser_for
from workbench.execution.encoding import encode
from workbench.execution.first_pass import FirstPassCache
from workbench.model.decisions import LemmaDecision
from workbench.model.inventory import InventorySpec
from workbench.model.progress import silent
from workbench.neural.model import Model
from workbench.session import back_workers

LEMMA = LemmaDecision(2, "shore")
TEXT = " ".join(f"The bank lent {n} farmers money for seed." for n in range(2, 162))


def test_several_workers_give_what_one_call_does_though_one_is_killed(
    session, project, monkeypatch
):
    monkeypatch.setattr(back_workers, "_WORTH_A_WORKER", 10)
    sentences, back = add(project, TEXT), session.back
    with monkeypatch.context() as held:
        held.setattr(back, "free", lambda: None)
        wait(session, lambda: back.ready)
        back.workers[0].free_cores = 2
        wait(session, lambda: [each.ready for each in back.workers] == [True, True])
    wait(session, lambda: all(each.requests for each in back.workers))
    back.workers[1].worker.process.kill()
    wait(session, lambda: session.backlog.searchable == len(sentences))
    assert session.backlog.done < len(sentences) / 2
    wait(session)
    session.poll()
    assert not back.workers
    analyses = session.backlog.states.analyses
    for sentence in sentences[::7]:
        expected = analyser_for(Settings()).analyse(analyses.job({sentence: ()}, EVERYTHING))
        found = analyses.cache.analysis(analyses.inputs(sentence, ()))
        assert encode([[found]]) == encode(expected)


@pytest.mark.parametrize(("room", "times"), [(10**6, 1), (0, 2)])
def test_the_links_need_no_second_encoding_while_there_is_room(monkeypatch, room, times):
    suggestions_folder().mkdir(parents=True, exist_ok=True)
    monkeypatch.setattr(first_pass, "_MOST_BYTES", room)
    monkeypatch.setattr(first_pass, "_LEFT_FREE", 0)
    monkeypatch.setattr(worker, "_FIRST_PASSES", FirstPassCache())
    passages, read, calls = [(s,) for s in segment(TEXT)[:3]], Model.read, []
    monkeypatch.setattr(Model, "read", lambda *given: calls.append(given) or read(*given))
    for wants in Wants(senses=True, vectors=True, tree=True), EVERYTHING:
        for passage in passages:
            worker.analyse(Settings(), InventorySpec(), Job(passage, {0: ()}, wants), silent)
    assert len(calls) == times * len(passages)


@pytest.mark.parametrize(
    "settings", [Settings(), Settings(tree_from="linkage"), Settings("lesk"), Settings(links=False)]
)
@pytest.mark.parametrize(("before", "after"), [((), ()), ((), (LEMMA,)), ((LEMMA,), ())])
def test_two_passes_give_what_one_does_whatever_is_decided_between_them(
    monkeypatch, settings, before, after
):
    suggestions_folder().mkdir(parents=True, exist_ok=True)
    monkeypatch.setattr(first_pass, "_LEFT_FREE", 0)
    passage = segment("The banks lent it to him any way. She saw the man who was robbed by them.")
    first = Job(passage, {0: before, 1: ()}, Wants(senses=True, vectors=True, tree=True))
    second = Job(passage, {0: after, 1: ()}, EVERYTHING)
    alone, _, later = (
        worker.analyse(settings, InventorySpec(), job, silent) for job in (second, first, second)
    )
    assert later == alone

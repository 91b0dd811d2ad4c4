import random

import numpy as np
import pytest

from tests.editing.making import MONEY, RIVER, add, decide, sense, wait
from workbench.analysis.jobs import Settings
from workbench.editing.documents.edits import RemoveDocuments
from workbench.editing.edits import Decide, SetOwnSenses
from workbench.execution.worker_handle import WorkerHandle
from workbench.model.analysis import OwnSense
from workbench.model.decisions import HeadDecision, LemmaDecision, PosDecision, SenseDecision
from workbench.model.steps import finished
from workbench.search import lines as by_lines
from workbench.search.candidates import candidates
from workbench.search.engine import parse_query, search
from workbench.search.index import corpus_index
from workbench.search.index.rows import sense_label
from workbench.search.index.tables import COMPLETE, UNANALYSED, WITHOUT_LINKS
from workbench.search.plain import Query
from workbench.search.query.by_example import query_like
from workbench.search.searcher import Searcher

TEXT = """The banks lent money. A heron stood on the muddy bank of the river. We sat on the bank.
She gave the teacher flowers. They didn’t give it up. He went to the United States.
The state runs a data base. They formed a National Union. It’s been better. Geese got fed."""
FILLER = "The old dog slept all day in the warm sun beside the door of the house. " * 6


@pytest.fixture
def searcher(project):
    add(project, TEXT)
    searcher = Searcher(project, Settings())
    yield searcher
    searcher.close()


def texts(matches):
    return matches.kwic_columns()[1]


def check_against_states(searcher):
    """Every token is as the window would show it."""
    corpus = searcher.analysed(links=True)
    assert list(corpus.ids) == [s for d in searcher.project.documents for s in d.sentences]
    for number, id_ in enumerate(corpus.ids.tolist()):
        state, at = searcher.states.cached(id_), np.arange(*corpus.starts[number : number + 2])
        analysis = state.analysis
        assert corpus.values("word", at) == [token.text for token in state.sentence.tokens]
        assert corpus.values("lemma", at) == list(analysis.lemmas)
        assert corpus.values("upos", at) == list(analysis.tags)
        assert corpus.values("deprel", at) == [arc.relation for arc in analysis.tree]
        assert list(corpus.heads(at)) == [at[a.head - 1] if a.head else -1 for a in analysis.tree]
        for target in state.targets:
            its = at[[token - 1 for token in target.tokens]]
            assert set(corpus.values("sense", its)) == {sense_label(target)}
            found = corpus.probabilities(its[:1])
            assert found.keys == [key for key, _ in target.senses]
            assert list(found.p) == pytest.approx([p for _, p in target.senses], abs=2e-4)


def test_the_index_follows_random_edits_and_their_undoing(searcher, project):
    rng = random.Random(0)
    own = OwnSense("bank%1:own:000001::", "bank", "NOUN", "a shelf")
    moves = [
        lambda: decide(project, 2, sense(7, rng.choice([MONEY, RIVER]))),
        lambda: decide(project, 3, sense(5, rng.choice([MONEY, RIVER]))),
        lambda: decide(project, 1, PosDecision(2, rng.choice(["NOUN", "PROPN"]))),
        lambda: add(project, rng.choice([TEXT, "The bank closed."])),
        lambda: project.apply(RemoveDocuments([d.id for d in project.documents[1:2]])),
        lambda: project.apply(SetOwnSenses("add", [own])),
        project.undo,
    ]
    for move in [*moves, *rng.choices(moves[:-1], k=6), *[project.undo] * 5]:
        move()
        check_against_states(searcher)


def test_decisions_are_seen_before_any_analysis_and_older_states_stay(searcher, project):
    before = searcher.analysed()
    made = [LemmaDecision(2, "shore"), PosDecision(3, "ADJ"), HeadDecision(4, 2, "appos")]
    project.apply(Decide("", [(1, decision) for decision in made]))
    query = "pattern { N[lemma=shore]; A[upos=ADJ]; N < A; N -[appos]-> M; M[lemma=money] }"
    assert texts(search(searcher.index.current(), query)) == ["banks lent money"]
    assert not search(before, query)


def test_untaught_probabilities_never_learn_from_decisions(searcher, project):
    def of_banks(taught):
        found = searcher.matches('[entry="bank"]')
        sparse = found.corpus.probabilities(found.targets, taught)
        matrix = np.zeros((len(found), len(sparse.keys)))
        matrix[sparse.rows, sparse.columns] = sparse.p
        return matrix

    model = of_banks(taught=False)
    decide(project, 2, sense(7, MONEY))
    assert np.array_equal(of_banks(taught=False), model)
    assert of_banks(taught=True)[2, 1] > model[2, 1] + 0.01


def test_a_saved_index_is_used_and_a_damaged_one_made_again(project, monkeypatch):
    monkeypatch.setattr(corpus_index, "_SMALL", 0)
    add(project, TEXT)
    first = Searcher(project, Settings())
    first.analysed(links=True)
    first.close()
    decide(project, 2, sense(7, MONEY))
    for damaged in (False, True):
        again = Searcher(project, Settings())
        cache, read = again.states.analyses.cache, []
        if damaged:
            cache.index_path.write_bytes(cache.index_path.read_bytes()[:-300])
        cache.analysis = lambda key, get=cache.analysis, read=read: read.append(key) or get(key)
        again.index.current()
        assert len(read) == (project.sentence_count if damaged else 1)
        check_against_states(again)
        again.close()


def test_senses_go_by_key_number_class_and_hypernym(searcher, project):
    decide(project, 2, sense(7, RIVER))
    decide(project, 1, SenseDecision((2,), "bank", "VERB", "senses", ("bank%2:38:00::",)))
    for query, expected in [
        ('[sense="bank#1" & source="human"]', ["banks", "bank"]),
        ('[sense="bank#n#1" & source="human"]', ["bank"]),
        ('[sense="bank#v#1"]', ["banks"]),
        ('[sense="bank%2.*"]', ["banks"]),
        ('[supersense="noun.animal"]', ["heron", "Geese"]),
        ('[isa="bird#n#1"]', ["heron", "Geese"]),
        ('[isa="wading_b.*"]', ["heron"]),
        ('[lemma="give"] []{0,2} [isa="person#1"]', ["gave the teacher"]),
        ('[entry="united_states"]', ["United States"]),
        ('[word="States" & unit="multiword"]', ["States"]),
        ('[word="Union" & unit="name" & sense="name"]', ["Union"]),
        ('"didn?" "n\'t"', ["didn’t"]),
    ]:
        assert texts(searcher.matches(query)) == expected, query


def test_the_prefilter_loses_no_use_of_any_word(searcher):
    raw = searcher.index.current()
    assert set(raw.levels) == {UNANALYSED}
    corpus = searcher.analysed()
    every = np.arange(len(corpus))
    for name in ("lemma", "entry", "sense"):
        for value in filter(None, set(corpus.values(name, every))):
            query = parse_query(f'[{name}=="{value}"]')
            possible = finished(candidates(raw, query))
            assert possible[search(corpus, query).sentences].all(), value
    assert finished(candidates(raw, parse_query('[lemma="go.*"]')))[[5, 9]].all()


def test_a_query_that_names_a_word_analyses_only_its_passages(project):
    add(project, f"{FILLER} She went home. {FILLER * 2} We go on. {FILLER}")
    searcher = Searcher(project, Settings())
    parts = list(searcher.stream('[lemma="go"] [upos!="PUNCT"]'))
    assert [text for part in parts for text in texts(part)] == ["went home", "go on"]
    assert texts(parts[0]) == ["went home"]
    levels = searcher.index.current().levels
    assert set(levels) == {UNANALYSED, WITHOUT_LINKS}
    assert np.mean(levels == UNANALYSED) > 0.5
    searcher.close()


def test_the_window_analyses_what_is_sought_first_and_links_last(session, project, monkeypatch):
    order, ask = [], WorkerHandle.ask

    def noted(worker, request):
        order.append((next(iter(request.inputs)), request.job.wants.parse))
        ask(worker, request)

    monkeypatch.setattr(WorkerHandle, "ask", noted)
    add(project, f"{FILLER * 3} A heron stood.")
    session.indexer.prefer(parse_query('[lemma="heron"]'))
    session.index.current()
    while not session.indexer.wanted:
        session.indexer.work(0)
    wait(session)
    cache = session.backlog.states.analyses.cache
    corpus = session.index.current()
    assert set(corpus.levels) == {COMPLETE}
    assert order[0] == (corpus.ids[-1], False)
    assert [links for _, links in order] == sorted(links for _, links in order)
    assert order[-1][1]
    assert all(len(key) == 16 for key in cache.keys_between(0, cache.last_id()))


def test_names_and_words_in_multiwords_can_be_tagged(session, project):
    add(project, TEXT)
    wait(session)

    def lines(lemma):
        query = Query("lemma", lemma, "NOUN")
        return [line for batch in session.concordance().search(query) for line in batch]

    assert [line.unit for line in lines("state")] == ["multiword", "word"]
    assert [line.unit for line in lines("union")] == ["name"]
    for lemma, key in (("state", "state%1:14:00::"), ("union", "union%1:14:01::")):
        project.apply(by_lines.tag_lines(lines(lemma), lemma, "NOUN", key))
        assert {(line.unit, line.keys) for line in lines(lemma)} == {("word", (key,))}


def test_a_query_by_example_finds_its_example(searcher):
    rng, corpus = random.Random(0), searcher.analysed(links=True)
    for number, id_ in enumerate(corpus.ids.tolist() * 4):
        state = searcher.states.cached(id_)
        tokens = range(1, len(state.sentence.tokens) + 1)
        attributes = ["word", "lemma", "xpos", "deprel", "Number", "entry", "sense", "supersense"]
        words = {token: ["word", *rng.sample(attributes, 3)] for token in rng.sample(tokens, 2)}
        arcs = rng.sample(tokens, rng.randrange(3))
        links = rng.sample(state.linkage.links, rng.randrange(2))
        query = query_like(state.sentence, state.analysis, words, arcs, links)
        found = search(corpus, query)
        target = corpus.starts[number % len(corpus.ids)] + next(iter(words)) - 1
        assert target in found.targets, query

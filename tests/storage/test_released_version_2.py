"""What format 2 added to a project file is read back from a file that release 0.3.0 saved."""

import pytest

import workbench
from tests.storage.test_released_files import restored
from workbench.editing.own_senses import redirects_of
from workbench.editing.project import Project
from workbench.lexicon.inventory import load_inventory
from workbench.model import decisions as kinds
from workbench.model.analysis import OwnSense
from workbench.search.counting.samples import Sample, saved_samples
from workbench.search.plain import Query
from workbench.storage.history import wording

TOOT = OwnSense(
    "toot%2:own:644458::", "toot", "VERB", "post a short message", ("They toot daily.",)
)
SHORE = "bank%1:17:01::", "bank%1:17:00::"
IN_FORCE = [
    {
        kinds.SenseDecision((2,), "heron", "NOUN", "senses", ("heron-bird",), "senses"),
        kinds.SenseDecision((5,), "bank", "NOUN", "senses", SHORE, groups=("shore",)),
        kinds.LinkDecision(3, 5, "O", True, by_hand=True),
        kinds.RejectedHeadDecision(5, 3, "obl"),
        kinds.HeadDecision(2, 3),
    },
    {
        kinds.SenseDecision((3,), "toot", "VERB", "senses", (TOOT.key,)),
        kinds.XposDecision(3, "VB"),
        kinds.FeatsDecision(3, "VerbForm=Inf"),
    },
    {kinds.TreeDecision(((2, "amod"), (3, "nsubj"), (0, "root"), (3, "punct")))},
]


@pytest.fixture
def released(tmp_path):
    with Project(restored(2, tmp_path)) as project:
        yield project


def test_its_new_kinds_of_decision_are_there(released):
    assert [set(released.decisions(id_)) for id_ in released.documents[0].sentences] == IN_FORCE


def test_it_keeps_its_dictionary_groups_and_own_senses(released):
    senses = load_inventory(released.inventory).senses("heron", "NOUN")
    assert [(sense.key, sense.gloss) for sense in senses] == [
        ("heron-bird", "a wading bird"),
        ("heron-inn", "an inn"),
    ]
    assert list(released.grain.groups) == [("bank", "NOUN", key, "shore") for key in SHORE]
    assert released.own_senses == {TOOT.key: TOOT}
    assert redirects_of(released) == {"toot%2:own:e37868::": TOOT.key}


def test_it_keeps_its_metadata_subcorpora_samples_and_layers(released):
    notes, talk = released.documents
    assert dict(notes.metadata) == {"year": "1850", "genre": "diary"}
    assert dict(released.sentence(talk.sentences[0]).metadata) == {"speaker": "B"}
    assert workbench.subcorpora(released) == {"early": "year<1900"}
    assert saved_samples(released) == [Sample(Query("query", '[lemma="bank"]'), 1, 7)]
    assert released.layers == "trees"


def test_it_keeps_the_history_that_a_merge_needs(released):
    (notes, talk), history = released.documents, released.file.history
    (correction,) = history.corrections(notes.id).values()
    assert correction.added == (wording(released.sentence(notes.sentences[1])),)
    assert history.authored(notes.id) == {
        s.time for n in notes.sentences for s in released.signed(n)
    }
    assert history.described(notes.id).keys() == {"year", "genre"}
    tags = history.imports(talk.id)["talk.conllu"].tags
    assert len(tags) == len(released.decisions(talk.sentences[0]))

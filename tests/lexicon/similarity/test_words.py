import pytest
from hypothesis import given, strategies

from workbench.lexicon.similarity.catalogue import STANDARD, THESIS
from workbench.lexicon.similarity.hypernym_paths import hypernym_paths
from workbench.lexicon.similarity.words import sense_name, senses_named


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Geese", ["goose#1", "goose#2", "goose#3"]),
        ("bank#2", ["bank#2"]),
        ("bank#v#2", ["bank#v#2"]),
        ("eat#1", ["eat#v#1"]),
        ("noon%1:28:00::", ["noon#1"]),
        ("Café", ["cafe#1"]),
        ("ice-cream", ["ice_cream#1"]),
        ("mother in law", ["mother-in-law#1"]),
        ("noon#v", []),
        ("noon#2", []),
        ("#", []),
    ],
)
def test_a_word_or_a_sense_is_read_as_people_write_it(wordnet, written, names):
    senses = senses_named(wordnet, written, "NOUN" if written == "Geese" else None)
    assert list(map(sense_name, senses)) == names


@given(strategies.integers(0, 206_940))
def test_a_senses_name_reads_back(wordnet, ordinal):
    sense = wordnet.sense(ordinal)
    assert senses_named(wordnet, sense_name(sense)) == [sense]


def paths(wordnet, first, second, options=STANDARD):
    senses = (senses_named(wordnet, name)[0] for name in (first, second))
    meeting = hypernym_paths(wordnet, *senses, options)
    return [[node.name + "?" * (not node.kept) for node in path] for path in meeting]


def test_two_paths_meet_at_the_mis_and_go_on_to_the_root(wordnet):
    dog, cat, shared = paths(wordnet, "dog#1", "cat#1")
    assert (dog, cat) == (["dog#1", "canine#2"], ["cat#1", "feline#1"])
    assert shared[0] == "carnivore#1"
    assert shared[-3:] == ["object#1", "physical_entity#1?", "entity#1?"]


def test_the_layman_taxonomy_skips_technical_synsets(wordnet):
    assert paths(wordnet, "dog#1", "cat#1", THESIS)[1][:2] == ["cat#1", "feline#1?"]


def test_a_sense_can_be_the_mis_and_two_can_have_none(wordnet):
    assert paths(wordnet, "car#1", "motor_vehicle#1")[:2] == [["car#1"], []]
    assert paths(wordnet, "hot#a#1", "cold#a#1") == [["hot#a#1"], ["cold#a#1"], []]

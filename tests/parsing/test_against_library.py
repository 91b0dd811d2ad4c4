"""Our linkages are the C library's."""

import pytest

from tests.parsing.comparison import link_sets, reference_sets
from tests.parsing.reference import LIBRARY, reference_parses
from tests.parsing.sentences import SHORT, tokens_of
from workbench.data.sources import link_dictionary_folder

SENTENCES = [
    *SHORT,
    "The miller's daughter has been reading since noon.",
    "There are three ducks on the pond.",
    "There is three ducks on the pond.",
    "What did the tailor say he had lost?",
    "The violin that my uncle repaired sounds better than mine.",
    "The woman whose barn burned is building another.",
    "Bring an umbrella, because it will rain.",
    "Bring a umbrella.",
    '"The bridge is closed," the guard said.',
    'They called the plan "sensible" and went home.',
    'The gate was "locked".',
    'They asked for "samples."',
    "They moved to Fresno, Calif..",
    "Dr. Okafor arrived on Oct. 12 with two students.",
    "The parcel weighs 4.5 kg and costs $30.",
    "In 1987 the mill employed 200 people.",
    "The florbish snarfles were gleeming trundiously.",
    "Neither the captain nor the cook could swim.",
    "If you hurry, you will catch the last tram.",
    "How many sheep did they count?",
    "It seems likely that the roof will leak.",
    "The roof seems likely that it will leak.",
    "She is as tall as her brother is.",
    "Tired of waiting, the children went outside.",
    "My aunt, a retired judge, keeps bees.",
    "He looked the word up and wrote it down.",
    "Let's paint the fence tomorrow.",
    "Rivers flood; farmers complain.",
    "The letter was written by a clerk (a very young one).",
    "Who left the gate open?",
    "To whom did you lend the ladder?",
    "The horses is hungry.",
    "Dog the barked loudly of.",
    "UNESCO protects the old town.",
    "They want us to believe that nothing happened.",
    "The more he reads, the less he sleeps.",
    "I'd rather walk, of course.",
    "She works for Harbour Supplies Inc.",
]


@pytest.fixture(scope="module")
def references():
    if not LIBRARY:
        pytest.skip("The C library, liblink-grammar5, is not installed.")
    parses = reference_parses(SENTENCES, link_dictionary_folder(), limit=5000)
    return dict(zip(SENTENCES, parses, strict=True))


@pytest.mark.parametrize("text", SENTENCES)
def test_the_linkages_and_the_least_cost_are_the_librarys(parser, references, text):
    tokens, reference = tokens_of(text), references[text]
    parse = parser.chart(tokens).parse(top=5000)
    assert reference.complete
    assert parse.level == reference.level
    assert link_sets(parse) == reference_sets(reference, tokens)
    assert parse.linkages[0].cost == pytest.approx(reference.linkages[0][0], abs=0.002)

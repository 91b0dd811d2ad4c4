"""Local contexts, from real linkages."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.analysis.readings import analysed, analyser, nonsense
from workbench.analysis.contexts import token_contexts, with_contexts
from workbench.analysis.dependencies import relation_names
from workbench.model.analysis import Dependency, Relation, Target
from workbench.model.decisions import HeadDecision


def parts(sentence, analysis):
    linkage = analysis.parse.linkages[0]
    return analyser().wordnet, sentence, analysis.lemmas, analysis.tags, linkage, analysis.tree


def written(context):
    return " ".join(f"{relation.name}({relation.lemma})" for relation in context)


def contexts(text, decisions="", *others):
    """Each word's context, written out."""
    sentence, analysis = analysed(text, decisions, *others)
    found = token_contexts(*parts(sentence, analysis))
    return dict(zip(sentence.forms, map(written, found), strict=True))


def cases(table):
    """Rows of `sentence | decisions | word: context | word: context ...`."""
    rows = [[cell.strip() for cell in row.split("|")] for row in table.strip().split("\n\n")]
    return pytest.mark.parametrize(
        ("text", "decisions", "expected"),
        [
            pytest.param(text, decisions, dict(map(_entry, entries)), id=text)
            for text, decisions, *entries in rows
        ],
    )


def _entry(cell):
    word, _, context = cell.partition(":")
    return word, context.strip()


def check(text, decisions, expected):
    found = contexts(text, decisions)
    assert {word: found[word] for word in expected} == expected


@cases("""
John gave Mary flowers. | gave-O-Mary | gave: initiator(man) goal(woman) essence(flower)
| John: has_initiator(give) | Mary: has_goal(give) | flowers: has_essence(give)

John gave flowers to Mary. | !flowers-M-to | gave: initiator(man) essence(flower) goal(woman)

Mary was given flowers by John. | !flowers-M-by | given: goal(woman) essence(flower) initiator(man)
| was:

Flowers were given to Mary by John. | !Mary-M-by
| given: essence(flower) goal(woman) initiator(man)

She sent the parcel to her brother. | !parcel-M-to
| sent: initiator(woman) essence(parcel) goal(brother)

She walked to the station. | | walked: initiator(woman) action_is_to(station)

The wall was painted by Friday. | | painted: essence(wall) action_is_by(friday)

The fence might have been being repaired. | being-Pv-repaired | repaired: essence(fence)

The goat has been eating my hat. | been-Pg-eating | eating: initiator(goat) essence(hat)
""")
def test_subjects_objects_and_recipients(text, decisions, expected):
    check(text, decisions, expected)


@cases("""
She rarely closes the door quietly. |
| closes: initiator(woman) verb_attribute(rarely) essence(door) verb_attribute(quietly)
| rarely: attribute_of_verb(close)

The narrow path ended. | | path: determiner(the) attribute_of(narrow) has_initiator(end)
| narrow: describes(path) | The:

The kitchen window broke. | kitchen-AN-window
| window: determiner(the) modifier(kitchen) has_initiator(break)
| kitchen: modified(window)

The roof of the barn leaks. | roof-S-leaks
| roof: determiner(the) modifier(barn) has_initiator(leak)
| barn: modified(roof) determiner(the)

Water in wells froze. | Water-M-in | Water: in(well) has_initiator(freeze) | wells: contain(water)

Snow on roofs melted. | Snow-M-on roofs/NOUN Snow-S-melted | Snow: on(roof) has_initiator(melt)
| roofs: hold(snow)

Roads to towns closed. | Roads-M-to Roads-S-closed | Roads: to(town) has_initiator(close)
| towns: to_rev(road)

Cats under tables slept. | Cats-M-under | Cats: under(table) has_initiator(sleep)
| tables: over(cat)

Lamps over tables shone. | Lamps-M-over | Lamps: over(table) has_initiator(shine)
| tables: under(lamp)

They stayed because of rain. | because-ID-of | stayed: initiator(person) action_is_because_of(rain)
| rain: done_because_of(stay)

The captain's hat fell. | 's-D-hat | hat: determiner(captain) has_initiator(fall)
""")
def test_modifiers(text, decisions, expected):
    check(text, decisions, expected)


@cases("""
Mary is a doctor. | | is: initiator(woman) essence(doctor)

The keys are in the drawer. | | are: initiator(key) action_is_in(drawer)
| drawer: done_in(be) determiner(the)

The lake is probably very cold. | is-EB-probably is-Pa-cold
| is: initiator(lake) verb_attribute(probably)
| cold: describes(lake) | very:

The soup was hot and salty. | hot-AJ-and | hot: describes(soup) | salty: describes(soup)

Tom seems happy. | | happy: describes(man)
""")
def test_copulas(text, decisions, expected):
    check(text, decisions, expected)


@cases("""
The boy who found it smiled. | boy-S-smiled | found: initiator(boy) essence(it)
| boy: determiner(the) has_initiator(find) has_initiator(smile)

The letter that she wrote vanished. | letter-B-wrote | wrote: essence(letter) initiator(woman)

The letter she wrote vanished. | letter-B-wrote | wrote: essence(letter) initiator(woman)

The letter she tried to write vanished. | letter-B-write | write: essence(letter) initiator(woman)
| tried: initiator(woman)

The flowers John gave Mary died. | flowers-B-gave gave-O-Mary
| gave: essence(flower) initiator(man) goal(woman)

The house we lived in burned. | house-B-in | lived: action_is_in(house) initiator(person)

The town in which she lives is small. | in/ADP
| lives: action_is_in(town) initiator(woman)

The farmer whose barn burned left. | farmer-Mr-whose barn-S-burned
| barn: determiner(farmer) has_initiator(burn)

My uncle, who keeps bees, smiled. | | keeps: initiator(uncle) essence(bee)

The fish caught by Tom were small. | fish-Mv-caught | caught: essence(fish) initiator(man)

The woman carrying the ladder waved. | woman-Mg-carrying woman-S-waved
| carrying: initiator(woman) essence(ladder)

Which road did they take? | | take: essence(road) initiator(person)

Who do you think stole the painting? | stole-O-painting painting/NOUN
| stole: initiator(person) essence(painting)

She needs a book to read. | book-B-read | read: essence(book)

Tom is easy to amuse. | easy-B-amuse | amuse: essence(man)
""")
def test_relative_clauses_and_fronted_nouns(text, decisions, expected):
    check(text, decisions, expected)


@cases("""
John wants to sell the boat. | | sell: initiator(man) essence(boat)

John persuaded Mary to leave. | persuaded-TO-to | leave: initiator(woman)
| persuaded: initiator(man) essence(woman)

John promised Mary to leave. | promised-TO-to | leave: initiator(man)

Mary was asked to leave. | asked-TO-to | leave: initiator(woman) | asked: essence(woman)

Mary hopes to be chosen. | | chosen: essence(woman)

John knelt to tie his shoe. | | tie: initiator(man) essence(shoe)
""")
def test_control(text, decisions, expected):
    check(text, decisions, expected)


@cases("""
John and Mary bought bread, cheese and wine. | bought-O-and WALL-WV-bought
| bought: initiator(man) initiator(woman) essence(bread) essence(cheese) essence(wine)

She washed and dried the plates. | and-O-plates | washed: initiator(woman) essence(plate)
| dried: initiator(woman) essence(plate)

She washed the plates and slept. | | slept: initiator(woman)

The thief was caught and punished. | was-P-and | caught: essence(thief) | punished: essence(thief)

The plates she washed and dried broke. | plates-B-and | dried: essence(plate) initiator(woman)

He ate with knives and forks. | forks/NOUN
| ate: initiator(man) action_is_with(knife) action_is_with(fork)

John sang and Mary danced. | | sang: initiator(man) | danced: initiator(woman)
""")
def test_coordination(text, decisions, expected):
    check(text, decisions, expected)


@pytest.mark.parametrize(
    ("subject", "lemma"),
    [
        ("He", "man"),
        ("Alice", "woman"),
        ("William", "man"),
        ("Nobody", "person"),
        ("Mrs. Lindqvist", "woman"),
        ("Virginia Woolf", "woman"),
        ("Einstein", "person"),
        ("Paris", "paris"),
        ("It", "it"),
    ],
)
def test_personal_names_and_pronouns_stand_for_a_noun(subject, lemma):
    assert contexts(f"{subject} slept.")["slept"] == f"initiator({lemma})"


def test_rejecting_an_attachment_changes_the_contexts():
    text = "I saw the man with a telescope."
    before, after = contexts(text, "saw-MVp-with"), contexts(text, "!saw-MVp-with")
    assert before["saw"] == "initiator(person) essence(man) action_is_with(telescope)"
    assert before["telescope"] == "done_with(see) determiner(a)"
    assert after["saw"] == "initiator(person) essence(man)"
    assert after["telescope"] == "with_rev(man) determiner(a)"
    assert contexts(text, "!man-Mp-with saw-O-man with-J-telescope") == before


def test_contexts_follow_a_head_that_the_person_set():
    moved = contexts("Snow on roofs melted.", "Snow-M-on Snow-S-melted", HeadDecision(3, 4, "obl"))
    assert moved["melted"] == "initiator(snow) action_is_on(roof)"


def test_the_person_says_whether_a_by_phrase_is_the_doer():
    text = "The wall was damaged by time."
    assert "initiator(time)" in contexts(text, "", HeadDecision(6, 4, "obl:agent"))["damaged"]
    assert "action_is_by(time)" in contexts(text, "", HeadDecision(6, 4, "obl"))["damaged"]


def test_a_gap_is_found_without_links():
    sentence, analysis = analysed("The letter she tried to write vanished.", "letter-B-write")
    wordnet, _, lemmas, tags, linkage, tree = parts(sentence, analysis)
    found = token_contexts(wordnet, sentence, lemmas, tags, replace(linkage, links=()), tree)
    assert written(found[5]) == "essence(letter) initiator(woman)"


def test_a_collocation_is_one_word():
    sentence, analysis = analysed("She gave up the old post office.", "post-AN-office gave-K-up")
    targets = [Target((2, 3), "give_up", "VERB", ()), Target((6, 7), "post_office", "NOUN", ())]
    verb, noun = with_contexts(*parts(sentence, analysis), targets)
    assert verb.context == (
        Relation("initiator", 1, "woman"),
        Relation("essence", 7, "post_office"),
    )
    assert written(noun.context) == "has_essence(give_up) determiner(the) attribute_of(old)"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.data())
def test_any_tree_gives_contexts_within_the_sentence(data):
    words = st.sampled_from(["who", "that", "by", "to", "given", "going", "John", "be", "dog"])
    sentence, tags, linkage = data.draw(nonsense(words))
    order = data.draw(st.permutations(range(1, len(tags) + 1)))
    arcs = {order[0]: Dependency(0, "root", "human")}
    for token in order[1:]:
        head, relation = (
            data.draw(st.sampled_from(list(arcs))),
            data.draw(st.sampled_from(relation_names())),
        )
        arcs[token] = Dependency(head, relation, "human")
    tree = [arcs[token] for token in sorted(arcs)]
    found = token_contexts(analyser().wordnet, sentence, sentence.forms, tags, linkage, tree)
    assert len(found) == len(tags)
    for token, context in enumerate(found, 1):
        assert all(0 < r.token <= len(tags) and r.token != token and r.name for r in context)

import random
import subprocess
import sys
from hashlib import sha256

import networkx
import pytest

from tests.lexicon.reference import nltk_wordnet
from workbench.data.sources import WORDNET
from workbench.lexicon.multiwords import words_of
from workbench.lexicon.names import FRAMES, RELATIONS
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.model.tags import WORDNET_POS


@pytest.fixture(scope="module")
def wordnet():
    return load_wordnet()


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    return nltk_wordnet(tmp_path_factory.mktemp("wordnet"))


@pytest.fixture(scope="module")
def entries(wordnet):
    common = [("be", "VERB"), ("bank", "NOUN"), ("good", "ADJ"), ("well", "ADV"), ("a", "NOUN")]
    return common + random.Random(0).sample(list(wordnet.entries()), 1000)


def pairs(wordnet, reference, entries):
    """Our senses beside NLTK's synsets."""
    for lemma, pos in entries:
        letter = WORDNET_POS[pos]
        offsets = reference._lemma_pos_offset_map[lemma][letter]
        theirs = [reference.synset_from_pos_and_offset(letter, offset) for offset in offsets]
        yield from zip(wordnet.senses(lemma, pos), theirs, strict=True)


def test_all_of_wordnet_is_there(wordnet):
    assert len(wordnet.sense_keys) == 206_941
    assert len(wordnet.synset_senses) == 117_659
    assert sum(1 for _ in wordnet.entries()) == 155_287


def test_numbering_is_the_one_that_both_copies_give(wordnet):
    """The trained models rest on it. Debian's copy and NLTK's each gave this hash."""
    digest = sha256(wordnet.sense_synsets)
    for pointers in wordnet.synset_relations, wordnet.sense_relations:
        for array in pointers.pairs(*RELATIONS.values()):
            digest.update(array)
    assert digest.hexdigest()[:16] == "a58b6274876b81a6"


def test_senses_and_synsets_agree_with_nltk(wordnet, reference, entries):
    for sense, theirs in pairs(wordnet, reference, entries):
        synset = wordnet.synset(sense.synset)
        lemmas = [lemma for lemma in theirs.lemmas() if lemma.name().lower() == sense.lemma]
        assert sense.key in [lemma.key() for lemma in lemmas]
        assert wordnet.ordinal(sense.key) == sense.ordinal
        assert wordnet.keys(sense.lemma, sense.pos)[sense.number - 1] == sense.key
        assert wordnet.written(sense.ordinal) == lemmas[0].name()
        assert set(sense.frames) == set(lemmas[0].frame_ids()) <= set(FRAMES)
        assert list(synset.words) == theirs.lemma_names()
        assert synset.lexicographer_file == theirs.lexname()
        # NLTK cuts quoted words out of definitions, and leaves the examples' authors in.
        if '"' not in synset.definition:
            assert theirs.definition().startswith(synset.definition)
            assert list(synset.examples) == theirs.examples()


def test_relations_agree_with_nltk(wordnet, reference, entries):
    def keys(ordinals):
        return {wordnet.sense_keys[ordinal] for ordinal in ordinals}

    for sense, theirs in pairs(wordnet, reference, entries):
        between_synsets = wordnet.synset_relations.of(sense.synset)
        between_senses = wordnet.sense_relations.of(sense.ordinal)
        lemmas = [lemma for lemma in theirs.lemmas() if lemma.name().lower() == sense.lemma]
        for symbol, name in RELATIONS.items():
            ours = {wordnet.synset(n).words for n in between_synsets.get(name, ())}
            assert ours == {tuple(s.lemma_names()) for s in theirs._related(symbol)}
            related = {other.key() for lemma in lemmas for other in lemma._related(symbol)}
            assert keys(between_senses.get(name, ())) == related


def test_lemmatising_agrees_with_nltk(wordnet, reference, entries):
    forms = ["geese", "axes", "saw", "was", "best", "happier", "attorneys_general", "xyzzy", ""]
    forms += [lemma + ending for lemma, _ in entries[:300] for ending in ("s", "ed", "ing", "er")]
    for form in forms:
        for pos, letter in WORDNET_POS.items():
            assert list(wordnet.base_forms(form, pos)) == reference._morphy(form, letter)


def test_tag_counts(wordnet, reference):
    theirs = [lemma.count() for lemma in reference.lemmas("bank", "n")]
    assert [sense.count for sense in wordnet.senses("bank", "NOUN")] == theirs
    assert wordnet.frequency("bank", "NOUN") == sum(theirs) > 0


def test_the_taxonomy_has_no_cycle(wordnet):
    children, parents = wordnet.synset_relations.pairs("hypernym", "instance hypernym")
    graph = networkx.DiGraph(zip(children.tolist(), parents.tolist(), strict=True))
    assert networkx.is_directed_acyclic_graph(graph)
    dog = wordnet.senses("dog", "NOUN")[0].synset
    assert set(wordnet.hypernyms(dog)) == set(graph[dog])


def test_look_up_takes_what_a_person_types(wordnet):
    assert {sense.lemma for sense in wordnet.look_up(" Attorneys  General ")} == {
        "attorney_general"
    }
    assert {sense.lemma for sense in wordnet.look_up("saw")} == {"saw", "see"}
    assert [sense.number for sense in wordnet.look_up("bank%1:14:00::")] == [2]
    assert wordnet.look_up("") == wordnet.look_up("bank%9") == wordnet.look_up("日本") == []


def test_multiwords_are_found_by_their_words(wordnet, entries):
    for lemma, pos in [("bull's_eye", "NOUN"), *entries]:
        first, *others = words_of(lemma)
        if others:
            branch = wordnet.multiwords.starting(first)
            for word in others:
                branch = branch.following[word]
            assert (lemma, pos) in branch.entries


def test_opening_the_index_imports_no_nltk(wordnet):
    script = "import sys, workbench.lexicon.wordnet as w; w.load_wordnet(); print(*sys.modules)"
    assert "nltk" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_a_damaged_copy_is_named(tmp_path, monkeypatch):
    for file in WORDNET.files:
        (tmp_path / file).write_text("dog%1:05:00:: 02084071 1 42\n")
    monkeypatch.setenv("WORKBENCH_WORDNET", str(tmp_path))
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    with pytest.raises(WorkbenchError, match="not a whole copy of WordNet"):
        load_wordnet()

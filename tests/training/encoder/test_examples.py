from pathlib import Path

import pytest

from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.neural.weights import model_folder, read_config
from workbench.training.encoder.corpora import named_recipients, sort_paths
from workbench.training.encoder.examples import Example, SemcorExamples
from workbench.training.encoder.recipe import read_recipe
from workbench.training.encoder.wordnet_examples import synonym_examples, usage_examples
from workbench.training.semcor import SemcorTag, TaggedDocument, TaggedSentence


def test_a_document_is_taught_with_the_counts_of_the_others_and_with_its_multiwords():
    sentence = TaggedSentence(
        ("He", "gave", "up", "and", "sat", "in", "it"),
        (
            SemcorTag(1, 3, "give_up", ("give_up%2:41:00::",)),
            SemcorTag(4, 5, "sit", ("sit%2:99:00::",)),
        ),
    )
    one, two, held_out = (TaggedDocument(name, True, (sentence,)) for name in "abc")
    examples = SemcorExamples(load_wordnet(), [one, two])
    (example,) = examples.text(one)
    (choice,) = example.sense_labels
    assert sum(choice.counts) == choice.counts[choice.senses.index(*choice.right)] == 1
    assert sum(examples.text(held_out)[0].sense_labels[0].counts) == 2
    assert {(1, 3, True), (4, 6, False)} <= set(example.joins)


def test_wordnets_examples_become_tagged_sentences():
    wordnet = load_wordnet()
    sense = wordnet.sense(wordnet.ordinal("bank%1:17:01::"))
    examples = list(usage_examples(wordnet.synset(sense.synset), wordnet))
    assert len(examples) == 2
    for example in examples:
        (choice,) = example.sense_labels
        assert (example.forms[choice.start], choice.right) == ("bank", (sense.ordinal,))


def test_a_word_with_one_sense_gives_way_to_its_ambiguous_synonym_a_few_times():
    wordnet = load_wordnet()
    examples = list(synonym_examples([["the", "hautboy", "and", "the", "pianoforte"]] * 9, wordnet))
    assert [example.forms for example in examples] == [
        ["the", "hautboy", "and", "the", "piano"]
    ] * 3
    assert examples[0].sense_labels[0].right == (wordnet.ordinal("piano%1:06:00::"),)


def test_a_pronoun_that_receives_something_is_also_taught_as_a_name():
    tree = {"upos": [15, 10, 7], "heads": [0, 1, 1], "relations": ["root", "iobj", "obj"]}
    (example,) = named_recipients([Example(["Send", "her", "figs"], **tree)])
    assert example.forms[1].istitle()
    assert (example.upos, example.heads) == ([15, 11, 7], tree["heads"])


@pytest.mark.parametrize("name", ["fast", "best"])
def test_a_shipped_model_is_small_and_has_its_recipe(name):
    recipe, description = read_recipe(name), read_config(model_folder(name))
    assert (recipe.encoder, recipe.layers) == (description.encoder, description.layers)
    assert {read_recipe(teacher).sense_size for teacher in recipe.teachers} == {recipe.sense_size}
    assert sum(file.stat().st_size for file in model_folder(name).iterdir()) <= 30e6


def test_a_wrong_recipe_or_corpus_is_refused(tmp_path):
    (tmp_path / "mine.toml").write_text("name = 3")
    for method in ("quick", str(tmp_path / "mine.toml")):
        with pytest.raises(WorkbenchError, match="as a recipe"):
            read_recipe(method)
    with pytest.raises(WorkbenchError, match="Give semcor"):
        sort_paths([Path("notes.txt")])

from pathlib import Path

import pytest

from workbench.experiments.encoder.corpora import sort_paths
from workbench.experiments.encoder.lessons import SemcorLessons, example_lessons
from workbench.experiments.encoder.recipe import read_recipe
from workbench.experiments.semcor import Tag, TaggedDocument, TaggedSentence
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.neural.weights import model_folder, read_description


def test_a_document_is_taught_with_the_counts_of_the_others_and_with_its_multiwords():
    sentence = TaggedSentence(
        ("He", "gave", "up", "and", "sat", "in", "it"),
        (Tag(1, 3, "give_up", ("give_up%2:41:00::",)), Tag(4, 5, "sit", ("sit%2:99:00::",))),
    )
    one, two, held_out = (TaggedDocument(name, True, (sentence,)) for name in "abc")
    lessons = SemcorLessons(load_wordnet(), [one, two])
    (lesson,) = lessons.text(one)
    (choice,) = lesson.choices
    assert sum(choice.counts) == choice.counts[choice.senses.index(*choice.right)] == 1
    assert sum(lessons.text(held_out)[0].choices[0].counts) == 2
    assert {(1, 3, True), (4, 6, False)} <= set(lesson.joins)


def test_wordnets_examples_become_tagged_sentences():
    wordnet = load_wordnet()
    sense = wordnet.sense(wordnet.ordinal("bank%1:17:01::"))
    lessons = list(example_lessons(wordnet.synset(sense.synset), wordnet))
    assert len(lessons) == 2
    for lesson in lessons:
        (choice,) = lesson.choices
        assert (lesson.forms[choice.start], choice.right) == ("bank", (sense.ordinal,))


def test_the_shipped_recipe_is_that_of_the_shipped_model():
    recipe, description = read_recipe("fast"), read_description(model_folder("fast"))
    assert (recipe.encoder, recipe.layers) == (description.encoder, description.layers)


def test_a_wrong_recipe_or_corpus_is_refused(tmp_path):
    (tmp_path / "mine.toml").write_text("name = 3")
    for method in ("quick", str(tmp_path / "mine.toml")):
        with pytest.raises(WorkbenchError, match="as a recipe"):
            read_recipe(method)
    with pytest.raises(WorkbenchError, match="Give semcor"):
        sort_paths([Path("notes.txt")])

from functools import cache, partial

import pytest

from workbench.lexicon.similarity.classic import load_measure
from workbench.lexicon.wordnet import load_wordnet


@pytest.fixture(scope="session")
def wordnet():
    return load_wordnet()


@pytest.fixture(scope="session")
def measure(wordnet):
    return cache(partial(load_measure, wordnet))


@pytest.fixture(scope="session")
def synset(wordnet):
    """The number of `dog#1`, or of `run#1` with another part of speech."""

    def find(name, pos="NOUN"):
        lemma, number = name.split("#")
        return wordnet.senses(lemma, pos)[int(number) - 1].synset

    return find

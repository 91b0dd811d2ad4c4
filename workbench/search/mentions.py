"""The sentences that may use some words, found without the encoder, which then reads only those."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from workbench.analysis.english import word_lists
from workbench.analysis.lemmas import bases, lemma_of
from workbench.lexicon.wordnet import WordNet
from workbench.model.tags import UPOS, WORDNET_POS
from workbench.model.text import Sentence, plain_form

_LISTED = {
    form for lemmas in word_lists("lemmas").values() for forms in lemmas.values() for form in forms
}
_BY_CONTEXT = {"'s": ("have",), "'d": ("have",)}


def letters(word: str) -> str:
    if word.isascii() and word.isalnum():
        return word.lower()
    plain = unicodedata.normalize("NFKD", word.lower().replace("æ", "ae").replace("œ", "oe"))
    return "".join(filter(str.isalnum, plain))


def may_be_irregular(wordnet: WordNet, form: str) -> bool:
    """Only such a form can start with another letter than its lemma, as `went` and `us` do."""
    form = plain_form(form).lower()
    return form in _LISTED or any(wordnet.exceptions(form, pos) for pos in WORDNET_POS)


def possible_lemmas(wordnet: WordNet, form: str) -> list[str]:
    """Every lemma or entry that a word could be given, whatever its neighbours."""
    found = [form, *(lemma_of(wordnet, form, pos) for pos in UPOS)]
    for pos in WORDNET_POS:
        for spelt in {form.lower(), letters(form)}:
            found += bases(wordnet, spelt, pos)
    return list({*found, *_BY_CONTEXT.get(form.lower(), ())})


class MentionFilter:
    """A prefilter for the sentences that may use some words. It favours recall, so none is lost."""

    def __init__(self, wordnet: WordNet, words: Sequence[str]) -> None:
        """Each word is a lemma, as `bank` or `bank.n`."""
        lemmas = [re.sub(r"\.[nvar]$", "", word) for word in words]
        self._wordnet = wordnet
        # A use may be written in several tokens, as `data base` is, so any start of it counts.
        self._starts = {letters(w[:end]) for w in lemmas for end in range(2, len(w) + 1)}
        self._starts |= {letters(re.split(r"[\W_]", lemma)[0]) for lemma in lemmas}
        self._opens = cache(self._may_open)

    def _may_open(self, form: str) -> bool:
        return any(letters(lemma) in self._starts for lemma in possible_lemmas(self._wordnet, form))

    def mentions(self, sentence: Sentence, lemmas: Iterable[str] = ()) -> bool:
        """A corpus's own lemmas, and any other `lemmas`, count as the text's words do."""
        given = [lemma for lemma, _ in sentence.given if lemma]
        given += [*(instance.lemma for instance in sentence.instances or ()), *lemmas]
        forms = sentence.forms
        joined = ["".join(forms[n - 1 : n + 2]) for n, form in enumerate(forms) if form == "-"]
        return any(map(self._opens, forms + joined + given))

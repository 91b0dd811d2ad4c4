"""The sentences that may match a query once they are analysed, found from their words alone.

They are analysed first, so that a query which names a word never waits for the whole corpus.
"""

import re
from collections.abc import Generator, Iterable
from typing import TypeVar

import numpy as np

from workbench.search.engine import search_blocks
from workbench.search.fields import sentences_where
from workbench.search.index.corpus import Corpus
from workbench.search.index.tables import Column, Mask
from workbench.search.index.values import Value
from workbench.search.mentions import letters, may_be_irregular, possible_lemmas
from workbench.search.query.syntax import (
    And,
    Chain,
    Choice,
    Condition,
    GraphQuery,
    Node,
    Not,
    Or,
    ParsedQuery,
    Pattern,
    Repeat,
    SequenceQuery,
    Test,
    TokenPattern,
    level_needed,
)

_Result = TypeVar("_Result")
_Steps = Generator[None, None, _Result]

_STEP = 100
_SHORT = 7
"""No suppletive form, such as `went` or `better`, is longer."""
_SENSES_OF_A_WORD = re.compile(r"([\w'-]+)\\?[%#](?![?*{])[^|]*")


def _implied(pattern: Pattern) -> Condition:
    """What a match's sentence must hold somewhere."""
    match pattern:
        case TokenPattern(condition):
            return condition
        case Chain(parts):
            return And(tuple(map(_implied, parts)))
        case Choice(parts):
            return Or(tuple(map(_implied, parts)))
        case Repeat(part, least) if least:
            return _implied(part)
    return And()


def _lemmas_of_senses(value: Value) -> list[str] | None:
    """The words that values such as `bank#2` and `bank%1.*` name. None if one names none."""
    found = [_SENSES_OF_A_WORD.fullmatch(part) for part in value.pattern.split("|")]
    return [each[1] for each in found if each] if all(found) else None


class _Prefilter:
    """It errs only towards too many sentences."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._words = corpus, corpus.tokens["word"]
        self._forms = corpus.attributes["word"].names

    def _with_types(self, types: Mask) -> Mask:
        return self._corpus.sentences_with(np.flatnonzero(types.take(self._words)))

    def sentences(self, condition: Condition) -> _Steps[Mask]:
        size = len(self._corpus.ids)
        if isinstance(condition, Not):
            return np.ones(size, bool)
        if isinstance(condition, Test):
            return (yield from self._passing(condition))
        every = isinstance(condition, And)
        found = np.full(size, every)
        for part in condition.parts:
            its = yield from self.sentences(part)
            found = found & its if every else found | its
        return found

    def _passing(self, test: Test) -> _Steps[Mask]:
        attributes, name, value = self._corpus.attributes, test.attribute, test.value
        lemmas = _lemmas_of_senses(value) if name == "sense" else value.literals
        if name in ("word", "lc"):
            return self._with_types(attributes.matching(name, value))
        if name not in ("lemma", "entry", "sense") or (lemmas is not None and "" in lemmas):
            return np.ones(len(self._corpus.ids), bool)
        if lemmas is not None:
            found = yield from self._using(lemmas, in_parts=name != "lemma")
        elif name == "lemma":
            found = self._with_types((yield from self._inflecting(value)))
        else:
            return np.ones(len(self._corpus.ids), bool)
        column = self._corpus.tokens[attributes[name].column]  # A person may give any lemma.
        return found | self._corpus.sentences_with(
            np.flatnonzero(attributes.matching(name, value).take(column))
        )

    def _possible_lemmas(self, codes: Iterable[int]) -> _Steps[dict[int, list[str]]]:
        lexicon, strings = self._corpus.attributes.inventory.lexicon, self._forms.shown
        found = {}
        for count, code in enumerate(codes):
            found[code] = possible_lemmas(lexicon, self._forms.names_of(strings[code])[-1])
            if not count % (_STEP // 5):
                yield
        return found

    def _inflecting(self, value: Value) -> _Steps[Mask]:
        """The word types that may have a lemma which a regular expression matches."""
        found = yield from self._possible_lemmas(range(1, len(self._forms.shown)))
        owners = np.array([code for code, some in found.items() for _ in some], np.int64)
        lemmas = [lemma for some in found.values() for lemma in some]
        types = np.zeros(len(self._forms.shown), bool)
        types[owners[Value(value.pattern, ignore_case=True).among(lemmas)]] = True
        return types

    def _using(self, lemmas: list[str], in_parts: bool) -> _Steps[Mask]:
        """With `in_parts`, a use may be several tokens, as `gave it up` and `data base` are."""
        wanted = set(map(letters, lemmas))
        if in_parts:
            wanted |= {letters(max(re.split(r"[\W_]", lemma), key=len)) for lemma in lemmas}
        initials = {lemma[:1] for lemma in wanted}
        lexicon = self._corpus.attributes.inventory.lexicon
        spelt, likely = [], []
        for code, form in enumerate(list(self._forms.shown)):
            spelt.append(word := letters(form))
            if word[:1] in initials or (len(word) <= _SHORT and may_be_irregular(lexicon, form)):
                likely.append(code)
            if not code % _STEP:
                yield
        types = np.zeros(len(spelt), bool)
        for code, some in (yield from self._possible_lemmas(likely)).items():
            types[code] = not wanted.isdisjoint(map(letters, some))
        found = self._with_types(types)
        for lemma in map(letters, lemmas) if in_parts else ():
            found |= self._corpus.sentences_with(self._spelling_out(lemma, spelt))
            yield
        return found

    def _spelling_out(self, lemma: str, spelt: list[str]) -> Column:
        """Where a token is the start of the lemma, and the next word goes on with it."""
        starts = {lemma[:end]: lemma[end : end + 2] for end in range(1, len(lemma))}
        opens = np.fromiter(map(starts.__contains__, spelt), bool, len(spelt))
        positions = np.flatnonzero(opens.take(self._words))
        silent = np.array([not word for word in spelt])  # Hyphens, above all.
        following = np.minimum(positions + 1, len(self._words) - 1)
        following = np.minimum(following + silent[self._words[following]], len(self._words) - 1)
        pairs = self._words[positions].astype(np.int64) * len(spelt) + self._words[following]
        distinct, inverse = np.unique(pairs, return_inverse=True)
        parts = (divmod(pair, len(spelt)) for pair in distinct.tolist())
        fits = [bool(spelt[b]) and starts[spelt[a]].startswith(spelt[b][:2]) for a, b in parts]
        return np.asarray(positions[np.array(fits, bool)[inverse]])


def candidates(corpus: Corpus, query: ParsedQuery) -> _Steps[Mask]:
    """For each sentence, whether it may match. It pauses often."""
    if not level_needed(query):
        found = np.zeros(len(corpus.ids), bool)
        for matches in search_blocks(corpus, query):
            found[matches.sentences] = True
            yield
        return found
    if isinstance(query, GraphQuery):
        clauses = (clause for some in (query.pattern, *query.required) for clause in some)
        condition: Condition = And(tuple(c.condition for c in clauses if isinstance(c, Node)))
    else:
        assert isinstance(query, SequenceQuery)
        condition = _implied(query.pattern)
    possible = yield from _Prefilter(corpus).sentences(condition)
    return possible & sentences_where(corpus, query.within)

"""The lemmatiser: each token's Universal Dependencies lemma, from its form and part of speech."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache

from workbench.analysis.english import word_lists
from workbench.analysis.ud_rules import ud_rules
from workbench.analysis.unknown_words import unknown_lemma
from workbench.lexicon.wordnet import WordNet
from workbench.model.decisions import Decision, LemmaDecision, of_kind
from workbench.model.tags import WORDNET_POS
from workbench.model.text import REMEMBERED_WORDS

Entries = Mapping[int, Sequence[tuple[str, float]]]
"""By a token's index, the entries that it could belong to and their probabilities, best first."""

_LISTED = {
    (form, pos): lemma
    for pos, lemmas in word_lists("lemmas").items()
    for lemma, forms in lemmas.items()
    for form in forms
}
_STRONG = word_lists("words")["lemmas"]["strong_verbs"]
_PLURAL_LEMMA = 0.8
"""How likely a plural's own entry must be for the plural to be the lemma too, as `glasses` is."""
_BEFORE_INFINITIVE = re.compile("to|will|would|can|could|shall|should|may|might|must|do")


def _comes_from(wordnet: WordNet, form: str, base: str) -> bool:
    """False of morphy's slips: `boss` from `bos`, and `taped` from `tap`, which doubles its p."""
    ending = form.removeprefix(base)
    if ending in ("d", "ed") and base in _STRONG:  # `singed` is not of `sing`, nor `seed` of `see`.
        return not wordnet.ordinals(form if ending == "d" else base + "e", "VERB")
    if ending in ("ed", "ing") and wordnet.ordinals(base + "e", "VERB"):
        return base not in wordnet.exceptions(base + base[-1] + ending, "VERB")
    return ending != "s" or not base.endswith("s")


@lru_cache(REMEMBERED_WORDS)
def bases(wordnet: WordNet, form: str, pos: str) -> tuple[str, ...]:
    """The entries that a lower-case form could belong to, the commonest first."""
    form = re.sub("in'$", "ing", form)
    found = [b for b in wordnet.base_forms(form, pos) if _comes_from(wordnet, form, b)]
    if pos == "ADV" and (degree := re.fullmatch("(.{3,})(er|est)", form)):
        # Morphy has no rules for adverbs: `sooner`, `earlier`.
        plain = [degree[1], *wordnet.base_forms(form, "ADJ")]
        found += [base for base in plain if wordnet.ordinals(base, pos)]
    return tuple(sorted(set(found), key=lambda b: (-wordnet.frequency(b, pos), b == form, b)))


def _base(wordnet: WordNet, form: str, pos: str) -> str:
    found = bases(wordnet, form, pos)
    if pos in ("ADJ", "ADV") and form in found:
        # `earlier` and `larger` are entries too, but `eager`, `inner` and `forest` are not degrees.
        degrees = [b for b in found if b != form and wordnet.frequency(b, pos) > 4]
        return degrees[0] if degrees and form.endswith(("er", "est")) else form
    return found[0] if found else unknown_lemma(wordnet, form, pos, bases)


def _name(wordnet: WordNet, form: str) -> str:
    """A name keeps its spelling, but `Americans` and `Mondays` lose their plural."""
    singular = form.removesuffix("s")
    if not wordnet.ordinals(form.lower(), "NOUN"):
        senses = wordnet.ordinals(singular.lower(), "NOUN")
        if senses and not any(map(wordnet.is_instance, senses)):
            return singular
    return form + "." if re.fullmatch(r"(\w\.)+\w", form) else form


def _auxiliary(form: str) -> str:
    """A misspelt auxiliary has the lemma of the right one, as in Universal Dependencies."""
    known = {lemma: lemma for lemma in sorted(ud_rules().auxiliaries)}
    known |= {f: lemma for (f, pos), lemma in _LISTED.items() if pos == "AUX" and len(f) > 2}
    return next((known[near] for near in get_close_matches(form, known, 1, 0.5)), form)


def is_acronym(wordnet: WordNet, form: str, pos: str) -> bool:
    """Whether WordNet writes it so, in capitals. `AIDS` is then no plural of `aid`."""
    return form.isupper() and form in map(wordnet.written, wordnet.ordinals(form.lower(), pos))


@lru_cache(REMEMBERED_WORDS)
def lemma_of(wordnet: WordNet, form: str, pos: str) -> str:
    """A word's likeliest lemma, whatever its neighbours."""
    lower = form.lower()
    if listed := _LISTED.get((lower, pos)) or _LISTED.get((lower.removesuffix("."), pos)):
        return listed
    if form.endswith("S") and is_acronym(wordnet, form, pos):
        return form
    if pos == "AUX" and not wordnet.base_forms(lower, "VERB"):
        return _auxiliary(lower)
    if pos == "PROPN":
        return _name(wordnet, form)
    if pos == "NUM" and re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", form):
        return form.replace(",", "")
    if pos in ("PUNCT", "SYM") or (pos == "NUM" and not form.strip("IVXLC")):
        return form
    if pos not in WORDNET_POS:
        return lower
    if pos == "NOUN" and re.fullmatch(r"\d*0'?s", lower):
        return lower.replace("'", "")
    if pos == "NOUN" and re.fullmatch("[A-Z][A-Z&/.]{1,3}s?", form):
        found = bases(wordnet, lower, pos)
        if not (found and wordnet.frequency(found[0], pos)):
            return form.removesuffix("s")
    base = _base(wordnet, lower, pos)
    spellings = [wordnet.written(sense) for sense in wordnet.ordinals(base, pos)]
    if form == lower and (base in spellings or len(base) < 4 or not spellings):
        return base
    if spellings:
        return base if base in spellings[:2] else spellings[0]
    return base.capitalize() if pos == "ADJ" and form.istitle() else base


def _next_verb(forms: Sequence[str], tags: Sequence[str], at: int) -> str:
    """The verb that an auxiliary stands before, with only adverbs or a pronoun between."""
    for form, tag in zip(forms[at + 1 : at + 4], tags[at + 1 : at + 4], strict=True):
        if tag not in ("ADV", "PART", "PRON"):
            return form.lower() if tag in ("VERB", "AUX") else ""
    return ""


def _chosen(form: str, tag: str, usual: str, entries: Sequence[tuple[str, float]]) -> str:
    if tag != "AUX" and (form, tag) in _LISTED:
        return usual
    best, p = entries[0]
    if tag == "NOUN" and best == form and p < _PLURAL_LEMMA and form.endswith("s"):
        best = entries[1][0]
    return usual if usual.lower() == best else best


def lemmatise(
    wordnet: WordNet,
    forms: Sequence[str],
    tags: Sequence[str],
    decisions: Iterable[Decision] = (),
    entries: Entries | None = None,
) -> tuple[str, ...]:
    """Each token's lemma: the person's, else the best of its `entries`, else the commonest."""
    lemmas = [lemma_of(wordnet, form, tag) for form, tag in zip(forms, tags, strict=True)]
    for at, (form, tag) in enumerate(zip(forms, tags, strict=True)):
        before_noun = tuple(tags[at + 1 : at + 2]) in (("NOUN",), ("ADJ",), ("PROPN",), ("NUM",))
        if entries and at in entries and tag not in ("ADJ", "ADV"):
            lemmas[at] = _chosen(form.lower(), tag, lemmas[at], entries[at])
        elif tag == "PRON" and before_noun and form.lower() == "her":
            lemmas[at] = "her"
        elif tag == "ADJ" and at and form.istitle() and "PROPN" in tags[at + 1 : at + 3]:
            lemmas[at] = lemmas[at].capitalize()
        elif tag == "AUX" and form in ("'s", "'d"):
            verb = _next_verb(forms, tags, at)
            participle = verb and verb not in wordnet.base_forms(verb, "VERB")[-1:]
            better = [form.lower() for form in forms[at + 1 : at + 2]] in (["better"], ["best"])
            had = form == "'d" and (better or (participle and entries is None))
            if had or verb in ("been", "got", "had"):
                lemmas[at] = "have"
        elif tag == "VERB" and at and _BEFORE_INFINITIVE.fullmatch(lemmas[at - 1]):
            # `to found` and `will lay` are not forms of `find` and `lie`.
            lemmas[at] = form.lower() if wordnet.ordinals(form.lower(), tag) else lemmas[at]
    for decision in of_kind(decisions, LemmaDecision):
        lemmas[decision.token - 1] = decision.lemma
    return tuple(lemmas)

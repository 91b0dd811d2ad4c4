"""Finds the words of a sentence that take a sense, and the WordNet entry of each."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from workbench.analysis.english import word_lists
from workbench.analysis.lemmas import Entries, bases
from workbench.analysis.likeliest_arcs import likeliest_arcs
from workbench.lexicon.names import spelling
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Collocation, Target
from workbench.model.decisions import (
    CollocationDecision,
    Decision,
    LemmaDecision,
    PosDecision,
    of_kind,
)
from workbench.model.tags import WORDNET_POS
from workbench.model.text import REMEMBERED_WORDS, Sentence
from workbench.neural.output import ROLES, EncoderOutput

_LISTS = word_lists("words")["targets"]

_CLASSES = {
    "NOUN": ("NOUN", "ADJ", "VERB", "ADV"),
    "VERB": ("VERB", "ADJ"),
    "ADJ": ("ADJ", "VERB", "NOUN", "ADV"),
    "ADV": ("ADV", "ADJ"),
    "PROPN": ("NOUN", "ADJ"),
    "AUX": ("VERB",),
    "NUM": ("ADJ", "NOUN"),
    "DET": ("ADJ", "ADV"),
    "PRON": ("NOUN",),
    "PART": ("ADV",),
}
"""Where to look for a word of each tag, in order: WordNet has `annoyed` as an adjective, `chief` of
`chief executive` as a noun, and `two` as an adjective."""


def _respellings(word: str) -> list[str]:
    """`co-operate` is `cooperate` in WordNet, and `café` is `cafe`."""
    plain = unicodedata.normalize("NFKD", word.replace("æ", "ae").replace("œ", "oe"))
    plain = "".join(c for c in plain if not unicodedata.combining(c))
    return [plain, plain.replace("-", ""), plain.replace("-", "_"), plain.rstrip("."), plain + "."]


@lru_cache(REMEMBERED_WORDS)
def _entry(wordnet: WordNet, form: str, lemma: str, classes: tuple[str, ...]) -> tuple[str, str]:
    """The first entry that the word has in any of the classes, or else the one it would have."""
    if classes[0] in ("ADJ", "ADV") and wordnet.frequency(form, classes[0]):
        return form, classes[0]  # `better` and `later` have senses of their own.
    for pos in classes:
        if pos == "VERB" != classes[0] and not form.endswith(("ed", "en", "ing")):
            continue
        if pos == classes[0] and wordnet.ordinals(lemma, pos):
            return lemma, pos
        for word in _respellings(form):
            if found := bases(wordnet, word, pos):
                return (word if word in found and pos == "ADJ" else found[0]), pos
    return lemma, classes[0]


@lru_cache(REMEMBERED_WORDS)
def _uniform_senses(wordnet: WordNet, lemma: str, pos: str) -> tuple[tuple[str, float], ...]:
    keys = wordnet.keys(lemma, pos)
    return tuple((key, 1 / len(keys)) for key in keys)


def _target(wordnet: WordNet, tokens: tuple[int, ...], lemma: str, pos: str) -> Target:
    return Target(tokens, lemma, pos, _uniform_senses(wordnet, lemma, pos))


def _given(wordnet: WordNet, sentence: Sentence, decisions: Sequence[Decision]) -> Iterator[Target]:
    """The input's own instances. Only a person's decision changes their entry."""
    lemmas: dict[tuple[int, ...], str] = {
        (d.token,): d.lemma for d in of_kind(decisions, LemmaDecision)
    }
    tags: dict[tuple[int, ...], str] = {
        (d.token,): d.pos for d in of_kind(decisions, PosDecision) if d.accepted
    }
    for instance in sentence.instances or ():
        lemma = spelling(lemmas.get(instance.tokens, instance.lemma))
        pos = tags.get(instance.tokens, instance.pos)
        entry = _entry(wordnet, lemma, lemma, (pos,))
        target = _target(wordnet, instance.tokens, *entry)
        yield replace(target, id=instance.id)


def _joined(
    collocations: Sequence[Collocation], decisions: Sequence[Decision]
) -> list[Collocation | CollocationDecision]:
    """The person's collocations, then the likely ones that overlap none and defy no decision."""
    decided = of_kind(decisions, CollocationDecision)
    settled = {decision.tokens for decision in decided}
    tags = {d.token: d.pos for d in of_kind(decisions, PosDecision) if d.accepted}
    totals: dict[tuple[int, ...], float] = defaultdict(float)
    for collocation in collocations:
        totals[collocation.tokens] += collocation.p

    def defied(collocation: Collocation) -> bool:
        """A verb needs a word that may be a verb, and a noun a word that may be a noun."""
        kinds = {"VERB": ("VERB", "AUX"), "NOUN": ("NOUN", "PROPN")}.get(collocation.pos)
        head = collocation.tokens[0 if collocation.pos == "VERB" else -1]
        if kinds is None or tags.get(head, kinds[0]) in kinds:
            return False
        return not any(tags.get(token) in kinds for token in collocation.tokens)

    likely = [
        collocation
        for collocation in sorted(collocations, key=lambda c: (-totals[c.tokens], -c.p))
        if totals[collocation.tokens] > 0.5
        and collocation.tokens not in settled
        and not defied(collocation)
    ]
    own = [decision for decision in reversed(decided) if decision.joined]
    candidates: list[Collocation | CollocationDecision] = [*own, *likely]
    joined = []
    taken: set[int] = set()
    for candidate in candidates:
        if taken.isdisjoint(candidate.tokens):
            joined.append(candidate)
            taken.update(candidate.tokens)
    return joined


def _takes_sense(wordnet: WordNet, lemma: str, tag: str, following: str, role: str) -> bool:
    """Whether a word is a content word. `role` is how the model thinks SemCor would treat it."""
    if tag == "PART":
        return lemma == "not"
    if tag in ("DET", "PRON"):
        return role == "word" and lemma in _LISTS["quantifiers"]
    if tag == "ADV":
        return lemma not in _LISTS["function_adverbs"]
    if tag == "VERB":
        return not (lemma in _LISTS["semi_auxiliaries"] and following == "to" and role == "none")
    if tag == "AUX":
        return lemma == "be" and role not in ("none", "name")
    if tag == "PROPN":
        if wordnet.has(lemma, "NOUN") and not wordnet.ordinals(lemma, "NOUN"):
            return True  # A sense table lists it, as it might `Bitcoin`.
        # `Monday`, `Senate`, `God` and `Texas`, but not a person who is called `Jordan`.
        known = wordnet.has(*_entry(wordnet, lemma, lemma, _CLASSES[tag]))
        return role == "word" and len(lemma) > 1 and known
    if tag == "NUM":
        return role == "word" and (lemma.isalpha() or wordnet.has(lemma, "ADJ"))
    return tag in WORDNET_POS


def _in_prepositions(forms: Sequence[str]) -> Iterator[int]:
    """The numbers of the tokens of `with respect to` and its like."""
    words = [form.lower() for form in forms]
    for at in range(len(words)):
        for stop in at + 2, at + 3:
            if "_".join(words[at:stop]) in _LISTS["complex_prepositions"]:
                yield from range(at + 1, stop + 1)


def _has_capital(wordnet: WordNet, lemma: str, pos: str) -> bool:
    return any(not wordnet.written(sense).islower() for sense in wordnet.ordinals(lemma, pos)[:1])


def _modifies(wordnet: WordNet, encoded: EncoderOutput, at: int, participle: str) -> bool:
    """Whether it stands as in `running water`: a verb to UD, but an adjective to WordNet."""
    listed = bool(wordnet.ordinals(participle, "ADJ"))
    return listed and likeliest_arcs(encoded, [at])[at].relation == "amod"


def _says_when(encoded: EncoderOutput, tags: Sequence[str], at: int) -> bool:
    """Whether it stands as in `leave tomorrow`: a noun to UD, but an adverb to WordNet."""
    governed = at > 0 and tags[at - 1] in ("ADP", "DET")
    return not governed and likeliest_arcs(encoded, [at])[at].relation.startswith(("obl", "advmod"))


def _is_label(sentence: Sentence, at: int, tag: str, role: str) -> bool:
    """An adjective in a name, as in `National Gallery`, an item's letter or a note's number."""
    token = sentence.tokens[at]
    if tag == "NOUN":
        return len(token.text) == 1 and role == "none"
    if tag == "NUM":
        before = sentence.tokens[at - 1]
        return before.end == token.start and (before.text.isalpha() or before.text in '.,;?!"”[')
    return tag == "ADJ" and role == "name" and token.text[0].isupper()


def _usual_roles(tags: Sequence[str]) -> list[int]:
    """With no encoder: names, numbers and quantifiers take no sense, nor `is` in `is going`."""
    roles = ["name" if tag in ("PROPN", "NUM") else "word" for tag in tags]
    for at, tag in enumerate(tags):
        if tag in ("DET", "PRON") or (tag == "AUX" and "VERB" in tags[at + 1 : at + 4]):
            roles[at] = "none"
    return list(map(ROLES.index, roles))


def find_targets(
    wordnet: WordNet,
    sentence: Sentence,
    tags: Sequence[str],
    lemmas: Sequence[str],
    collocations: Sequence[Collocation],
    decisions: Sequence[Decision],
    encoded: EncoderOutput | None,
    entries: Entries | None = None,
) -> tuple[Target, ...]:
    """The sentence's targets in order, with equal probabilities for a tagger to replace."""
    if sentence.instances is not None:
        return tuple(_given(wordnet, sentence, decisions))
    targets = [
        _target(wordnet, joined.tokens, joined.lemma, joined.pos)
        for joined in _joined(collocations, decisions)
    ]
    taken = {token for target in targets for token in target.tokens}
    own_lemmas = {decision.token for decision in of_kind(decisions, LemmaDecision)}
    own_tags = {decision.token for decision in of_kind(decisions, PosDecision)}
    taken |= set(_in_prepositions(sentence.forms)) - own_tags
    roles = encoded.roles.argmax(axis=1).tolist() if encoded else _usual_roles(tags)
    for at, (form, tag) in enumerate(zip(sentence.forms, tags, strict=True)):
        if tag not in _CLASSES:
            continue
        token, lemma = at + 1, spelling(lemmas[at])
        following = lemmas[token] if token < len(lemmas) else ""
        if token in taken or not _takes_sense(wordnet, lemma, tag, following, ROLES[roles[at]]):
            continue
        if token not in own_tags and _is_label(sentence, at, tag, ROLES[roles[at]]):
            continue
        word = lemma if token in own_lemmas else form.lower()
        if token in own_tags:
            entry = _entry(wordnet, word, lemma, _CLASSES[tag][:1])
            if tag == "PROPN" and not _has_capital(wordnet, *entry):
                continue
        elif tag == "VERB" and word != lemma and encoded and _modifies(wordnet, encoded, at, word):
            entry = word, "ADJ"
        elif word in _LISTS["day_adverbs"] and encoded and _says_when(encoded, tags, at):
            entry = word, "ADV"
        else:
            entry = _entry(wordnet, word, lemma, _CLASSES[tag])
        target = _target(wordnet, (token,), *entry)
        if entries and entry[1] == tag and (ranked := entries.get(at)):
            if token in own_lemmas:
                ranked = [(entry[0], 1), *((name, 0) for name, _ in ranked if name != entry[0])]
            target = replace(_target(wordnet, (token,), ranked[0][0], tag), rivals=(*ranked[1:],))
        targets.append(target)
    return tuple(sorted(targets, key=lambda target: target.tokens))


def with_entry_doubt(
    targets: Sequence[Target], collocations: Sequence[Collocation], decisions: Sequence[Decision]
) -> tuple[Target, ...]:
    """Scored targets. No sense of one fits if its entry is wrong, or its words are not one."""
    decided = {decision.tokens for decision in of_kind(decisions, CollocationDecision)}
    joins: dict[tuple[int, ...], float] = defaultdict(float)
    for collocation in collocations:
        if collocation.tokens not in decided:
            joins[collocation.tokens] += collocation.p

    def doubted(target: Target) -> Target:
        right = min(joins.get(target.tokens, 1), 1 - sum(p for _, p in target.rivals))
        return target if right == 1 else replace(target, no_fit=1 - (1 - target.no_fit) * right)

    return tuple(map(doubted, targets))

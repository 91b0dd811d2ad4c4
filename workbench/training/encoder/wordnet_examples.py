"""The tagged sentences that WordNet itself can give."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from workbench.lexicon.wordnet import Sense, Synset, WordNet
from workbench.training.encoder.examples import Example, SenseLabel
from workbench.training.semcor import split_text, split_word

_SYNONYM_USES = 3


def usage_examples(synset: Synset, wordnet: WordNet) -> Iterator[Example]:
    """The synset's examples in which one of its words can be found."""
    for example in synset.examples:
        forms = split_text(example)
        if label := next(_uses(forms, synset, wordnet), None):
            yield Example(forms, [label])


def gloss_example(synset: Synset, wordnet: WordNet) -> Example:
    """`word: definition; synonyms (hypernym)`, for the synset's most ambiguous word."""
    candidates = [wordnet.ordinals(word.lower(), synset.pos) for word in synset.words]
    best = max(range(len(candidates)), key=lambda at: len(candidates[at]))
    forms = split_word(synset.words[best])
    label = SenseLabel(0, len(forms), candidates[best], (synset.senses[best],))
    synonyms = ", ".join([word for at, word in enumerate(synset.words) if at != best][:3])
    parents = [wordnet.synset(number).words[0] for number in wordnet.hypernyms(synset.number)]
    related = (f"; {synonyms}" if synonyms else "") + (f" ({min(parents)})" if parents else "")
    return Example(
        [*forms, ":", *split_text(synset.definition)[:24], *split_text(related)], [label]
    )


def synonym_examples(sentences: Iterable[Sequence[str]], wordnet: WordNet) -> Iterator[Example]:
    """Sentences in which a word with one sense has given way to an ambiguous synonym.

    These are the monosemous relatives of Leacock, Chodorow and Miller (1998).
    """

    @cache
    def synonyms(form: str) -> list[Sense]:
        senses = wordnet.look_up(form) if form.isalpha() and form.islower() else []
        if len(senses) != 1 or senses[0].lemma != form or len(form) < 4:
            return []
        others = map(wordnet.sense, wordnet.synset_senses[senses[0].synset])
        return [
            s for s in others if s.lemma.isalpha() and len(wordnet.ordinals(s.lemma, s.pos)) > 1
        ]

    uses: Counter[int] = Counter()
    for forms in sentences:
        for at, form in enumerate(forms):
            if sense := min(synonyms(form), key=lambda s: uses[s.ordinal], default=None):
                uses[sense.ordinal] += 1
                if uses[sense.ordinal] <= _SYNONYM_USES:
                    senses = wordnet.ordinals(sense.lemma, sense.pos)
                    label = SenseLabel(at, at + 1, senses, (sense.ordinal,))
                    yield Example([*forms[:at], sense.lemma, *forms[at + 1 :]], [label])


def _uses(forms: list[str], synset: Synset, wordnet: WordNet) -> Iterator[SenseLabel]:
    lowered = [form.lower() for form in forms]
    bases = [{form, *wordnet.base_forms(form, synset.pos)} for form in lowered]
    for word, sense in zip(synset.words, synset.senses, strict=True):
        parts = split_word(word.lower())
        for start in range(len(forms) - len(parts) + 1):
            if all(part in bases[at] for at, part in enumerate(parts, start)):
                senses = wordnet.ordinals(word.lower(), synset.pos)
                yield SenseLabel(start, start + len(parts), senses, (sense,))

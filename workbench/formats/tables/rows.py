"""The rows of an export as a table: one for each word, or for each relation of a local context."""

from collections.abc import Iterable, Iterator, Sequence

from workbench.formats.sense_tags import by_token, sense_tags
from workbench.model.corpus import AnalysedSentence

Row = Sequence[str | int | float | None]


def word_rows(sentences: Iterable[AnalysedSentence], confirmed_only: bool) -> Iterator[Row]:
    yield (
        "document", "sentence", "token", "word", "start", "end", "lemma", "pos", "entry",
        "entry_tokens", "sense", "source", "p", "annotator", "wordnet", "model",
    )  # fmt: skip
    for analysed in sentences:
        analysis = analysed.analysis
        tags = by_token(sense_tags(analysed, confirmed_only))
        for number, token in enumerate(analysed.sentence.tokens, 1):
            place = analysed.document, analysed.number, number, token.text, token.start, token.end
            word = *place, analysis.lemmas[number - 1], analysis.tags[number - 1]
            if (tag := tags.get(number)) and tag.label:
                entry = tag.target.lemma, " ".join(map(str, tag.target.tokens))
                whose = tag.origin, tag.p and round(tag.p, 4), tag.annotator
                yield *word, *entry, tag.label, *whose, analysed.inventory_name, analysis.model
            else:
                yield *word, *[None] * 8


def context_rows(sentences: Iterable[AnalysedSentence], confirmed_only: bool) -> Iterator[Row]:
    yield (
        "document", "sentence", "token", "lemma", "pos", "sense", "source", "relation",
        "other_token", "other_lemma", "other_sense", "other_source", "wordnet", "model",
    )  # fmt: skip
    for analysed in sentences:
        tags = sense_tags(analysed, confirmed_only)
        senses = {n: (tag.label, tag.origin) for n, tag in by_token(tags).items() if tag.label}
        for target in analysed.analysis.targets or ():
            first = target.tokens[0]
            word = analysed.document, analysed.number, first, target.lemma, target.pos
            for relation in target.context:
                other = relation.name, relation.token, relation.lemma
                own, theirs = (senses.get(n, (None, None)) for n in (first, relation.token))
                yield *word, *own, *other, *theirs, analysed.inventory_name, analysed.analysis.model

"""The rows of an export as a table: one for each word, or for each relation of a local context."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from workbench.formats.sense_tags import by_token, sense_tags
from workbench.model.corpus import AnalysedSentence

Row = Sequence[str | int | float | None]

_WORD_COLUMNS = (
    "document", "sentence", "token", "word", "start", "end", "lemma", "pos", "entry",
    "entry_tokens", "sense", "source", "p", "annotator", "wordnet", "model",
)  # fmt: skip
_CONTEXT_COLUMNS = (
    "document", "sentence", "token", "lemma", "pos", "sense", "source", "relation",
    "other_token", "other_lemma", "other_sense", "other_source", "wordnet", "model",
)  # fmt: skip


def _words(analysed: AnalysedSentence, confirmed_only: bool) -> Iterator[Row]:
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


def _contexts(analysed: AnalysedSentence, confirmed_only: bool) -> Iterator[Row]:
    tags = sense_tags(analysed, confirmed_only)
    senses = {n: (tag.label, tag.origin) for n, tag in by_token(tags).items() if tag.label}
    for target in analysed.analysis.targets or ():
        first = target.tokens[0]
        word = analysed.document, analysed.number, first, target.lemma, target.pos
        for relation in target.context:
            other = relation.name, relation.token, relation.lemma
            own, theirs = (senses.get(n, (None, None)) for n in (first, relation.token))
            yield *word, *own, *other, *theirs, analysed.inventory_name, analysed.analysis.model


def _table(
    columns: Sequence[str],
    rows_of: Callable[[AnalysedSentence, bool], Iterator[Row]],
    sentences: Iterable[AnalysedSentence],
    confirmed_only: bool,
) -> Iterator[Row]:
    """With a project's metadata last. `doc.` tells a field from a column of the same name."""
    sentences = iter(sentences)
    first = list(islice(sentences, 1))
    names, ours = first[0].metadata_names if first else (), {*_WORD_COLUMNS, *_CONTEXT_COLUMNS}
    yield *columns, *("doc." * ("_".join(name.lower().split()) in ours) + name for name in names)
    for analysed in chain(first, sentences):
        values = list(map(analysed.metadata.get, names))
        yield from ((*row, *values) for row in rows_of(analysed, confirmed_only))


def word_rows(sentences: Iterable[AnalysedSentence], confirmed_only: bool) -> Iterator[Row]:
    return _table(_WORD_COLUMNS, _words, sentences, confirmed_only)


def context_rows(sentences: Iterable[AnalysedSentence], confirmed_only: bool) -> Iterator[Row]:
    return _table(_CONTEXT_COLUMNS, _contexts, sentences, confirmed_only)

"""Adapting the index's suggested senses to the exemplars that a project has confirmed."""

from collections.abc import Callable, Collection, Generator

import numpy as np

from workbench.editing.suggestions.sense_adapter import SenseAdapter
from workbench.formats.sense_tags import HUMAN
from workbench.model.analysis import Target
from workbench.search.index.corpus import Corpus
from workbench.search.index.rows import probability_rows, sense_string
from workbench.search.index.tables import Column, Mask, Numbers, Tables
from workbench.search.index.values import Value

_STEP = 100


def exemplar_sentences(corpus: Corpus) -> Mask:
    """Those with a confirmed sense, which is an exemplar once they are analysed."""
    human = corpus.attributes.matching("source", Value.exactly(HUMAN))
    return corpus.sentences_with(np.flatnonzero(human.take(corpus.tokens["source"])))


def of_lemmas(corpus: Corpus, lemmas: Collection[str], entries: Column) -> Mask:
    """Which of these codes of the column `entry` are of the lemmas."""
    shown = corpus.attributes["entry"].names.shown
    return np.fromiter(map(lemmas.__contains__, shown), bool, len(shown)).take(entries)


def exemplars_in(corpus: Corpus, sentences: Column) -> set[tuple[int, ...]]:
    """The decided words of some sentences: each one's entry, and all else that identifies it."""
    positions = corpus.tokens.rows_of(sentences)
    positions = positions[corpus.is_decided(positions)]
    homes = corpus.sentence_of(positions)
    columns = [corpus.tokens[key][positions] for key in ("entry", "first", "sense", "source")]
    columns += [corpus.tables["sentence"][key][homes] for key in ("id", "inputs", "level")]
    return set(zip(*(column.tolist() for column in columns), strict=True))


def _undecided_targets(corpus: Corpus, positions: Numbers) -> Numbers:
    """Of these, the first tokens of undecided targets that have senses, entry by entry."""
    positions = positions[corpus.tokens["offer"][positions] > 0]
    positions = positions[corpus.target_starts(positions) == positions]
    positions = positions[~corpus.is_decided(positions)]
    return positions[np.argsort(corpus.tokens["entry"][positions], kind="stable")]


def adapt_senses(
    corpus: Corpus,
    positions: Numbers,
    adapter: SenseAdapter,
    stored: Callable[[int, int], Target | None],
) -> Generator[None, None, Tables]:
    """The tables, with new probabilities and likeliest senses at these positions.

    `stored` gives the model's target, with its vector, by a sentence's id and a token.
    """
    positions = _undecided_targets(corpus, positions)
    if not len(positions):
        return corpus.tables
    tokens, probabilities = corpus.tokens, corpus.tables["probability"]
    senses, taught = tokens["sense"].copy(), probabilities["taught"].copy()
    codes = corpus.attributes.vocabularies["sense"]
    offers = corpus.attributes.vocabularies["offer"].strings
    for uses in np.split(positions, np.flatnonzero(np.diff(tokens["entry"][positions])) + 1):
        entry = corpus.attributes.vocabularies["entry"].strings[tokens["entry"][uses[0]]]
        offered = offers[tokens["offer"][uses[0]]].count("\t") + 1
        for some in np.split(uses, range(_STEP, len(uses), _STEP)):
            ids, numbers = corpus.ids[corpus.sentence_of(some)], corpus.token_of(some)
            found = list(map(stored, ids.tolist(), numbers.tolist()))
            kept = [t is not None and f"{t.lemma}\t{t.pos}" == entry for t in found]
            targets = [t for t, keep in zip(found, kept, strict=True) if t and keep]
            some = some[np.array(kept)]
            homes = [corpus.documents[at].id for at in corpus.document_of(some).tolist()]
            adapted = adapter.adapt(targets, homes) if targets else ()
            rows = corpus.probability_rows(some).tolist()
            for at, row, target in zip(some.tolist(), rows, adapted, strict=True):
                if len(target.senses) == offered:  # Else its row is about to be made again.
                    taught[row : row + offered + 1] = probability_rows(target)
                    for token in target.tokens:
                        senses[at + token - target.tokens[0]] = codes[sense_string(target)]
            yield
    return {
        **corpus.tables,
        "token": tokens.with_column("sense", senses),
        "probability": probabilities.with_column("taught", taught),
    }

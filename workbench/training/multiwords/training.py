"""Trains the classifier that tells which multiwords are meant, on SemCor as plain text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from workbench.analysis.collocations.classifier import MULTIWORDS, MultiwordModel
from workbench.analysis.collocations.features import (
    arcs_around,
    context_features,
    count_features,
    entry_name,
)
from workbench.analysis.collocations.matches import MultiwordMatch
from workbench.analysis.senses.trained_senses import TrainedSenses
from workbench.lexicon.wordnet import WordNet, load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.neural.model import Model, load_model
from workbench.training.linear import fit_weights, write_model
from workbench.training.multiwords import joins
from workbench.training.multiwords.examples import read_streusle, reviews_in, semcor_labels
from workbench.training.multiwords.inference import tagged
from workbench.training.multiwords.plain_text import PlainText, plain_text
from workbench.training.semcor import DEVELOPMENT, HELD_OUT, read_semcor

_INVERSE_PENALTY = 0.3


class MultiwordExample(NamedTuple):
    """A candidate multiword, its context features, and whether SemCor tags it as one."""

    document: str
    match: MultiwordMatch
    context: list[str]
    joined: bool


def examples(wordnet: WordNet, model: Model, text: PlainText) -> Iterator[MultiwordExample]:
    for read in tagged(model, text.sentences):
        (sentence, tags, output), labels = read, semcor_labels(wordnet, text, read)
        arcs = arcs_around(output, list(labels))
        for match, joined in labels.items():
            context = context_features(wordnet, match, sentence.forms, tags, arcs)
            yield MultiwordExample(text.name, match, context, joined)


def fit(found: Sequence[MultiwordExample]) -> MultiwordModel:
    totals = Counter((entry_name(example.match), example.joined) for example in found)
    own = Counter((e.document, entry_name(e.match), e.joined) for e in found)
    rows = []
    for document, match, context, _ in found:
        # A new text is never in the counts, so an example's own document is left out of them.
        name = entry_name(match)
        counts = [totals[name, joined] - own[document, name, joined] for joined in (True, False)]
        rows.append(count_features(match, *counts) | dict.fromkeys(context, 1.0))
    return MultiwordModel(
        fit_weights(rows, [example.joined for example in found], _INVERSE_PENALTY),
        {name: count for (name, joined), count in sorted(totals.items()) if joined},
        {name: count for (name, joined), count in sorted(totals.items()) if not joined},
    )


def with_joins(
    first: MultiwordModel, model: Model, wordnet: WordNet, corpora: Sequence[Path]
) -> MultiwordModel:
    """With the second stage fitted."""
    semcor, *others = corpora
    reviews = read_streusle(others[0], reviews_in(others[1])) if others else []
    senses = TrainedSenses(model.heads, wordnet)
    found = joins.labelled(
        model, senses, map(plain_text, read_semcor(semcor, DEVELOPMENT)), reviews
    )
    weights = joins.fit_joins(list(joins.examples(first, senses, found)))
    return msgspec.structs.replace(first, joins=weights)


def train_multiwords(corpora: Sequence[Path], folder: Path, progress: Progress) -> None:
    """Writes `multiwords.json`. The `fast` model supplies the parts of speech and the arcs."""
    if len(corpora) not in (1, 3):
        raise WorkbenchError("Give semcor.zip, STREUSLE's .sst file, and EWT's training part.")
    wordnet, model = load_wordnet(progress), load_model(progress=progress)
    documents = [document for document in read_semcor(corpora[0]) if document.name not in HELD_OUT]
    found: list[MultiwordExample] = []
    for done, document in enumerate(documents):
        progress("Finding multiwords", done, len(documents))
        found += examples(wordnet, model, plain_text(document))
    progress("Weighing the senses' fit", 0, 0)
    write_model(with_joins(fit(found), model, wordnet, corpora), folder / MULTIWORDS)

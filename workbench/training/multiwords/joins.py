"""Trains the second stage, which weighs the first against the encoder and the fit of the senses.

It learns from text whose senses the encoder never saw, since that is where its evidence is needed.
"""

from collections.abc import Iterable, Iterator, Sequence

from workbench.analysis.collocations.classifier import MultiwordModel, MultiwordSpan, spans_of
from workbench.analysis.collocations.matches import find_matches
from workbench.analysis.senses.trained_senses import TrainedSenses
from workbench.data.folders import resource
from workbench.neural.model import Model
from workbench.training.linear import fit_weights
from workbench.training.multiwords.examples import (
    Labels,
    Review,
    read_uses,
    semcor_labels,
    streusle_labels,
)
from workbench.training.multiwords.inference import Tagged, tagged
from workbench.training.multiwords.plain_text import PlainText

_INVERSE_PENALTY = 0.2
_COPIES = {"SemCor": 4, "STREUSLE": 1, "uses": 4}
"""So that each corpus counts for about as much."""


def labelled(
    model: Model, senses: TrainedSenses, texts: Iterable[PlainText], reviews: Iterable[Review]
) -> Iterator[tuple[str, Tagged, Labels]]:
    wordnet = senses.wordnet
    for text in texts:
        for read in tagged(model, text.sentences):
            yield "SemCor", read, semcor_labels(wordnet, text, read)
    for review in reviews:
        for at, read in enumerate(tagged(model, review.sentences)):
            yield "STREUSLE", read, streusle_labels(wordnet, review, at, read[1])
    for sentence, marked, meant in read_uses(resource("english/multiword-uses.txt")):
        (read,) = tagged(model, [sentence])
        matches = find_matches(wordnet, sentence, read[1])
        yield "uses", read, {match: meant for match in matches if match.tokens in marked}


def examples(
    first: MultiwordModel, senses: TrainedSenses, found: Iterable[tuple[str, Tagged, Labels]]
) -> Iterator[tuple[str, MultiwordSpan, bool]]:
    for corpus, (sentence, tags, output), labels in found:
        for span in spans_of(first, senses.wordnet, senses, list(labels), sentence, tags, output):
            yield corpus, span, any(labels[match] for match in span.entries)


def fit_joins(found: Sequence[tuple[str, MultiwordSpan, bool]]) -> dict[str, float]:
    """The corpora differ in how readily they join. Each but SemCor gets intercepts of its own."""
    rows, labels = [], []
    for corpus, span, joined in found:
        own = {} if corpus == "SemCor" else {f"[{corpus}]": 1.0, f"[{corpus}] {span.kind}": 1.0}
        rows += [span.features | own] * _COPIES[corpus]
        labels += [joined] * _COPIES[corpus]
    weights = fit_weights(rows, labels, _INVERSE_PENALTY)
    return {name: weight for name, weight in weights.items() if not name.startswith("[")}

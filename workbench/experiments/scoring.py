"""Scoring sense tags against a gold standard."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from workbench.formats.sense_tags import by_document, instance_id, sense_tags
from workbench.model.corpus import AnalysedSentence, Imported
from workbench.model.decisions import SenseDecision, of_kind
from workbench.model.text import Sentence


@dataclass(frozen=True, slots=True)
class Answer:
    id: str
    keys: tuple[str, ...]
    place: tuple[int, int, str] | None = None
    """Its document, the letters and digits before it there, and its first few. This finds the same
    word in a corpus that is tokenised another way. A key file has none."""


@dataclass(frozen=True, slots=True)
class Score:
    instances: int
    attempted: int
    credit: float

    @property
    def precision(self) -> float:
        return self.credit / self.attempted if self.attempted else 0.0

    @property
    def recall(self) -> float:
        return self.credit / self.instances if self.instances else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.credit / (self.instances + self.attempted) if self.credit else 0.0


_Tagged = tuple[Sentence, Mapping[tuple[int, ...], tuple[str, ...]]]


def _answers(documents: Iterable[Iterable[_Tagged]]) -> Iterator[Answer]:
    for document, sentences in enumerate(documents):
        before = 0
        for index, (sentence, tags) in enumerate(sentences):
            letters = ["".join(filter(str.isalnum, form)) for form in sentence.forms]
            *starts, before = accumulate(map(len, letters), initial=before)
            ids = {instance.tokens: instance.id for instance in sentence.instances or ()}
            for tokens, keys in tags.items():
                first = tokens[0] - 1
                id_ = ids.get(tokens) or instance_id(document, index, first)
                if keys:
                    yield Answer(id_, keys, (document, starts[first], letters[first][:1].lower()))


def answers_in(corpus: Iterable[Imported], suggested: bool) -> list[Answer]:
    """A tagged corpus's own tags: a person's, and if `suggested` a tagger's too."""

    def sentences(imported: Imported) -> Iterator[_Tagged]:
        for index, sentence in enumerate(imported.document.sentences):
            tags = imported.suggested.get(index, ()) * suggested + imported.decisions.get(index, ())
            yield sentence, {tag.tokens: tag.keys for tag in of_kind(tags, SenseDecision)}

    return list(_answers(sentences(i) for i in corpus if i.document.sentences))


def answers_of(sentences: Iterable[AnalysedSentence]) -> list[Answer]:
    """The tags that an export of these sentences would hold."""
    return list(
        _answers(
            ((a.sentence, {tag.target.tokens: tag.keys for tag in sense_tags(a)}) for a in document)
            for document in by_document(sentences)
        )
    )


def score(gold: Sequence[Answer], predictions: Sequence[Answer]) -> Score:
    """An instance earns the share of its predicted keys that are among the right ones."""
    by_place = all(answer.place for answers in (gold, predictions) for answer in answers)
    predicted = {answer.place if by_place else answer.id: answer.keys for answer in predictions}
    pairs = [
        (answer.keys, predicted.get(answer.place if by_place else answer.id)) for answer in gold
    ]
    credits = [sum(key in right for key in keys) / len(keys) for right, keys in pairs if keys]
    return Score(len(gold), len(credits), sum(credits))

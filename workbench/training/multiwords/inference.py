"""Runs the model over plain text in the passages that the product would."""

from collections.abc import Iterator, Sequence

from workbench.analysis.morphology.upos import tag_scores
from workbench.analysis.parts_of_speech import model_tags
from workbench.model.text import Sentence
from workbench.neural.model import Model
from workbench.neural.output import EncoderOutput
from workbench.neural.passages import passages

Tagged = tuple[Sentence, list[str], EncoderOutput]


def tagged(model: Model, sentences: Sequence[Sentence]) -> Iterator[Tagged]:
    for passage in passages([len(sentence.tokens) for sentence in sentences]):
        outputs = model.read([sentences[at].forms for at in passage])
        for at, output in zip(passage, outputs, strict=True):
            scores = tag_scores(sentences[at], output, model.name)
            yield sentences[at], model_tags(scores, ()), output

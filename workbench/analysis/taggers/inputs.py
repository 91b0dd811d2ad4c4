"""A document's analysed sentences as a tagger reads them."""

from collections.abc import Sequence

from workbench.analysis.taggers.features import content_words
from workbench.analysis.taggers.tagger import TaggerInput
from workbench.model.analysis import Analysis
from workbench.model.text import Sentence
from workbench.neural.passages import passages


def tagger_inputs(sentences: Sequence[Sentence], analyses: Sequence[Analysis]) -> list[TaggerInput]:
    inputs = []
    for passage in passages([len(sentence.tokens) for sentence in sentences]):
        its = [analyses[at] for at in passage]
        topic = tuple(entry for a in its for entry in content_words(a.lemmas, a.tags))
        for at, analysis in zip(passage, its, strict=True):
            targets = tuple(target.fine for target in analysis.targets or ())
            inputs.append(
                TaggerInput(sentences[at], analysis.lemmas, analysis.tags, targets, topic)
            )
    return inputs

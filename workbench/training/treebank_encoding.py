"""Runs the encoder over a treebank, in the same passages as the product reads."""

from collections.abc import Iterator, Sequence

from workbench.model.progress import Progress, silent
from workbench.neural.model import Model
from workbench.neural.output import EncoderOutput
from workbench.neural.passages import passages
from workbench.training.ranker.gold import GoldTree


def encode_treebank(
    model: Model, documents: Sequence[list[GoldTree]], progress: Progress = silent
) -> Iterator[tuple[GoldTree, EncoderOutput]]:
    """Each gold tree, with the encoder's output for its sentence."""
    for done, document in enumerate(documents, 1):
        for passage in passages([len(gold.tags) for gold in document]):
            golds = document[passage.start : passage.stop]
            yield from zip(golds, model.read([gold.sentence.forms for gold in golds]), strict=True)
        progress("Reading a treebank", done, len(documents))

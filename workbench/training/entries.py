"""Trains the choice among a form's entries, on SemCor as plain text."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from workbench.analysis.entries import ENTRIES, EntryChooser, EntryModel
from workbench.analysis.senses.trained_senses import TrainedSenses
from workbench.lexicon.wordnet import load_wordnet, split_key
from workbench.model.progress import Progress
from workbench.neural.model import load_model
from workbench.training.linear import fit_weights, write_model
from workbench.training.multiwords.inference import Tagged, tagged
from workbench.training.multiwords.plain_text import PlainText, plain_text
from workbench.training.semcor import HELD_OUT, read_semcor

_INVERSE_PENALTY = 0.3
_STEP = 3
"""Every third document is enough for so few weights."""


def differences(
    senses: TrainedSenses, text: PlainText, sentences: Iterable[Tagged]
) -> Iterator[dict[str, float]]:
    """The features of each right entry, less those of each of its rivals."""
    for sentence, tags, output in sentences:
        chooser = EntryChooser(senses.wordnet, senses, sentence, tags, output)
        for at, token in enumerate(sentence.tokens):
            gold = text.tags.get(token.start)
            if gold and gold.end == token.end and gold.pos == tags[at]:
                found = chooser.features(at)
                if right := found.pop(split_key(gold.keys[0])[0], None):
                    for wrong in found.values():
                        yield {k: right.get(k, 0) - wrong.get(k, 0) for k in right | wrong}


def fit(rows: Sequence[dict[str, float]]) -> EntryModel:
    """Every other pair is turned round, so that there are two classes."""
    signed = [{k: v * (-1) ** n for k, v in row.items()} for n, row in enumerate(rows)]
    labels = [n % 2 == 0 for n in range(len(rows))]
    return EntryModel(fit_weights(signed, labels, _INVERSE_PENALTY))


def train_entries(semcor: Path, folder: Path, progress: Progress) -> None:
    """Writes `entries.json`. The `fast` model supplies the vectors."""
    model = load_model(progress=progress)
    senses = TrainedSenses(model.heads, load_wordnet(progress))
    complete = [document for document in read_semcor(semcor) if document.complete][::_STEP]
    documents = [document for document in complete if document.name not in HELD_OUT]
    rows: list[dict[str, float]] = []
    for done, text in enumerate(map(plain_text, documents)):
        progress("Finding ambiguous forms", done, len(documents))
        rows += differences(senses, text, tagged(model, text.sentences))
    write_model(fit(rows), folder / ENTRIES)

"""`workbench train senses`: the heads for glosses, and for telling that no sense fits."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import save_file

from workbench.analysis.senses.scorer import SENSE_HEADS, SenseScorer
from workbench.analysis.senses.trained_senses import TrainedSenses
from workbench.data.folders import resource
from workbench.lexicon.inventory import load_inventory
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.training.senses.glosses import fit_gloss_heads, read_dictionary
from workbench.training.senses.no_fit import fit_no_fit
from workbench.training.senses.uses import (
    Use,
    encode_uses,
    is_kept_for_checking,
    read_passages,
    with_swapped_words,
)

if TYPE_CHECKING:
    from workbench.neural.model import Model


def train_sense_heads(
    model: "Model", corpora: Sequence[Path], folder: Path, progress: Progress = silent
) -> None:
    """`corpora` are semcor.zip, whose held-out documents are used, and then any other tagged text
    that the model has not learned from."""
    if corpora[0].suffix != ".zip":
        raise WorkbenchError("Give semcor.zip first, and then any corpora in Raganato's format.")
    inventory = load_inventory(progress=progress)
    wordnet = inventory.wordnet30
    texts = list(map(read_passages, corpora))
    texts.append(list(with_swapped_words(wordnet, texts[0])))
    uses: list[Use] = []
    for done, text in enumerate(texts):
        progress("Encoding the corpora", done, len(texts))
        uses += (u for u in encode_uses(model, wordnet, text) if not is_kept_for_checking(u.lemma))
    progress("Fitting the heads", 0, 0)
    weights = fit_no_fit(uses, TrainedSenses(model.heads, wordnet))
    dictionary = read_dictionary(resource("senses/fitting-dictionary.tsv"), wordnet)
    weights |= fit_gloss_heads(uses, dictionary, SenseScorer(inventory, model, weights), inventory)
    folder.mkdir(parents=True, exist_ok=True)
    save_file({name: np.ascontiguousarray(a) for name, a in weights.items()}, folder / SENSE_HEADS)

"""`workbench train senses`: the heads for glosses, and for telling that no sense fits."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.analysis.senses.scorer import SENSE_HEADS, SenseScorer
from workbench.analysis.senses.trained_senses import TrainedSenses
from workbench.data.folders import resource
from workbench.lexicon.inventory import load_inventory
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.neural.head_files import write_head
from workbench.training.senses.framenet import fitting_words, framenet_cases, is_framenet
from workbench.training.senses.glosses import (
    fit_addition,
    fit_table_heads,
    read_dictionary,
    table_cases,
)
from workbench.training.senses.new_senses import read_new_senses
from workbench.training.senses.no_fit import fit_no_fit
from workbench.training.senses.uses import (
    encode_uses,
    is_kept_for_checking,
    read_passages,
    with_swapped_words,
)

if TYPE_CHECKING:
    from workbench.neural.model import Model

_USES_PER_WORD = 40


def train_sense_heads(
    model: "Model", corpora: Sequence[Path], folder: Path, progress: Progress = silent
) -> None:
    """`corpora` are semcor.zip, whose held-out documents are used, and then any in Raganato's
    format that the model has not learned from, or FrameNet's folder. Those may be noisy: only the
    gloss heads see them.
    """
    framenets = [path for path in corpora[1:] if is_framenet(path)]
    corpora = [path for path in corpora if path not in framenets]
    if corpora[0].suffix != ".zip" or not all(".data.xml" in path.name for path in corpora[1:]):
        raise WorkbenchError(
            "Give semcor.zip first, and then any corpora named NAME.data.xml, or FrameNet's folder."
        )
    inventory = load_inventory(progress=progress)
    wordnet = inventory.wordnet30
    texts = list(map(read_passages, corpora))
    texts.insert(0, list(with_swapped_words(wordnet, texts[0])))
    found = []
    for done, text in enumerate(texts):
        progress("Encoding the corpora", done, len(texts))
        found.append(
            [u for u in encode_uses(model, wordnet, text) if not is_kept_for_checking(u.lemma)]
        )
    swapped, semcor, uses = found[0], found[1], list(chain(*found[1:]))
    progress("Fitting the heads", 0, 0)
    new = list(read_new_senses(resource("senses/fitting-uses.toml"), model))
    unchecked = [word for word in new if not is_kept_for_checking(word.sense.lemma)]
    weights = fit_no_fit([*semcor, *swapped], unchecked, TrainedSenses(model.heads, wordnet))
    scorer = SenseScorer(inventory, model, weights)
    dictionary = read_dictionary(resource("senses/fitting-dictionary.tsv"), wordnet)
    cases = list(table_cases(uses, dictionary, _USES_PER_WORD))
    for framenet in framenets:
        cases += framenet_cases(framenet, fitting_words(framenet), model)
    weights |= fit_table_heads(cases, scorer)
    weights["addition"] = fit_addition(new, uses, scorer)
    write_head(folder / SENSE_HEADS, weights)

"""A run of `workbench train vectors`, from the corpora to the model's new weights."""

import shutil
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np
from safetensors.numpy import load_file, save
from scipy.optimize import minimize_scalar

from workbench.data.files import written_whole
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.neural.model import load_model
from workbench.neural.weights import DESCRIPTION, WEIGHTS
from workbench.training.encoder.synsets import SynsetIndex
from workbench.training.encoder.untagged import sentences_of
from workbench.training.quantisation import quantised
from workbench.training.semcor import HELD_OUT, TaggedSentence, read_semcor
from workbench.training.sense_corpora.model_labels import model_labelled, repaired, written_examples
from workbench.training.sense_corpora.sources import (
    is_sense_corpus,
    masc_documents,
    tagged_definitions,
)
from workbench.training.tuning.encodings import word_vectors
from workbench.training.tuning.fitting import fit_updates
from workbench.training.tuning.instances import TaggedVectors, tagged_vectors

_START = "start"
"""The folder that keeps the weights that the run began with, and what their encoder has read."""
_WEIGHTS = {"semcor": 0.7, "masc": 0.8, "written": 0.6, "definitions": 0.3, "held_out": 1.0}
"""Of each source's tags. Chosen on held-out SemCor, semeval2007 and our labels of MASC's `dev`."""


def train_vectors(
    corpora: Sequence[Path],
    folder: Path,
    test_sets: Sequence[Path] = (),
    progress: Progress = silent,
) -> None:
    """Replaces the weights in `folder`. A second run there begins where the first did."""
    archives = [path for path in corpora if not is_sense_corpus(path)]
    if [path.suffix for path in archives] != [".zip"]:
        raise WorkbenchError("Give semcor.zip, and any files of MASC and the Gloss Corpus.")
    if not (folder / WEIGHTS).exists():
        raise WorkbenchError(f"{folder} holds no model. Copy one there to go on from.")
    progress("Reading the corpora", 0, 0)
    sources = _sources(archives[0], corpora, test_sets)
    start = folder / _START
    if not (start / WEIGHTS).exists():
        start.mkdir(exist_ok=True)
        for name in (DESCRIPTION, WEIGHTS):
            with written_whole(start / name) as draft:
                shutil.copyfile(folder / name, draft)
    model, wordnet = load_model(start, progress=progress), load_wordnet(progress)

    def encoded(*names: str) -> TaggedVectors:
        found = [(s, _WEIGHTS[name]) for name in names for s in sources[name] if s.tags]
        words = word_vectors(model, [s.forms for s, _ in found], start / "words.db", progress)
        triples = ((s, rows, weight) for (s, weight), rows in zip(found, words, strict=True))
        return tagged_vectors(triples, wordnet)

    heads = model.heads
    vectors = heads.sense_vectors * heads.sense_scales[:, None] / heads.temperature
    priors = heads.sense_priors / heads.temperature

    def scores(uses: TaggedVectors) -> np.ndarray:
        rows = heads.sense_rows[uses.ordinals]
        return uses.dots(uses.vectors, vectors, rows) + priors[uses.ordinals]

    uses = encoded(*(name for name in sources if name != "held_out"))
    updates, biases = fit_updates(uses, scores(uses), SynsetIndex(wordnet), progress)
    vectors[1:] += updates
    priors += np.pad(biases, (1, 0))[heads.sense_rows]
    held_out = encoded("held_out")
    logits = scores(held_out)
    fitted = minimize_scalar(lambda t: held_out.log_loss(logits / t), bounds=(0.25, 4))
    _write(start, folder, vectors, priors, round(float(fitted.x), 3))


def _sources(
    semcor: Path, corpora: Sequence[Path], test_sets: Sequence[Path]
) -> Mapping[str, list[TaggedSentence]]:
    """Of SemCor's training documents, only the sentences with a tag that we labelled again."""
    documents = repaired(list(read_semcor(semcor)))
    pairs = zip(documents, model_labelled(documents, "semcor"), strict=True)
    masc = masc_documents(corpora, "masc", list(chain(*map(sentences_of, test_sets))))
    return {
        "semcor": [
            sentence
            for document, labelled in pairs
            for sentence, ours in zip(document.sentences, labelled.sentences, strict=True)
            if ours.tags and document.name not in HELD_OUT
        ],
        "masc": [sentence for document in masc for sentence in document.sentences],
        "written": list(written_examples()),
        "definitions": tagged_definitions(corpora),
        "held_out": [s for d in documents if d.name in HELD_OUT for s in d.sentences],
    }


def _write(
    start: Path, folder: Path, vectors: np.ndarray, priors: np.ndarray, temperature: float
) -> None:
    integers, scales = quantised(vectors)
    arrays = load_file(start / WEIGHTS) | {
        "sense_vectors": integers,
        "sense_scales": scales[:, 0],
        "sense_priors": priors.astype(np.float16),
    }
    fields = msgspec.json.decode((start / DESCRIPTION).read_bytes()) | {"temperature": temperature}
    with written_whole(folder / WEIGHTS) as weights, written_whole(folder / DESCRIPTION) as config:
        weights.write_bytes(save(arrays))
        config.write_bytes(msgspec.json.format(msgspec.json.encode(fields)) + b"\n")

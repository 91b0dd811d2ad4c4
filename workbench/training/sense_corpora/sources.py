"""Finds MASC and the Gloss Corpus among a command's paths, and reads them for training."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from workbench.formats.corpora.raganato import DATA_SUFFIX
from workbench.model.errors import WorkbenchError
from workbench.training.corpus_files import corpus_bytes
from workbench.training.encoder.untagged import overlaps
from workbench.training.semcor import TaggedDocument, TaggedSentence
from workbench.training.sense_corpora.gloss_corpus import read_gloss_corpus
from workbench.training.sense_corpora.model_labels import model_labelled
from workbench.training.sense_corpora.raganato import read_raganato


def is_sense_corpus(path: Path) -> bool:
    return path.name.endswith((".xml", ".xml.gz"))


def masc_documents(
    paths: Sequence[Path], labels: str, test_sentences: Sequence[str]
) -> list[TaggedDocument]:
    """Those that our table of `labels` covers, less any sentence that overlaps a test set."""
    files = [path for path in paths if DATA_SUFFIX in path.name]
    for path in files:
        if b'source="masc"' not in corpus_bytes(path)[:200]:
            raise WorkbenchError(f"{path} is not MASC, whose words our labels are for.")
    documents = model_labelled((d for path in files for d in read_raganato(path)), labels)
    is_barred = overlaps(test_sentences)
    return [
        replace(d, sentences=tuple(s for s in d.sentences if not is_barred(" ".join(s.forms))))
        for d in documents
        if any(sentence.tags for sentence in d.sentences)
    ]


def tagged_definitions(paths: Sequence[Path]) -> list[TaggedSentence]:
    files = (path for path in paths if is_sense_corpus(path) and DATA_SUFFIX not in path.name)
    return [sentence for path in files for sentence in read_gloss_corpus(path)]

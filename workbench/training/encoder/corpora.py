"""Builds the dataset from the training corpora, with the held-out documents as their own source."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import msgspec

from workbench.analysis.contexts.persons import given_names
from workbench.analysis.segmentation import segment
from workbench.data.compiled import compiled, versioned
from workbench.data.digests import code_digest, content_digest, files_under
from workbench.data.folders import resource
from workbench.data.sources import LINK_DICTIONARY
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.model.tags import UPOS
from workbench.training.encoder.dataset import Dataset, build_dataset
from workbench.training.encoder.examples import Example, SemcorExamples, Text, treebank_texts
from workbench.training.encoder.synsets import SynsetIndex
from workbench.training.encoder.untagged import passages_in, sentences_of, without
from workbench.training.encoder.wordnet_examples import (
    gloss_example,
    synonym_examples,
    usage_examples,
)
from workbench.training.semcor import HELD_OUT, TaggedDocument, TaggedSentence, read_semcor
from workbench.training.sense_corpora.model_labels import repaired, written_examples
from workbench.training.sense_corpora.sources import (
    is_sense_corpus,
    masc_documents,
    tagged_definitions,
)

_PERSONS = ("me", "you", "him", "her", "us", "them")
_MIXED_SENTENCES = 100
"""Of a text of unrelated sentences, which teaches that neighbours do not always count."""


def sort_paths(paths: Sequence[Path]) -> tuple[Path, list[Path], list[Path]]:
    """SemCor's archive, the treebank's files, and the untagged texts."""
    archives = [path for path in paths if path.suffix == ".zip"]
    treebanks = sorted(path for path in paths if path.name.endswith((".conllu", ".conllu.gz")))
    texts = sorted(path for path in paths if path.suffix == ".txt" or path.is_dir())
    known = 1 + len(treebanks) + len(texts) + sum(map(is_sense_corpus, paths))
    if len(archives) != 1 or not treebanks or known != len(paths):
        raise WorkbenchError(
            "These are not the corpora that the encoder learns from. Give semcor.zip, a treebank's "
            "training files (.conllu or .conllu.gz), any untagged text (.txt, NLTK's corpora), "
            "and any files of MASC and the Gloss Corpus (.xml or .xml.gz)."
        )
    return archives[0], treebanks, texts


def read_corpora(
    paths: Sequence[Path],
    test_sets: Sequence[Path],
    wordnet: WordNet,
    synsets: SynsetIndex,
    progress: Progress,
) -> tuple[Dataset, str]:
    """The dataset, and a digest of its inputs. Building it takes minutes, so it is cached."""
    semcor, treebanks, texts = sort_paths(paths)
    progress("Reading the corpora", 0, 0)
    documents = repaired(list(read_semcor(semcor)))
    barred = [" ".join(s.forms) for d in documents if d.name in HELD_OUT for s in d.sentences]
    barred += chain(*map(sentences_of, test_sets))
    passages = without(chain(*map(passages_in, texts)), barred)

    masc, definitions = masc_documents(paths, "masc", barred), tagged_definitions(paths)

    def build(folder: Path) -> None:
        sources = _sources(documents, masc, definitions, treebanks, passages, wordnet, synsets)
        build_dataset(*sources, wordnet).save(folder)

    files = b"".join(path.read_bytes() for path in (semcor, *treebanks))
    files += content_digest(files_under(resource("training")))
    read = msgspec.json.encode([passages, masc, definitions])
    digest = hashlib.sha256(files + read).hexdigest()[:16]
    siblings = "examples", "synsets", "dataset", "wordnet_examples"
    code = code_digest(__file__, *siblings, "../semcor", "../sense_corpora/model_labels")
    tables = content_digest(files_under(resource("english"))), LINK_DICTIONARY.digest()
    name = versioned("examples", digest, wordnet.version, code, tables)
    return Dataset.load(compiled(name, build)), digest


def _sources(
    documents: Sequence[TaggedDocument],
    masc: Sequence[TaggedDocument],
    definitions: Sequence[TaggedSentence],
    treebanks: Sequence[Path],
    passages: Sequence[Sequence[str]],
    wordnet: WordNet,
    synsets: SynsetIndex,
) -> tuple[dict[str, Iterable[Text]], Counter[int]]:
    """The texts by the names in a recipe's `rows`, and the count of each sense's training tags."""
    training = [document for document in documents if document.name not in HELD_OUT]
    examples = SemcorExamples(wordnet, training)
    trees = [text for path in treebanks for text in treebank_texts(path)]
    untagged = [[s.forms for line in lines for s in segment(line)] for lines in passages]
    rows = [wordnet.synset(number) for number in synsets.numbers]

    semcor = [examples.text(document) for document in training if document.complete]
    mixed = list(chain(*semcor))
    random.Random(0).shuffle(mixed)

    def with_joins(forms: Sequence[str]) -> Example:
        return Example(forms, joins=[(*span, None) for span in examples.spellings.spans(forms)])

    return {
        "semcor": semcor,
        "mixed": (
            mixed[at : at + _MIXED_SENTENCES] for at in range(0, len(mixed), _MIXED_SENTENCES)
        ),
        "semcor_verbs": (examples.text(d) for d in training if not d.complete),
        "held_out": (examples.text(d) for d in documents if d.name in HELD_OUT),
        "masc": map(examples.text, masc),
        "definitions": map(examples.isolated, definitions),
        "written": map(examples.isolated, written_examples()),
        "treebank": [*trees, *([example] for example in named_recipients(chain(*trees)))],
        "examples": ([example] for row in rows for example in usage_examples(row, wordnet)),
        "glosses": ([gloss_example(row, wordnet)] for row in rows),
        "synonyms": ([example] for example in synonym_examples(chain(*untagged), wordnet)),
        "untagged": (list(map(with_joins, text)) for text in untagged if text),
    }, examples.counts


def named_recipients(examples: Iterable[Example]) -> Iterator[Example]:
    """Data augmentation: a name for a pronoun, as a treebank has few like *sent Bill roses*."""
    rng, names = random.Random(0), sorted(given_names())
    for example in examples:
        for at, relation in enumerate(example.relations):
            if relation == "iobj" and example.forms[at] in _PERSONS and at + 1 not in example.heads:
                forms, upos = list(example.forms), list(example.upos)
                forms[at], upos[at] = rng.choice(names).title(), UPOS.index("PROPN")
                yield replace(example, forms=forms, upos=upos)

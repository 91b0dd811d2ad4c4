"""Our model-labelled data in `resources/training/`: tags by their places, and written examples."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from workbench.data.folders import resource
from workbench.lexicon.wordnet import split_key
from workbench.training.semcor import SemcorTag, TaggedDocument, TaggedSentence, split_text

_NONE_FITS = "-"


def _rows(name: str) -> Iterator[dict[str, str]]:
    lines = resource(f"training/{name}.tsv").read_text("utf-8").splitlines()
    rows = (line for line in lines if not line.startswith("#"))
    return csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE)


def model_labelled(documents: Iterable[TaggedDocument], name: str) -> list[TaggedDocument]:
    """The documents with the tags of this table in place of their own."""
    tags = defaultdict(list)
    for row in _rows(name):
        if row["keys"] != _NONE_FITS:
            keys = tuple(row["keys"].split())
            tag = SemcorTag(int(row["start"]), int(row["stop"]), split_key(keys[0])[0], keys)
            tags[row["document"], int(row["sentence"])].append(tag)

    def retagged(document: TaggedDocument) -> TaggedDocument:
        sentences = enumerate(document.sentences)
        found = (replace(s, tags=tuple(tags[document.name, at])) for at, s in sentences)
        return replace(document, sentences=tuple(found))

    return list(map(retagged, documents))


def repaired(semcor: Sequence[TaggedDocument]) -> list[TaggedDocument]:
    """SemCor, with our keys for the tags that we labelled again."""

    def merged(sentence: TaggedSentence, labelled: TaggedSentence) -> TaggedSentence:
        ours = {(tag.start, tag.lemma): tag.keys for tag in labelled.tags}
        tags = (replace(t, keys=ours.get((t.start, t.lemma), t.keys)) for t in sentence.tags)
        return replace(sentence, tags=tuple(tags))

    return [
        replace(document, sentences=tuple(map(merged, document.sentences, labelled.sentences)))
        for document, labelled in zip(semcor, model_labelled(semcor, "semcor"), strict=True)
    ]


def written_examples() -> Iterator[TaggedSentence]:
    """Sentences for the senses that SemCor lacks or has only once."""
    for row in _rows("examples"):
        before, word, after = map(split_text, row["example"].replace("]", "[").split("["))
        key = row["key"]
        tag = SemcorTag(len(before), len(before) + len(word), split_key(key)[0], (key,))
        yield TaggedSentence((*before, *word, *after), (tag,))

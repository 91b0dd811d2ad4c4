"""A corpus in Raganato's format, such as MASC, with the keys of the file beside it."""

from collections.abc import Iterator
from pathlib import Path

from workbench.formats.corpora import raganato
from workbench.formats.corpora.keys import read_keys
from workbench.formats.xml_files import parse_xml
from workbench.training.corpus_files import corpus_bytes
from workbench.training.semcor import SemcorTag, TaggedDocument, TaggedSentence


def read_raganato(path: Path) -> Iterator[TaggedDocument]:
    """Both files may be gzipped."""
    key_file = path.with_name(path.name.replace(raganato.DATA_SUFFIX, raganato.KEY_SUFFIX))
    answers = read_keys(corpus_bytes(key_file), key_file.name)
    for imported in raganato.read(parse_xml(corpus_bytes(path), path.name), path, path.name):
        sentences = (
            TaggedSentence(
                tuple(sentence.forms),
                tuple(
                    SemcorTag(i.tokens[0] - 1, i.tokens[-1], i.lemma, answers[i.id])
                    for i in sentence.instances or ()
                    if i.id in answers
                ),
            )
            for sentence in imported.document.sentences
        )
        yield TaggedDocument(imported.document.name, False, tuple(sentences))

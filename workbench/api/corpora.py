"""Tagged corpora and projects, analysed for a tagger to learn from."""

import hashlib
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

import msgspec

from workbench.analysis.jobs import EVERYTHING, Settings, Wants
from workbench.analysis.taggers.inputs import tagger_inputs
from workbench.data.folders import cache_folder
from workbench.editing.project import Project
from workbench.editing.project_suffix import is_project
from workbench.editing.snapshot import snapshot
from workbench.editing.suggestions.sentences import analysed_sentences
from workbench.execution.batch import analyse_selected
from workbench.execution.encoding import encode
from workbench.execution.fingerprint import fingerprint, language_data, refuse_if_edited
from workbench.execution.store import ResultStore
from workbench.formats.corpora.semcor.reading import NAME_CLASSES
from workbench.formats.files import xml_members
from workbench.formats.reading import read_files, read_xml
from workbench.formats.sense_tags import by_document
from workbench.formats.writing import Needed
from workbench.lexicon.wordnet import WordNet, load_wordnet
from workbench.model.analysis import Analysis
from workbench.model.corpus import Imported
from workbench.model.decisions import SenseDecision, of_kind
from workbench.model.progress import Progress, silent
from workbench.model.tagging import with_senses
from workbench.model.text import Document, Instance, Sentence, Token
from workbench.neural.passages import passages
from workbench.search.mentions import MentionFilter
from workbench.training.taggers.examples import Text

_CLASSIC = Settings("first-sense")
_SENSES = Wants(senses=True)
_FOREIGN_SHARE = 0.05
"""A corpus with more senses than this that WordNet 3.0 lacks has an inventory of its own."""


def read_corpus(path: Path) -> Iterator[Imported]:
    """A file, a folder, or an archive of XML files such as NLTK's SemCor and Senseval."""
    if path.suffix.lower() != ".zip":
        yield from read_files([path])
        return
    for member, data in xml_members(path):
        yield from read_xml(data, path / member.name, member.name)


def sense_tags_in(imported: Imported) -> list[list[SenseDecision]]:
    """Each sentence's. SemCor tags `Mary` as `person`, which is here marked as a name."""

    def unless_name(tag: SenseDecision, sentence: Sentence) -> SenseDecision:
        word = sentence.tokens[tag.tokens[0] - 1].text.lower()
        is_name = tag.lemma in NAME_CLASSES and not word.startswith(tag.lemma)
        return replace(tag, verdict="name", keys=()) if is_name else tag

    return [
        [unless_name(tag, s) for tag in of_kind(imported.decisions.get(at, ()), SenseDecision)]
        for at, s in enumerate(imported.document.sentences)
    ]


def _has_own_labels(wordnet: WordNet, tags: Iterable[SenseDecision]) -> bool:
    foreign = [t.keys[0] not in wordnet.keys(t.lemma, t.pos) for t in tags if t.keys]
    return sum(foreign) > _FOREIGN_SHARE * len(foreign)


def as_instances(document: Document, tags: Sequence[Sequence[SenseDecision]]) -> Document:
    """With its tagged words as the only ones to tag."""

    def given(sentence: Sentence, its: Sequence[SenseDecision]) -> Sentence:
        instances = tuple(Instance("", tag.tokens, tag.lemma, tag.pos) for tag in its if tag.keys)
        return sentence if sentence.instances else replace(sentence, instances=instances)

    return replace(document, sentences=tuple(map(given, document.sentences, tags)))


def _analysed(
    documents: Sequence[Document],
    wants: Wants,
    processes: int | None,
    progress: Progress,
    selected: Sequence[Container[int]] = (),
) -> Iterator[list[Analysis]]:
    """Each document's analyses, with no more in them than a tagger reads."""
    selected = selected or [range(len(document.sentences)) for document in documents]
    stream = analyse_selected(documents, selected, wants, _CLASSIC, processes)
    for done, document in enumerate(documents):
        progress("Parsing" if wants.parse else "Analysing", done, len(documents))
        analyses = (analysed.analysis for analysed in islice(stream, len(document.sentences)))
        yield [
            Analysis(
                a.lemmas, a.tags, targets=tuple(replace(t, senses=()) for t in a.targets or ())
            )
            for a in analyses
        ]


def _parsed(
    documents: Sequence[Document], processes: int | None, progress: Progress
) -> Iterator[list[Analysis]]:
    """Parsing takes longest, so each document's result is cached, and a stopped run goes on."""
    refuse_if_edited(language_data())
    path = cache_folder() / "training" / f"contexts-{fingerprint(_CLASSIC).hex()}.db"
    contents = (
        msgspec.msgpack.encode([(s.forms, s.instances, s.given) for s in d.sentences])
        for d in documents
    )
    keys = [hashlib.blake2b(content, digest_size=16).digest() for content in contents]
    with closing(ResultStore(path)) as store:
        cached = list(map(store.get, keys))
        missing = [document for document, found in zip(documents, cached, strict=True) if not found]
        fresh = _analysed(missing, Wants(senses=True, parse=True, tree=True), processes, progress)
        for key, found in zip(keys, cached, strict=True):
            if not found:
                found = [next(fresh)]
                store.put(key, encode(found))
            yield found[0]


def texts_of(
    imports: Sequence[Imported],
    parse: bool = False,
    untagged: bool = False,
    processes: int | None = None,
    progress: Progress = silent,
    words: Sequence[str] = (),
) -> list[Text]:
    """One corpus's documents. With `untagged`, words that it has not tagged are targets too.

    Given the only `words` of interest, passages without them may be left unanalysed.
    """
    tags = list(map(sense_tags_in, imports))
    every = (tag for document in tags for sentence in document for tag in sentence)
    own_labels = _has_own_labels(load_wordnet(progress), every)
    documents = [
        i.document if untagged else as_instances(i.document, its)
        for i, its in zip(imports, tags, strict=True)
    ]
    if parse:
        analysed = _parsed(documents, processes, progress)
    elif words:
        mentions = MentionFilter(load_wordnet(), words).mentions
        selected = [
            {at for at, s in enumerate(d.sentences) if mentions(s, (t.lemma for t in its[at]))}
            for d, its in zip(documents, tags, strict=True)
        ]
        analysed = _analysed(documents, _SENSES, processes, progress, selected)
    else:
        analysed = _analysed(documents, _SENSES, processes, progress)
    return [
        Text(d.name, tagger_inputs(d.sentences, list(map(with_senses, analyses, its))), own_labels)
        for d, analyses, its in zip(documents, analysed, tags, strict=True)
    ]


def _mentioning(project: Project, words: Sequence[str]) -> set[int]:
    """The sentences of the passages that may use the words, or in which a person has decided."""
    mentions, decided = MentionFilter(load_wordnet(), words).mentions, project.decision_counts()
    found: set[int] = set()
    for document in project.documents:
        for passage in passages(document.lengths):
            ids = document.sentences[passage.start : passage.stop]
            if any(id_ in decided or mentions(project.sentence(id_)) for id_ in ids):
                found.update(ids)
    return found


def project_texts(
    project: Project,
    settings: Settings,
    parse: bool,
    processes: int | None = None,
    progress: Progress = silent,
    words: Sequence[str] = (),
) -> list[Text]:
    """With the parses that the user's decisions leave. `words` are as for `texts_of`."""
    wants = EVERYTHING if parse else _SENSES
    needed: Needed | set[int] = _mentioning(project, words) if words and not parse else "all"
    found = analysed_sentences(
        project, wants, settings, processes=processes, progress=progress, needed=needed
    )
    texts, tags = [], []
    for document in by_document(found):
        sentences = list(document)
        lines = tagger_inputs([a.sentence for a in sentences], [a.analysis for a in sentences])
        texts.append(Text(sentences[0].document, lines))
        tags += [t.decision for line in lines for t in line.targets if t.decision]
    # Senses that a person added to the project are shaped as keys. Imported labels are not.
    labelled = any("%" not in key for tag in tags for key in tag.keys)
    return [replace(text, own_labels=labelled) for text in texts]


def _bare(imported: Imported) -> Imported:
    """Without the file's other attributes, which would double the memory that SemCor takes."""
    sentences = tuple(
        replace(s, tokens=tuple(Token(t.text, t.start, t.end) for t in s.tokens), fields=())
        for s in imported.document.sentences
    )
    return replace(imported, document=replace(imported.document, sentences=sentences))


def read_texts(
    paths: Iterable[Path],
    parse: bool = False,
    untagged: bool = False,
    wanted: Callable[[str], bool] = lambda name: True,
    settings: Settings | None = None,
    processes: int | None = None,
    progress: Progress = silent,
    words: Sequence[str] = (),
) -> list[Text]:
    """The documents, of corpora or projects, with `wanted` names. `settings` are a project's."""
    texts = []
    for path in paths:
        if is_project(path):
            with snapshot(path) as project:
                found = project_texts(
                    project, settings or Settings(), parse, processes, progress, words
                )
            texts += [text for text in found if wanted(text.name)]
            continue
        imports: list[Imported] = []
        for imported in read_corpus(path):
            progress(f"Reading {path.name}", len(imports), 0)
            if wanted(imported.document.name):
                imports.append(_bare(imported))
        texts += texts_of(imports, parse, untagged, processes, progress, words)
    return texts

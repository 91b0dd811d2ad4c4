"""The speed, memory and size of search, beside spaCy's matchers on the same annotated text.

    python -m tests.benchmarks.search CORPUS FOLDER [--words 100000] [--tiled 1000000 10000000]
    python -m tests.benchmarks.search CORPUS FOLDER --raw 10000000

CORPUS is a file or folder of text. Its first `--words` tokens are analysed once, without links, in
FOLDER, and each larger project repeats those documents. So the vocabulary stays that of the first
tokens. Times are the processor's. spaCy is no dependency of ours: install it to compare.

`--raw` repeats raw text instead, numbering each sentence so that no result serves twice, and times
`workbench find`, on all cores, from those files to the last tagged use of a word that has about one
in 10,000 words. It gives the clock too, which only a quiet machine makes worth reading.
"""

import argparse
import multiprocessing
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from workbench.analysis.jobs import Settings
from workbench.editing.documents.importing import prepare_document
from workbench.editing.edits import Decide
from workbench.editing.project import Project
from workbench.execution.parallel.cores import default_processes
from workbench.formats.prose.plain_text import from_text
from workbench.formats.reading import read_files
from workbench.model.decisions import SenseDecision
from workbench.search.engine import parse_query, search, search_blocks
from workbench.search.fields import field_codes
from workbench.search.plain import Query
from workbench.search.records import records
from workbench.search.searcher import Searcher

SCREEN = 50
"""The first lines."""
WORDS_A_USE = 10_000
QUERIES = (
    '[lemma="{noun}"]',
    '[lemma="{verb}"] []{{0,2}} [isa="person#1"]',
    '[sense="{noun}#n#1"]',
    '[upos="ADJ"]+ @[lemma="{noun}"]',
    '[word="{verb}.*"%c]',
    '[upos="NOUN"] "of" [upos="DET"]? [upos="ADJ"]* [upos="NOUN"]',
    '[lemma="{verb}"] []* [lemma="{noun}"]',
    '[supersense="noun.(food|animal)" & Number="Plur"]',
    '[isa="{noun}#.*"]',
    "[]",
    "pattern {{ V[lemma=get]; W -[aux:pass]-> V }}",
    "pattern {{ V[lemma={verb}]; V -[obj]-> O; V -[nsubj]-> S }} without {{ O -[det]-> D }}",
    "pattern {{ V -[obj]-> O; O -[amod]-> A; V -[nsubj]-> S }}",
    "pattern {{ V[lemma={verb}]; N[lemma={noun}]; V ->> N }}",
    ("lemma", "{noun}", "NOUN"),
    ("word", "the {noun}"),
    ("pattern", r"\bun\w+{verb}\b"),
    ("relation", "{verb}", "VERB", "essence"),
)


def node(name, attributes, head=None, relation=None):
    found = {"RIGHT_ID": name, "RIGHT_ATTRS": attributes | ({"DEP": relation} if relation else {})}
    return found | ({"LEFT_ID": head, "REL_OP": ">"} if head else {})


RIVALS = {
    '[lemma="time"]': [{"LEMMA": "time"}],
    '[upos="ADJ"] [upos="NOUN"]': [{"POS": "ADJ"}, {"POS": "NOUN"}],
    '[lemma="give"] []{0,2} [upos="NOUN"]': [{"LEMMA": "give"}, {"OP": "{0,2}"}, {"POS": "NOUN"}],
    '[word="un.*"]': [{"TEXT": {"REGEX": "^un.*$"}}],
    '[upos="NOUN"] "of" [upos="DET"]? [upos="NOUN"]': [
        {"POS": "NOUN"},
        {"ORTH": "of"},
        {"POS": "DET", "OP": "?"},
        {"POS": "NOUN"},
    ],
    "pattern { V[lemma=get]; W -[aux:pass]-> V }": [
        node("W", {}),
        node("V", {"LEMMA": "get"}, "W", "aux:pass"),
    ],
    "pattern { V[lemma=give]; V -[obj]-> O }": [
        node("V", {"LEMMA": "give"}),
        node("O", {}, "V", "obj"),
    ],
    "pattern { V[upos=VERB]; V -[nsubj]-> S; V -[obj]-> O }": [
        node("V", {"POS": "VERB"}),
        node("S", {}, "V", "nsubj"),
        node("O", {}, "V", "obj"),
    ],
}


def timed(work, *arguments):
    began = time.process_time()
    result = work(*arguments)
    return time.process_time() - began, result


def documents_of(corpus, words):
    for imported in read_files([corpus]):
        sentences = imported.document.sentences
        for at in range(0, len(sentences), 200):
            some = sentences[at : at + 200]
            yield "\n".join(" ".join(sentence.text.split()) for sentence in some)
            if (words := words - sum(len(sentence.tokens) for sentence in some)) <= 0:
                return


def make_project(path, texts, copies):
    """They share an id, and so a result store."""
    if not path.exists():
        with Project.create(path) as project:
            project.remember("id", "search benchmark")
            rows = [
                prepare_document(from_text(str(n), text, "lines")).rows
                for n, text in enumerate(texts)
            ]
            for _ in range(copies):
                project.store(rows)
    return path


def report_size(path, links):
    with Project(path) as project:
        searcher = Searcher(project, Settings())
        tokens = len(searcher.analysed(links=links))
        words = sum(len(project.text(document.id).split()) for document in project.documents)
        searcher.close()
    index = searcher.states.analyses.cache.index_path
    sizes = index.stat().st_size, Path(str(index).removesuffix("-index")).stat().st_size
    print(
        f"{tokens:,} tokens, {'with' if links else 'without'} links: index {sizes[0] / tokens:.0f} "
        f"and results {sizes[1] / tokens:.0f} bytes a token, "
        f"{sum(sizes) / words:.0f} in all for each word between spaces"
    )
    return tokens


def first_lines(index, query):
    count = 0
    for matches in search_blocks(index.current(), query.parsed()):
        if (count := count + len(list(records(matches[: SCREEN - count])))) >= SCREEN:
            break


def grouped_count(index, query):
    """By sense and document."""
    matches = search(corpus := index.current(), query.parsed())
    senses, _ = corpus.codes("sense", matches.targets)
    documents, names = field_codes(corpus, "document")
    return np.unique(senses * len(names) + documents[matches.sentences], return_counts=True)


def queries_for(corpus):
    """Each form with common, middling and rare words."""
    chance, words = random.Random(0), {}
    for tag in ("NOUN", "VERB"):
        lemmas = corpus.values("lemma", search(corpus, f'[upos="{tag}"]').targets[:20_000])
        ranked = [lemma for lemma, _ in Counter(lemmas).most_common() if lemma.isalpha()]
        words[tag.lower()] = [ranked[chance.randrange(top)] for top in (5, 50, 500, len(ranked))]
    for noun, verb in zip(*words.values(), strict=True):
        for form in QUERIES:
            kind, text, *rest = ("query", form) if isinstance(form, str) else form
            yield Query(kind, text.format(noun=noun, verb=verb), *rest)


def report_speed(path):
    """In a process of its own, so that the memory is its own."""
    for when in ("first", "again"):
        began = time.process_time()
        searcher = Searcher(project := Project(path), Settings())
        tokens = len(searcher.index.current())
        print(f"{tokens:,} tokens, opening {when}: {time.process_time() - began:.1f} s")
        if when == "first":
            searcher.close()
            project.close()
            del searcher, project
    index, queries = searcher.index, list(queries_for(searcher.index.corpus))
    for work in (first_lines, grouped_count):
        times = sorted((timed(work, index, query)[0] * 1000, query.text) for query in queries)
        print(
            f"  {work.__name__}, {len(times)} queries: median {times[len(times) // 2][0]:.0f} ms, "
            f"95th percentile {np.percentile([t for t, _ in times], 95):.0f} ms, slowest "
            + ", ".join(f"{ms:.0f} ms for {text}" for ms, text in times[-3:])
        )
    print(f"  {after_a_decision(index, project) * 1000:.0f} ms to first lines after tagging a use")
    print(f"  peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def after_a_decision(index, project):
    query = Query("query", '[entry="place" & entry_pos="NOUN"]')
    found = search(corpus := index.current(), query.parsed())[:1]
    (token,), (key,) = corpus.token_of(found.targets), corpus.values("sense", found.targets)
    decision = SenseDecision((int(token),), "place", "NOUN", "senses", (key,))
    project.apply(Decide("tag", [(int(corpus.ids[found.sentences[0]]), decision)]))
    seconds, _ = timed(first_lines, index, query)
    project.undo()
    return seconds


def spacy_documents(corpus, vocab):
    """A `Doc` for each document, which spaCy's matchers get through fastest."""
    from spacy.tokens import Doc

    edges = corpus.starts[corpus.document_starts]
    for start, stop in zip(edges, edges[1:], strict=False):  # noqa: RUF007
        at = np.arange(start, stop)
        heads = np.where((found := corpus.heads(at)) < 0, at, found) - start
        names = {"words": "word", "lemmas": "lemma", "pos": "upos", "deps": "deprel"}
        columns = {theirs: corpus.values(ours, at) for theirs, ours in names.items()}
        yield Doc(vocab, heads=heads.tolist(), **columns)


def report_spacy(path):
    import spacy
    from spacy.matcher import DependencyMatcher, Matcher

    corpus, vocab = Searcher(Project(path), Settings()).index.current(), spacy.blank("en").vocab
    documents, ratios = list(spacy_documents(corpus, vocab)), []
    parse_query("[]"), parse_query("pattern { X[] }")  # Each side's set-up is left out.
    print(f"{len(corpus):,} tokens, all matches, beside spaCy {spacy.__version__}")
    for query, pattern in RIVALS.items():
        matcher = (DependencyMatcher if query.startswith("pattern") else Matcher)(vocab)
        matcher.add("query", [pattern])
        theirs, count = timed(lambda m: sum(len(m(document)) for document in documents), matcher)
        ours, found = timed(search, corpus, query)
        ratios.append(theirs / ours)
        print(
            f"  {ratios[-1]:4.0f} times: {ours * 1000:4.1f} ms for {len(found):,} matches, spaCy "
            f"{theirs * 1000:,.0f} ms for {count:,}  {query}"
        )
    print(f"  median {statistics.median(ratios):.0f} times, least {min(ratios):.0f}")


def report_raw(texts, words, folder):
    """From an empty result store, with the command's default number of processes."""
    lines = [line for text in texts for line in text.split("\n")]
    each = sum(len(line.split()) + 2 for line in lines)
    copies = -(-words // each)
    counts = Counter(re.findall(r"\w+", " ".join(lines).lower()))
    nouns = {word: n + counts[word + "s"] for word, n in counts.items() if word.endswith("ment")}
    word = min(nouns, key=lambda word: abs(nouns[word] - each / WORDS_A_USE))
    with tempfile.TemporaryDirectory(dir=folder) as home:
        (files := Path(home, "raw")).mkdir()
        for copy in range(copies):
            text = "\n\n".join(f"In {1000 + copy}, {line}" for line in lines)
            (files / f"{copy:04}.txt").write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "workbench", "find", files, f'[lemma="{word}"]']
        environment = os.environ | {"WORKBENCH_HOME": home}
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as running:
            arrivals = [time.perf_counter() - began for _ in running.stdout]
        ended = time.perf_counter() - began
    if running.returncode or not arrivals:
        sys.exit(f"`workbench find` failed, or found no use of {word}.")
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{copies * each:,} raw words in {copies} files, {len(arrivals):,} uses of {word}, "
        f"{default_processes()} cores\n"
        f"  clock: first line {arrivals[0]:.1f} s, last {arrivals[-1]:.1f} s, end {ended:.1f} s\n"
        f"  processor, all processes: {used.ru_utime + used.ru_stime:.1f} s\n"
        f"  largest process: {used.ru_maxrss >> 10} MB"
    )


def apart(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("corpus", type=Path)
    options.add_argument("folder", type=Path)
    options.add_argument("--words", type=int, default=100_000)
    options.add_argument("--tiled", type=int, nargs="*", default=[1_000_000, 10_000_000])
    options.add_argument("--links", action="store_true", help="Analyse with links.")
    options.add_argument("--raw", type=int)
    arguments = options.parse_args()
    (folder := arguments.folder).mkdir(parents=True, exist_ok=True)
    texts = list(documents_of(arguments.corpus, arguments.words))
    if arguments.raw:
        report_raw(texts, arguments.raw, folder)
        sys.exit()
    tokens = apart(report_size, make_project(folder / "once.wbp", texts, 1), arguments.links)
    for size in arguments.tiled:
        tiled = make_project(folder / f"{size}.wbp", texts, -(-size // tokens))
        apart(report_speed, tiled)
        if size == min(arguments.tiled) and find_spec("spacy"):
            apart(report_spacy, tiled)

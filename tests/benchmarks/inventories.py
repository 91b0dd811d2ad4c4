"""How soon a large sense table is ready, and F1 with another wordnet on the senses that it shares.

    python -m tests.benchmarks.inventories [--text story.txt | --wordnet oewn.xml.gz ALL.data.xml]

The table is of WordNet 3.0's own first 100,000 senses, under ids of its own.
"""

import argparse
import tempfile
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path

from workbench.analysis.jobs import Settings, Wants
from workbench.api.evaluation import read_answers
from workbench.api.inputs import read_input
from workbench.api.inventories import write_senses
from workbench.evaluation import scoring
from workbench.execution.batch import analyse_locally
from workbench.formats.tables.sense_tables import read_inventory
from workbench.lexicon.inventory import load_inventory


def tables(text):
    wordnet = load_inventory()
    every = (sense for entry in wordnet.entries() for sense in wordnet.senses(*entry))
    senses = [replace(sense, key=f"s{n}") for n, sense in enumerate(islice(every, 100_000))]
    with tempfile.TemporaryDirectory() as folder:
        for suffix in "csv", "xlsx":
            write_senses(senses, path := Path(folder, f"{suffix}.{suffix}"))
            started = time.process_time()
            assert (
                load_inventory(read_inventory(path, ())).lexicon.keys("bank", "NOUN")[0][0] == "s"
            )
            print(f"100,000 senses in {suffix}: {time.process_time() - started:.1f} s")
        if text:
            tagging(path, text)


def tagging(path, text):
    """Beside WordNet's senses, in turns. In the second round the glosses are cached."""
    (imported,) = read_input(text)
    words = sum(len(sentence.tokens) for sentence in imported.document.sentences)
    for settings in [Settings(), Settings(inventory=read_inventory(path, ()))] * 2:
        started = time.process_time()
        list(analyse_locally([imported.document], Wants(senses=True), settings, 1))
        print(f"{settings.inventory.name}: {words / (time.process_time() - started):.0f} words/s")


def shared_senses(path, corpus):
    spec = read_inventory(path, ())
    other, gold = load_inventory(spec), read_answers(corpus, False, Settings())

    def moved(answer):
        senses = other.senses(answer.lemma, answer.pos)
        return replace(answer, keys=tuple(s.key for s in senses if s.wordnet_key in answer.keys))

    shared = [answer for answer in gold if moved(answer).keys]
    print(f"{len(shared):,} of {len(gold):,} instances have a right sense in both")
    documents = [imported.document for imported in read_input(corpus)]
    for settings, right in (Settings(), shared), (Settings(inventory=spec), [*map(moved, shared)]):
        found = scoring.answers_of(analyse_locally(documents, Wants(senses=True), settings, 1))
        print(f"{settings.inventory.name}: F1 {100 * scoring.score(right, found).f1:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", nargs=2, type=Path, metavar=("WN-LMF", "CORPUS"))
    parser.add_argument("--text", type=Path)
    if (given := parser.parse_args()).wordnet:
        shared_senses(*given.wordnet)
    else:
        tables(given.text)
